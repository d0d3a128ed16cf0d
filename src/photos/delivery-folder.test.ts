import { join } from "node:path";
import { expect, test } from "vitest";
import { newDelivery } from "../domain/delivery.js";
import { openTestSababu } from "../testing/open-test-sababu.js";
import { scratchDir } from "../testing/scratch.js";
import { photoIdOf, referenceTo } from "./album.js";
import { paintLeaf, writeFiles } from "./testing/paint-leaf.js";

/** Paints a photo for each name under `photos/`, or beside the sheet for a name that starts with `../`. */
async function openFolderOf(names: string[], others: Record<string, string> = {}) {
  const root = join(scratchDir(), "sheets");
  const files: Record<string, Buffer> = {};
  for (const [index, name] of names.entries()) files[name] = await paintLeaf({ angle: index * 9 });
  const nameOf = new Map(Object.entries(files).map(([name, bytes]) => [referenceTo(photoIdOf(bytes)), name]));
  const warnings: string[] = [];
  const folder = await (await openTestSababu()).photos.openFolder({
    folder: writeFiles(join(root, "photos"), { ...files, ...others }),
    sheets: [join(root, "deliveries.csv")],
    progress: { step: () => {}, warn: (message) => void warnings.push(message) },
  });
  const photosOf = async (delivery_id: string, ...photos: string[]): Promise<string[]> => {
    const delivery = newDelivery({ delivery_id, farmer_id: "F1", delivered_at: "2026-03-09T08:00:00+03:00", photos });
    return (await folder.attach(delivery)).photos.map((reference) => nameOf.get(reference) ?? reference);
  };
  return { root, folder, photosOf, warnings };
}

test("a delivery takes the files and folders whose names hold its whole id", async () => {
  const own = ["D1.jpg", "D1/IMG_0001.JPG", "d1_2.png", "march/leaf D1 (2).jpeg"];
  const { photosOf, folder, warnings } = await openFolderOf([...own, "D10.jpg", "KT-24-7_a.jpg"]);
  expect((await photosOf("D1")).sort()).toEqual(own);
  expect(await photosOf("KT/24/7")).toEqual(["KT-24-7_a.jpg"]);
  await folder.finish();
  expect(warnings).toEqual([
    expect.stringMatching(/No reference photos/),
    expect.stringMatching(/No delivery matched 1 of the 6 photos, such as .*D10\.jpg/),
  ]);
});

test("counters and dates are not taken for ticket numbers", async () => {
  const { photosOf } = await openFolderOf(["412_2.jpg", "IMG_2.jpg", "2024-03-05/ticket 2.jpg", "412/2.jpg", "2.jpg"]);
  expect(await photosOf("412")).toEqual(["412/2.jpg", "412_2.jpg"]);
  expect(await photosOf("2")).toEqual(["2.jpg", "2024-03-05/ticket 2.jpg"]);
  expect(await photosOf("2024")).toEqual([]);
});

test("the photos column names files in any spelling, in the folder or beside the sheet", async () => {
  const { photosOf, warnings } = await openFolderOf(["a/One.jpg", "a/two.jpg", "b/two.jpg", "../near.jpg"]);
  expect(await photosOf("X", "one.JPG", "C:\\Users\\clerk\\b\\two.jpg", "near.jpg", "One")).toEqual([
    "a/One.jpg",
    "b/two.jpg",
    "../near.jpg",
  ]);
  expect(await photosOf("X", "https://example.org/one.jpg")).toEqual(["https://example.org/one.jpg"]);
  expect(warnings).toEqual([]);
  expect(await photosOf("X", "two.jpg")).toEqual(["two.jpg"]);
  expect(warnings).toEqual([expect.stringMatching(/names the photo two\.jpg, but no single file/)]);
});

test("a file outside the folder and the sheet's own is not read", async () => {
  const { root, photosOf } = await openFolderOf(["a.jpg", "../../private.jpg"]);
  const named = ["../private.jpg", join(root, "..", "private.jpg")];
  expect(await photosOf("X", ...named)).toEqual(named);
});

test("a corrupt photo is warned of, and the delivery keeps its others", async () => {
  const { photosOf, warnings } = await openFolderOf(["D1-a.jpg"], { "D1-b.jpg": "not a photo", "._D1-a.jpg": "" });
  expect(await photosOf("D1")).toEqual(["D1-a.jpg"]);
  expect(warnings).toEqual([expect.stringMatching(/Delivery D1 goes without .*D1-b\.jpg/)]);
});
