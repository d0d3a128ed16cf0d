import { realpath } from "node:fs/promises";
import { dirname, join, resolve, sep } from "node:path";
import type { PhotoSettings } from "../config/photo-settings.js";
import type { Delivery } from "../domain/delivery.js";
import { silentProgress } from "../ports/progress.js";
import { type Album, photoIdIn, referenceTo } from "./album.js";
import { isBadPhoto, PHOTO_ENDING, photosUnder, readPhotoFile, requireFolder } from "./photo-files.js";
import type { References, Slow } from "./references.js";

/** `sheets` are the deliveries' files: a `photos` column may name files beside them. */
export type FolderOptions = Slow & { folder?: string; sheets?: string[] };

export type DeliveryFolder = {
  /** The delivery with its photo files stored, and named by their references. */
  attach(delivery: Delivery): Promise<Delivery>;
  /** Warns of the photos that no delivery took, or that nothing here can read. */
  finish(): Promise<void>;
};

const MOST_WARNINGS = 20;
// A camera's own names, whose counter or date is no delivery id.
const CAMERA_NAME = /^(img|dsc[fn]?|pxl|whatsapp image|screenshot)[ _-]?\d[\d _.()-]*(wa\d+|at [\d .()]+)?$/;

function nameKey(name: string): string {
  return name.normalize("NFC").toLowerCase().replaceAll("\\", "/").replace(/^\.\//, "");
}

/** An id as a file name would hold it, where a slash or a colon cannot stand. */
function idKey(id: string): string {
  return nameKey(id).replace(/[/:]/g, "-");
}

/** The ids that a file or folder name could hold: itself, and each run of its words. */
function idsIn(name: string): string[] {
  const stem = nameKey(name).replace(PHOTO_ENDING, "");
  if (CAMERA_NAME.test(stem)) return [stem];
  const words = [...stem.matchAll(/[\p{L}\p{N}]+/gu)];
  const runs = words.flatMap((first, position) =>
    words
      .slice(position)
      .map((last) => stem.slice(first.index, last.index + last[0].length))
      // In "412_2.jpg" the 2 counts the photos of ticket 412, and in "2024-03-05" no part is a ticket.
      .filter(
        (run) => !/^\d+$/.test(run) || (!/\d/.test(stem.slice(0, first.index)) && !/^\d{4}-\d\d-\d\d/.test(stem)),
      ),
  );
  return [stem, ...runs];
}

/** In "412/2.jpg" the 2 counts the photos of ticket 412. */
function idsOnPath(names: string[]): string[] {
  const isCounter = /^\d{1,2}\.\w+$/.test(names.at(-1) ?? "") && /\d/.test(names.at(-2) ?? "");
  return (isCounter ? names.slice(0, -1) : names).flatMap(idsIn);
}

function indexBy(files: string[][], keysOf: (names: string[]) => string[]): Map<string, string[][]> {
  const index = new Map<string, string[][]>();
  for (const names of files)
    for (const key of new Set(keysOf(names))) {
      const held = index.get(key) ?? [];
      held.push(names);
      index.set(key, held);
    }
  return index;
}

/** Matches local files to deliveries. Nothing outside the folder, or the sheets' own folders, is ever read. */
export async function openDeliveryFolder(
  { album, references, settings }: { album: Album; references: Pick<References, "list">; settings: PhotoSettings },
  options: FolderOptions,
): Promise<DeliveryFolder> {
  const { folder, sheets = [], progress = silentProgress, signal } = options;
  if (folder !== undefined) await requireFolder(folder);
  const files = folder === undefined ? [] : await photosUnder(folder);
  const pathOf = (names: string[]): string => resolve(folder ?? "", ...names);
  const byId = indexBy(files, idsOnPath);
  const byName = indexBy(files, (names) => {
    const tails = names.map((_, from) => nameKey(names.slice(from).join("/")));
    return [...tails, ...tails.map((tail) => tail.replace(PHOTO_ENDING, ""))];
  });
  const roots = [...(folder === undefined ? [] : [folder]), ...sheets.map((sheet) => dirname(sheet))];
  const unclaimed = new Set(files.map(pathOf));
  let stored = 0;
  let warnings = 0;
  const warn = (message: string): void => {
    if (++warnings <= MOST_WARNINGS) progress.warn(message);
  };

  /** A sheet made on another machine has its paths, so the longest ending that names one file is taken. */
  async function fileNamed(entry: string): Promise<string | null> {
    const steps = nameKey(entry).split("/");
    for (const from of steps.keys()) {
      const [only, another] = byName.get(steps.slice(from).join("/")) ?? [];
      if (only && !another) return pathOf(only);
    }
    for (const root of roots) {
      const path = resolve(root, entry.replaceAll("\\", "/"));
      if (!path.startsWith(join(resolve(root), sep))) continue;
      const [real, realRoot] = await Promise.all([path, root].map((each) => realpath(each).catch(() => null)));
      if (real && realRoot && real.startsWith(join(realRoot, sep))) return path;
    }
    return null;
  }

  async function store(path: string, { delivery_id, factory_id }: Delivery): Promise<string[]> {
    signal?.throwIfAborted();
    progress.step("Storing photos", ++stored, null);
    try {
      return [referenceTo(await album.keep(await readPhotoFile(path, settings), factory_id))];
    } catch (error) {
      if (!isBadPhoto(error)) throw error;
      warn(`Delivery ${delivery_id} goes without ${path}. ${error.message}`);
      return [];
    }
  }

  return {
    async attach(delivery) {
      const { delivery_id } = delivery;
      const paths = new Set(byId.size === 0 ? [] : byId.get(idKey(delivery_id))?.map(pathOf));
      if (paths.size === 0 && delivery.photos.length === 0) return delivery;
      const photos: string[] = [];
      for (const entry of delivery.photos) {
        const isFile = photoIdIn(entry) === null && !/^[a-z][a-z\d+.-]+:\/\//i.test(entry);
        const path = isFile ? await fileNamed(entry) : null;
        if (path !== null) paths.add(path);
        else photos.push(entry);
        if (isFile && path === null)
          warn(`Delivery ${delivery_id} names the photo ${entry}, but no single file has that name. Check --photos.`);
      }
      for (const path of paths) unclaimed.delete(path);
      if (paths.size > settings.max_per_delivery)
        warn(`Delivery ${delivery_id} has ${paths.size} photos; the first ${settings.max_per_delivery} are used.`);
      for (const path of [...paths].slice(0, settings.max_per_delivery)) photos.push(...(await store(path, delivery)));
      return { ...delivery, photos: [...new Set(photos)] };
    },
    async finish() {
      if (stored > 0 && (await references.list({ limit: 1 })).length === 0)
        progress.warn(
          "No reference photos have been learnt, so the photos cannot be matched. See `sababu photos learn`.",
        );
      if (warnings > MOST_WARNINGS) progress.warn(`${warnings - MOST_WARNINGS} more photos had problems.`);
      if (folder !== undefined && files.length === 0) progress.warn(`There are no photos in ${folder}.`);
      const [example] = unclaimed;
      if (example !== undefined)
        progress.warn(
          `No delivery matched ${unclaimed.size} of the ${files.length} photos, such as ${example}. ` +
            "Put the delivery id in the file's or its folder's name, or the file's name in a photos column.",
        );
    },
  };
}
