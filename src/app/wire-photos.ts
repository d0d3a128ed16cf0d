import { Photos } from "../photos/photos.js";
import type { Foundation } from "./foundation.js";

export function wirePhotos({ store, clock, config, cacheDir, env, onClose }: Foundation): Photos {
  const photos = new Photos({ store, clock, cacheDir, env, settings: () => config.photos });
  onClose(() => photos.close());
  return photos;
}
