import { createHash } from "node:crypto";
import type { Citation } from "../domain/analysis.js";
import { SababuError } from "../domain/sababu-error.js";

/** For documents added with no domain. Every analyzer reads it. */
export const GENERAL_DOMAIN = "general";

export type Passage = { heading: string | null; page: number | null; text: string };

export type Content = {
  document_id: string;
  title: string;
  domain: string;
  source: string | null;
  /** Catalogue ids of the conditions that the document is about. */
  conditions: string[];
  passages: Passage[];
};

export type Origin = "starter" | "added";

/** One version of a document. `key` is the hash of its content, under which its passages and vectors are kept. */
export type Edition = Content & { key: string; version: number; origin: Origin };

export type Version = {
  version: number;
  title: string;
  domain: string;
  source: string | null;
  origin: Origin;
  file_name: string;
  passages: number;
  added_at: string | null;
  added_by: string | null;
};

export type DocumentSummary = Pick<Version, "version" | "title" | "domain" | "source" | "origin" | "passages"> & {
  document_id: string;
  versions: number;
  updated_at: string | null;
};

export type DocumentDetail = Pick<Version, "version" | "title" | "domain" | "source" | "origin"> & {
  document_id: string;
  /** Null once the document is removed. */
  current_version: number | null;
  history: Version[];
  /** A passage that is all `advice` is never cited by a diagnosis. */
  passages: (Passage & { advice: boolean })[];
};

export type AddedDocument = DocumentSummary & { outcome: "added" | "updated" | "unchanged"; warnings: string[] };

export type SearchHit = Citation & { score: number };

/** 32 hex digits. */
export function hashOf(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 32);
}

export function keyOf({ document_id, title, domain, source, conditions, passages }: Content): string {
  return hashOf([document_id, title, domain, source, conditions, passages]);
}

/** "Plant Diseases" and "plant-diseases" are both `plant_diseases`. */
export function domainNamed(name: string): string {
  const domain = name
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, "_");
  if (!/^[\p{L}\p{N}_]{1,60}$/u.test(domain)) {
    throw new SababuError(
      "domain_invalid",
      `"${name.slice(0, 80)}" is not a domain: use up to 60 letters, digits and _.`,
    );
  }
  return domain === "regional_patterns" ? "regional_practices" : domain;
}

/** What is embedded for a passage: alone, "It is worst in hollows" does not say what it is about. */
export function passageInContext(title: string, { heading, text }: Passage): string {
  return `${title}. ${heading === null ? "" : `${heading}. `}${text}`;
}
