import { compareText } from "../../domain/compare-text.js";
import { SababuError } from "../../domain/sababu-error.js";
import type { ReadOptions } from "../reading.js";
import { headingWords, unitOf, withoutUnits } from "./heading-words.js";
import type { FieldSpec, TableSpec } from "./table-spec.js";

export type Column = { field: string; index: number; heading: string; unit: string | null } & Pick<
  FieldSpec,
  "type" | "shared"
>;

/** Which column holds which field, worked out once for all the rows under one header. */
export type Layout = {
  headings: string[];
  columns: Map<string, Column>;
  /** Groups of required fields of which none was found. */
  missing: (readonly string[])[];
  /** Null for objects, which bring their own keys. */
  headerLine: number | null;
  /** The rows above the header. */
  preamble: string[][];
};

type Match = { field: string; rank: number };

const LOOSER = 1000;
const WEIGHT_UNITS = new Set(["kg", "lb", "g", "tonnes"]);

function keysOf(words: string[]): string[] {
  return words.length === 0 ? [] : [words.join(""), words.toSorted().join(" ")];
}

/** The heading itself, then ever barer forms of it, each with how much less it is trusted. */
function formsOf(heading: string): [words: string[], penalty: number][] {
  const words = headingWords(heading);
  const unbracketed = headingWords(heading.slice(0, 200).replace(/[([][^)\]]*[)\]]/g, " "));
  const leaf = headingWords(
    /^[\w.]+\.(\w+)$/.exec(heading.slice(0, 200))?.[1]?.replace(/^(id|name|date|type|no)$/i, "") ?? "",
  );
  return [
    [words, 0],
    [withoutUnits(words), 0.25],
    [withoutUnits(unbracketed), 0.5],
    [leaf, 0.75],
    [withoutUnits(leaf), LOOSER],
  ];
}

/** Matches headings to a table's fields. */
export class HeadingMatcher {
  private readonly byKey = new Map<string, Match[]>();
  private readonly mapped = new Map<string, string | null>();
  private readonly demanded: Record<string, string | null>;

  constructor(
    readonly spec: TableSpec,
    options: ReadOptions,
  ) {
    this.demanded = options.choices?.columns ?? {};
    for (const [field, heading] of Object.entries({ ...options.config.intake.columns, ...this.demanded })) {
      if (Object.hasOwn(spec.fields, field))
        this.mapped.set(field, heading === null ? null : headingWords(heading).join(""));
    }
    for (const [field, { names = [] }] of Object.entries(spec.fields)) {
      for (const [rank, name] of [field, ...names].entries()) {
        for (const key of keysOf(headingWords(name)))
          this.byKey.set(key, [...(this.byKey.get(key) ?? []), { field, rank }]);
      }
    }
  }

  matches(heading: string): Match[] {
    if (!/\p{L}/u.test(heading)) return [];
    const found: Match[] = [];
    const key = headingWords(heading).join("");
    for (const [field, mapped] of this.mapped) if (mapped === key) found.push({ field, rank: -LOOSER });
    const weighs = WEIGHT_UNITS.has(unitOf(heading) ?? "");
    for (const [words, penalty] of formsOf(heading)) {
      for (const { field, rank } of keysOf(words).flatMap((each) => this.byKey.get(each) ?? [])) {
        const misfit = weighs && this.spec.fields[field]?.type?.endsWith("percent");
        if (!misfit && this.mapped.get(field) !== null) found.push({ field, rank: rank + penalty });
      }
    }
    return found;
  }

  layoutOf(headings: string[], headerLine: number | null = null, preamble: string[][] = []): Layout {
    const candidates = headings.flatMap((heading, index) =>
      this.matches(heading).map((match) => ({ ...match, index, heading })),
    );
    const columns = new Map<string, Column>();
    const taken = new Set<number>();
    // Ties go by heading, so that the order of the columns never matters.
    candidates.sort((a, b) => a.rank - b.rank || compareText(a.heading, b.heading));
    for (const { field, index, heading } of candidates) {
      const { shared, type } = this.spec.fields[field] ?? {};
      if (columns.has(field) || (taken.has(index) && !shared)) continue;
      columns.set(field, { field, index, heading, unit: unitOf(heading), type, shared });
      if (!shared) taken.add(index);
    }
    const missing = this.spec.required.filter((group) => !group.some((field) => columns.has(field)));
    return { headings, columns, missing, headerLine, preamble };
  }

  /** A column named for this reading must be there, if the field is one of this table's. */
  checkDemanded(file: string, { columns, headings }: Layout): void {
    for (const [field, heading] of Object.entries(this.demanded)) {
      if (heading === null || !this.mapped.has(field)) continue;
      const found = columns.get(field)?.heading;
      // One mapping serves every file of a run, so a file with its own name for the field is left alone.
      if (found !== undefined) continue;
      throw new SababuError(
        "columns_missing",
        `${file} has no column "${heading}" for ${field}. Its columns are ${listed(headings)}.`,
      );
    }
  }
}

export function listed(headings: string[]): string {
  const named = headings.filter((heading) => heading !== "");
  const first = named.slice(0, 30).map((heading) => `"${heading.slice(0, 40)}"`);
  return first.join(", ") + (named.length > first.length ? ` and ${named.length - first.length} more` : "");
}

export function columnCount(layout: Layout): number {
  return new Set([...layout.columns.values()].map(({ index }) => index)).size;
}
