import { isObject } from "../domain/json.js";
import { SababuError } from "../domain/sababu-error.js";
import { type Config, configSchema } from "./config-schema.js";

/** Later layers win. Objects are merged field by field; lists are replaced whole. */
export function mergeLayers(...layers: unknown[]): unknown {
  return layers.reduce((base, layer) => {
    if (layer === undefined) return base;
    if (!isObject(base) || !isObject(layer)) return layer;
    const names = new Set([...Object.keys(base), ...Object.keys(layer)]);
    return Object.fromEntries([...names].map((name) => [name, mergeLayers(base[name], layer[name])]));
  }, undefined);
}

export function parseConfig(input: unknown = {}, origin = "The configuration"): Config {
  const result = configSchema.safeParse(input ?? {});
  if (result.success) return result.data;
  const faults = result.error.issues.map((issue) => `${issue.path.join(".") || "top level"}: ${issue.message}`);
  throw new SababuError("config_invalid", `${origin} is not valid. ${faults.join("; ")}`);
}
