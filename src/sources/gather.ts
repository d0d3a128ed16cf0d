import type { Config } from "../config/config-schema.js";
import type { SourceKind } from "../config/service-settings.js";
import type { Delivery } from "../domain/delivery.js";
import type { Farmer, FarmerKey } from "../domain/farmer.js";
import { fillDelivery } from "../domain/fill-delivery.js";
import type { Region } from "../domain/region.js";
import { SababuError } from "../domain/sababu-error.js";
import type { WeatherDay } from "../domain/weather-day.js";
import type { Gathered } from "../ports/outside-sources.js";
import type { OutsidePhotos } from "./outside-photos.js";
import type { ToolCaller } from "./tool-caller.js";

/** Turn other systems' replies into records, or throw. */
export type ReplyReaders = {
  document(reply: unknown, about: Delivery): Promise<Delivery>;
  farmer(reply: unknown, about: FarmerKey): Promise<Farmer>;
  region(reply: unknown, region_id: string): Promise<Region>;
  weather(reply: unknown, region_id: string): Promise<WeatherDay[]>;
};

type Parts = { config: Config; tools: ToolCaller; photos: OutsidePhotos; read: ReplyReaders };

/** The reason is stored with the diagnosis, and a reader's complaint may quote a farmer's details. */
function reasonOf(error: unknown): string {
  const ours = error instanceof SababuError && /^(source|host|photo)_/.test(error.code);
  return ours ? error.message : "The reply could not be read.";
}

export async function gather(parts: Parts, given: Delivery[], signal?: AbortSignal): Promise<Gathered> {
  const { config, tools, photos, read } = parts;
  const { sources } = config.service;
  const failures = new Map<string, Gathered["degraded"][number]>();

  async function tolerate<T>(kind: SourceKind, work: () => Promise<T>): Promise<T | null> {
    try {
      return await work();
    } catch (error) {
      signal?.throwIfAborted();
      const reason = reasonOf(error);
      failures.set(`${kind} ${reason}`, { part: `source:${kind}`, reason });
      return null;
    }
  }

  async function ask<T>(kind: SourceKind, id: string | null | undefined, reader: (reply: unknown) => Promise<T>) {
    return sources[kind] && id ? tolerate(kind, async () => reader(await tools.call(kind, id, signal))) : null;
  }

  async function photosOf(delivery: Delivery): Promise<string[]> {
    const isUrl = (reference: string): boolean => /^https?:\/\//i.test(reference);
    const kept = delivery.photos.filter((reference) => !isUrl(reference));
    for (const document of sources.images ? delivery.source_documents.slice(0, 1) : []) {
      const reference = await tolerate("images", () => photos.ofDocument(delivery, document, signal));
      // The document's own image is what its URL points to.
      if (reference !== null) return [...new Set([...kept, reference])];
    }
    for (const url of delivery.photos.filter(isUrl)) {
      const reference = await tolerate("images", () => photos.atUrl(delivery, url, signal));
      if (reference !== null) kept.push(reference);
    }
    return [...new Set(kept)];
  }

  async function filled(delivery: Delivery): Promise<Delivery> {
    const document = await ask("documents", delivery.source_documents[0], (reply) => read.document(reply, delivery));
    const whole = document ? fillDelivery(delivery, document) : delivery;
    return { ...whole, photos: await photosOf(whole) };
  }

  const [first] = given;
  const [deliveries, farmer] = await Promise.all([
    Promise.all(given.map(filled)),
    first ? ask("farmers", first.farmer_id, (reply) => read.farmer(reply, first)) : null,
  ]);
  const place = deliveries.findLast((delivery) => delivery.region_id !== null)?.region_id ?? farmer?.region_id ?? "";
  const [region, weather] = await Promise.all([
    ask("regions", place, (reply) => read.region(reply, place)),
    ask("weather", place, (reply) => read.weather(reply, place)),
  ]);
  const degraded = [...failures].sort(([a], [b]) => a.localeCompare(b)).map(([, failure]) => failure);
  return { deliveries, farmer, region, weather: weather ?? [], degraded };
}
