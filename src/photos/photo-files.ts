import { readdir, readFile, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import type { PhotoSettings } from "../config/photo-settings.js";
import { messageOf, SababuError } from "../domain/sababu-error.js";
import { requireModestSize } from "./album.js";

// Formats that cannot be read are listed too, so that they are refused by name and not passed over.
export const PHOTO_ENDING = /\.(jpe?g|jpe|jfif|png|webp|avif|tiff?|hei[cf]|gif|bmp|dng)$/i;
const SYSTEM_NAME = /^(\.|__MACOSX$|@eaDir$)/;

export async function isFolder(path: string): Promise<boolean> {
  const found = await stat(path).catch(() => null);
  if (!found) throw new SababuError("photos_not_found", `There is no file or folder ${path}.`);
  return found.isDirectory();
}

export async function requireFolder(path: string): Promise<void> {
  if (!(await isFolder(path))) throw new SababuError("photos_not_found", `${path} is a file; a folder is needed.`);
}

/** The photos in a folder and those below it, in order, each as the names that lead to it. */
export async function photosUnder(folder: string, above: string[] = []): Promise<string[][]> {
  const real = await realpath(folder);
  if (above.includes(real)) return [];
  const found: string[][][] = [];
  const entries = await readdir(folder, { withFileTypes: true });
  for (const entry of entries.sort((one, other) => (one.name < other.name ? -1 : 1))) {
    if (SYSTEM_NAME.test(entry.name)) continue;
    const path = join(folder, entry.name);
    const target = entry.isSymbolicLink() ? await stat(path).catch(() => entry) : entry;
    if (target.isDirectory())
      found.push((await photosUnder(path, [...above, real])).map((rest) => [entry.name, ...rest]));
    else if (PHOTO_ENDING.test(entry.name)) found.push([[entry.name]]);
  }
  return found.flat();
}

export async function readPhotoFile(path: string, settings: PhotoSettings): Promise<Uint8Array> {
  try {
    const file = await stat(path);
    if (!file.isFile()) throw new Error("it is not an ordinary file");
    requireModestSize(file.size, settings);
    return await readFile(path);
  } catch (cause) {
    if (cause instanceof SababuError) throw cause;
    throw new SababuError("photo_unreadable", `The file cannot be read (${messageOf(cause)}).`, { cause });
  }
}

/** Whether the fault lies with one photo, so that work on the others can go on. */
export function isBadPhoto(error: unknown): error is SababuError {
  return error instanceof SababuError && error.code.startsWith("photo_");
}
