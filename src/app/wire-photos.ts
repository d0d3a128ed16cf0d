import type { PhotoReader } from "../ports/photo-reader.js";
import type { Foundation } from "./foundation.js";

export function wirePhotos(_foundation: Foundation): PhotoReader {
  return { examine: async () => [] } as unknown as PhotoReader;
}
