import { createHash } from "node:crypto";
import type { Config } from "../config/config-schema.js";
import type { FarmerKey } from "../domain/farmer.js";
import { isObject } from "../domain/json.js";
import type { PhotoReader } from "../ports/photo-reader.js";
import type { Store } from "../ports/store.js";
import { download } from "./download.js";
import type { ToolCaller } from "./tool-caller.js";

/** Whose a fetched photo is, so that it is fetched once and erased with its farmer. */
type FetchedPhoto = FarmerKey & { id: string; reference: string };

export type OutsidePhotos = {
  /** Each gives the stored photo's reference. */
  atUrl(farmer: FarmerKey, url: string, signal?: AbortSignal): Promise<string>;
  /** Null for a document that has no image. */
  ofDocument(farmer: FarmerKey, documentId: string, signal?: AbortSignal): Promise<string | null>;
  referencesOf(farmer: FarmerKey): Promise<string[]>;
  forget(farmer: FarmerKey): Promise<void>;
};

type Parts = { config: Config; store: Store; tools: ToolCaller; photos: Pick<PhotoReader, "keep"> };

export function outsidePhotos({ config, store, tools, photos }: Parts): OutsidePhotos {
  const records = store.records<FetchedPhoto>("fetched_photos");
  const keyOf = ({ factory_id, farmer_id }: FarmerKey): FarmerKey => ({ factory_id, farmer_id });
  const idOf = (farmer: FarmerKey, origin: string): string =>
    createHash("sha256")
      .update(JSON.stringify([farmer.factory_id, farmer.farmer_id, origin]))
      .digest("hex");

  async function keep(id: string, farmer: FarmerKey, bytes: Uint8Array): Promise<string> {
    const reference = await photos.keep(bytes, farmer.factory_id);
    await records.put({ id, ...keyOf(farmer), reference });
    return reference;
  }

  return {
    async atUrl(farmer, url, signal) {
      const id = idOf(farmer, url);
      const known = await records.get(id);
      if (known) return known.reference;
      const { image_hosts, reply_bytes, timeout_seconds } = config.service.sources;
      const bytes = await download(new URL(url), {
        allows: ({ host, hostname }) => image_hosts.includes(host) || image_hosts.includes(hostname),
        limit: reply_bytes,
        signal: AbortSignal.any([AbortSignal.timeout(timeout_seconds * 1000), ...(signal ? [signal] : [])]),
      });
      return keep(id, farmer, bytes);
    },
    async ofDocument(farmer, documentId, signal) {
      const id = idOf(farmer, documentId);
      const known = await records.get(id);
      if (known) return known.reference;
      const reply = await tools.call("images", documentId, signal);
      if (!isObject(reply) || typeof reply.image_base64 !== "string" || reply.image_base64 === "") return null;
      return keep(id, farmer, Buffer.from(reply.image_base64.replace(/^data:[^,]*,/, ""), "base64"));
    },
    referencesOf: async (farmer) => (await records.list({ where: keyOf(farmer) })).map((photo) => photo.reference),
    forget: async (farmer) => void (await records.remove(keyOf(farmer))),
  };
}
