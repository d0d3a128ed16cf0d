import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import type { z } from "zod";
import { type ComplianceSettings, limitSchema, policySchema } from "../config/compliance-settings.js";
import { contentPath } from "../config/content-path.js";
import type { Caller } from "../domain/caller.js";
import { checked } from "../domain/checked.js";
import { SababuError } from "../domain/sababu-error.js";
import type { Gateway } from "../ports/gateway.js";
import type { Store } from "../ports/store.js";
import type { Lot } from "./lot.js";
import { cropKey, keyOf, marketKey, testKey, useKey } from "./names.js";
import { siteOf } from "./site-of.js";

type Origin = "shipped" | "config" | "saved";
export type PolicyInput = z.input<typeof policySchema>;
export type LimitInput = z.input<typeof limitSchema>;
export type Policy = z.output<typeof policySchema> & { id: string; origin: Origin };
export type Limit = z.output<typeof limitSchema> & { id: string; origin: Origin };

/** In order of precedence: the configuration's, the saved, the shipped. */
export type Rulebook = { policies: Policy[]; limits: Limit[] };

export type Standards = {
  rulebook(): Promise<Rulebook>;
  /** Replaces a saved one for the same crop, season and site. */
  savePolicy(policy: PolicyInput, caller: Caller): Promise<Policy>;
  saveLimit(limit: LimitInput, caller: Caller): Promise<Limit>;
  remove(list: keyof Rulebook, id: string, caller: Caller): Promise<void>;
};

function idOf(...parts: string[]): string {
  return createHash("sha256").update(parts.join("\n")).digest("hex").slice(0, 16);
}

function asPolicy(policy: z.output<typeof policySchema>, origin: Origin): Policy {
  return { id: idOf(origin, cropKey(policy.crop), keyOf(policy.season ?? ""), policy.site ?? ""), origin, ...policy };
}

function asLimit(limit: z.output<typeof limitSchema>, origin: Origin): Limit {
  const scope = [marketKey(limit.market), useKey(limit.intended_use ?? ""), ...limit.crops.map(cropKey).sort()];
  return { id: idOf(origin, testKey(limit.analyte), ...scope), origin, ...limit };
}

async function readShipped(): Promise<Rulebook> {
  const { parse } = await import("yaml");
  const read = async <T>(file: string, schema: z.ZodType<T>): Promise<T[]> =>
    checked(schema.array(), parse(await readFile(contentPath(file), "utf8")), "content_invalid", `content/${file}`);
  return {
    policies: (await read("policies.yaml", policySchema)).map((policy) => asPolicy(policy, "shipped")),
    limits: (await read("limits.yaml", limitSchema)).map((limit) => asLimit(limit, "shipped")),
  };
}

/** The closest fit: a site's own before a season's, and anything of the user's before an example. */
export function policyFor({ crop, season, site }: Lot, policies: Policy[]): Policy | null {
  if (crop === null) return null;
  const closeness = (policy: Policy): number =>
    (policy.example ? 0 : 4) + (policy.site ? 2 : 0) + (policy.season ? 1 : 0);
  const fitting = policies.filter(
    (policy) =>
      cropKey(policy.crop) === cropKey(crop) &&
      (policy.season === null || keyOf(policy.season) === keyOf(season ?? "")) &&
      (policy.site === null || policy.site === site),
  );
  return fitting.sort((a, b) => closeness(b) - closeness(a))[0] ?? null;
}

function requireReach(caller: Caller, rule: Policy | Limit): void {
  const site = siteOf(caller);
  if (site === undefined || ("site" in rule && rule.site === site)) return;
  const message = "This key is confined to one site, and the change would reach beyond it.";
  throw new SababuError("key_confined", message, { kind: "forbidden" });
}

export function createStandards(parts: { store: Store; gateway: Gateway; settings(): ComplianceSettings }): Standards {
  // One record, so that a check costs one read and still sees another replica's change.
  const records = parts.store.records<Rulebook & { id: string }>("lot_standards");
  let shipped: Promise<Rulebook> | undefined;

  async function change(list: keyof Rulebook, rule: Policy | Limit, keep: boolean, caller: Caller): Promise<void> {
    requireReach(caller, rule);
    const entry = { list, standard_id: rule.id, content_hash: keep ? idOf(JSON.stringify(rule)) : null };
    await parts.gateway.record("standard", { ...entry, user: caller.name, site: caller.site });
    await records.update("saved", (current) => {
      const saved = current ?? { id: "saved", policies: [], limits: [] };
      const others = saved[list].filter((each) => each.id !== rule.id);
      return { ...saved, [list]: keep ? [rule, ...others] : others };
    });
  }

  return {
    async rulebook() {
      shipped ??= readShipped();
      const [base, saved, { policies, limits }] = [await shipped, await records.get("saved"), parts.settings()];
      return {
        policies: [...policies.map((each) => asPolicy(each, "config")), ...(saved?.policies ?? []), ...base.policies],
        limits: [...limits.map((each) => asLimit(each, "config")), ...(saved?.limits ?? []), ...base.limits],
      };
    },
    async savePolicy(input, caller) {
      const stated = checked(policySchema, input, "policy_invalid", "The policy");
      const policy = asPolicy({ ...stated, site: stated.site ?? caller.site }, "saved");
      await change("policies", policy, true, caller);
      return policy;
    },
    async saveLimit(input, caller) {
      const limit = asLimit(checked(limitSchema, input, "limit_invalid", "The limit"), "saved");
      await change("limits", limit, true, caller);
      return limit;
    },
    async remove(list, id, caller) {
      const rule = (await records.get("saved"))?.[list].find((each) => each.id === id);
      if (rule) return change(list, rule, false, caller);
      const message = `None of the saved ${list} has the id ${id}. Shipped and configured ones cannot be removed here.`;
      throw new SababuError("standard_not_found", message, { kind: "not_found" });
    },
  };
}
