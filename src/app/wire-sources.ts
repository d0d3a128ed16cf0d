import { SOURCE_KINDS } from "../config/service-settings.js";
import type { OutsideSources } from "../ports/outside-sources.js";
import type { PhotoReader } from "../ports/photo-reader.js";
import { gather, type ReplyReaders } from "../sources/gather.js";
import { type OutsidePhotos, outsidePhotos } from "../sources/outside-photos.js";
import { toolCaller } from "../sources/tool-caller.js";
import type { Foundation } from "./foundation.js";

export type Sources = OutsideSources & {
  /** The document that an event points to, as its server gave it. Throws when it cannot be had. */
  document(id: string, signal?: AbortSignal): Promise<unknown>;
  photos: OutsidePhotos;
};

function replyReaders({ config }: Foundation): ReplyReaders {
  const intake = () => import("../intake/read-objects.js");
  return {
    async document(reply, { factory_id, farmer_id, delivery_id, delivered_at }) {
      const options = { config, factoryId: factory_id, receivedAt: delivered_at, defaults: { farmer_id, delivery_id } };
      return (await intake()).readObject("deliveries", reply, options);
    },
    async farmer(reply, { factory_id, farmer_id }) {
      const farmer = (await intake()).readObject("farmers", reply, { config, defaults: { farmer_id } });
      return { ...farmer, factory_id, farmer_id };
    },
    region: async (reply, region_id) =>
      (await intake()).readObject("regions", reply, { config, defaults: { region_id } }),
    weather: async (reply, place) => (await intake()).readObjects("weather", reply, { config, place }).records,
  };
}

export function wireSources(foundation: Foundation, parts: { photos: PhotoReader }): Sources {
  const { config, store } = foundation;
  const tools = toolCaller(foundation);
  foundation.onClose(() => tools.close());
  const photos = outsidePhotos({ config, store, tools, photos: parts.photos });
  const read = replyReaders(foundation);
  return {
    configured() {
      const { sources } = config.service;
      return sources.image_hosts.length > 0 || SOURCE_KINDS.some((kind) => sources[kind] !== null);
    },
    gather: (deliveries, signal) => gather({ config, tools, photos, read }, deliveries, signal),
    document: (id, signal) => tools.call("documents", id, signal),
    photos,
  };
}
