import { randomBytes } from "node:crypto";
import { join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { worthSecondOpinion } from "../ports/photo-reader.js";
import { openTestServer } from "../server/testing/open-test-server.js";
import { platform } from "../sources/testing/platform.js";
import { collect } from "../store/testing/sample-facts.js";
import { needsVariable } from "../testing/needs.js";
import { openTestSababu } from "../testing/open-test-sababu.js";
import { runCli } from "../testing/run-cli.js";
import { scratchDir, scratchFile } from "../testing/scratch.js";
import { photoIdIn } from "./album.js";
import type { CheckedPhoto } from "./photos.js";
import { paintLeaf, writeFiles } from "./testing/paint-leaf.js";

test("a 4.5 MB JPEG named .png is known by its bytes, and shrunk before it is sent", async () => {
  const raw = { width: 2600, height: 2000, channels: 3 } as const;
  const large = await sharp(randomBytes(2600 * 2000 * 3), { raw })
    .jpeg({ quality: 95 })
    .toBuffer();
  expect(large.length).toBeGreaterThan(4.5e6);
  const folder = writeFiles(scratchDir(), {
    "deliveries.csv": "delivery_id,farmer_id,delivered_at,primary_percentage,photos\nD1,F1,2026-03-09,50,leaf.png\n",
    "leaf.png": large,
  });
  const { photos, engine, store } = await openTestSababu();
  await engine.diagnoseFiles({ files: [join(folder, "deliveries.csv")] });
  const [finding] = await photos.examine((await store.season.delivery("default", "D1"))?.photos ?? []);
  const sent = await photos.forModel(finding?.photo_id ?? "");
  expect(sent?.media_type).toBe("image/jpeg");
  expect(await sharp(sent?.bytes).metadata()).toMatchObject({ format: "jpeg", width: 1024 });
  expect(sent?.bytes.length).toBeLessThan(1.5e6);
});

test("examining reads no path and fetches no URL", async () => {
  const { photos } = await openTestSababu();
  const references = [
    scratchFile("leaf.jpg", await paintLeaf()),
    "https://example.org/a.jpg",
    `photo:${"0".repeat(32)}`,
  ];
  expect(await photos.examine(references)).toMatchObject(
    references.map((reference) => ({ reference, photo_id: null, label: null, code: "not_stored" })),
  );
});

test("without references, a good photo is left to a vision model and a black one is not", async () => {
  const { photos } = await openTestSababu();
  const kept = [
    await photos.keep(await paintLeaf()),
    await photos.keep(await paintLeaf({ paper: "#000", leaf: null })),
  ];
  const findings = await photos.examine(kept);
  expect(findings.map(({ code }) => code)).toEqual(["no_references", "too_dark"]);
  expect(findings.map(worthSecondOpinion)).toEqual([true, false]);
});

test("learning needs a folder for each of two labels, and says so before any download", async () => {
  const { photos } = await openTestSababu({ config: { photos: { backbone: "./absent" } } });
  const folder = writeFiles(scratchDir(), { "healthy/a.jpg": await paintLeaf(), "b.jpg": await paintLeaf() });
  await expect(photos.learn(folder)).rejects.toMatchObject({ code: "too_few_labels" });
  await expect(photos.learn(join(folder, "absent"))).rejects.toMatchObject({ code: "photos_not_found" });
});

test("weights that are damaged give an error that names the fix", async () => {
  const backbone = writeFiles(scratchDir(), { "model.safetensors": "these are no weights" });
  const { photos } = await openTestSababu({ config: { photos: { backbone } } });
  const photo_id = photoIdIn(await photos.keep(await paintLeaf())) ?? "";
  await expect(photos.confirm(photo_id, { label: "healthy" })).rejects.toThrow(/not a safetensors file.*models pull/);
});

async function paintReferences(): Promise<Record<string, Uint8Array>> {
  const files: Record<string, Uint8Array> = {};
  for (const [seed, leaf] of ["#3c6e28", "#50822d", "#2d5a28", "#5a7832"].entries()) {
    files[`healthy/${seed}.jpg`] = await paintLeaf({ leaf, angle: seed * 40, size: 0.8 + seed / 8 });
    files[`Red Spot/${seed}.jpg`] = await paintLeaf({ leaf, angle: seed * 50, size: 1.2 - seed / 8, spots: 12, seed });
  }
  return files;
}

test("a photo held by an MCP source decides a diagnosis, and is erased with its farmer", async (context) => {
  const env = { SABABU_CACHE: needsVariable(context, "SABABU_TEST_MODELS", "the models") };
  const spotted = await paintLeaf({ spots: 12, seed: 9 });
  const { url } = await platform("current", {
    get_document_image: ({ document_id }) =>
      document_id === "doc-F1" ? { image_base64: spotted.toString("base64") } : {},
  });
  const sources = { servers: { platform: { url } }, images: { server: "platform" }, timeout_seconds: 60 };
  const { sababu, call } = await openTestServer({ env, config: { photos: { workers: 1 }, service: { sources } } });
  await sababu.photos.learn(writeFiles(scratchDir(), await paintReferences()));
  for (const farmer_id of ["F1", "F2"]) {
    const data = { doc_id: `doc-${farmer_id}`, farmer_id, primary_percentage: 58 };
    await call("service", "POST", "/v1/events", { type: "collection.poor_quality_detected", data });
  }
  await sababu.engine.diagnoseDue({ close: "all" });
  expect(await collect(sababu.engine.analyses({ farmer_id: "F1" }))).toMatchObject([
    { diagnosis: { condition: "red_leaf_spot" } },
  ]);
  expect(await collect(sababu.engine.analyses({ farmer_id: "F2" }))).toMatchObject([{ diagnosis: null }]);

  const fetched = await sababu.sources.photos.referencesOf({ factory_id: "default", farmer_id: "F1" });
  expect(await sababu.photos.examine(fetched)).toMatchObject([{ label: "Red Spot" }]);
  expect((await call("admin", "DELETE", "/v1/farmers/F1")).statusCode).toBe(200);
  expect(await sababu.photos.examine(fetched)).toMatchObject([{ code: "not_stored" }]);
});

test("what one process learns, another uses, corrects and erases", async (context) => {
  const env = { SABABU_CACHE: needsVariable(context, "SABABU_TEST_MODELS", "the models") };
  const files = { "healthy/broken.jpg": "no photo", "healthy/notes.txt": "", ...(await paintReferences()) };
  const data = scratchDir();
  const spotted = await paintLeaf({ spots: 12, seed: 9 });
  const season = writeFiles(scratchDir(), {
    "leaf.csv": "delivery_id,farmer_id,delivered_at,primary_percentage\nT1,F1,2024-03-01,58",
    "photos/T1.jpg": spotted,
  });
  const { engine, photos, store } = await openTestSababu({ data, env, config: { photos: { workers: 1 } } });
  const diagnose = async () =>
    collect(
      (await engine.diagnoseFiles({ files: [join(season, "leaf.csv")], photos: join(season, "photos") })).analyses(),
    );
  const [unmatched] = await diagnose();
  expect(unmatched).toMatchObject({ diagnosis: null, evidence_summary: expect.stringMatching(/could not be matched/) });

  const learnt = await runCli(["photos", "learn", writeFiles(scratchDir(), files), "--data", data], { env });
  expect(learnt).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/Red Spot +red leaf spot +4/),
    stderr: expect.stringMatching(/Left out .*broken\.jpg/),
  });

  const revised = await diagnose();
  expect(revised).toMatchObject([
    { supersedes: unmatched?.id, diagnosis: { condition: "red_leaf_spot", citations: [{ heading: "Signs" }] } },
  ]);
  expect(await diagnose()).toEqual(revised);

  const unknown = writeFiles(scratchDir(), {
    "1.jpg": spotted,
    "2.jpg": await paintLeaf({ leaf: "#467828" }),
    "3.jpg": await paintLeaf({ leaf: null, clutter: '<rect x="70" y="70" width="110" height="110" fill="#c81e1e"/>' }),
    "4.heic": Buffer.from("\0\0\0\x18ftypheic", "latin1"),
  });
  const checked: CheckedPhoto[] = [];
  for await (const photo of photos.check([unknown])) checked.push(photo);
  expect(checked.map(({ label, code }) => label ?? code)).toEqual([
    "Red Spot",
    "healthy",
    "unlike_references",
    "unreadable",
  ]);
  expect(checked[0]?.nearest[0]).toMatchObject({ label: "Red Spot", name: expect.stringMatching(/^\d\.jpg$/) });

  // This replica has no backbone, so it can answer only from what was stored.
  const replica = (await openTestSababu({ data })).photos;
  const reference = await replica.keep(spotted);
  const photo_id = photoIdIn(reference) ?? "";
  expect(await replica.examine([reference, await replica.keep(await paintLeaf({ angle: 77 }))])).toMatchObject([
    { label: "Red Spot", confidence: checked[0]?.confidence, sure: false },
    { label: null, code: "no_backbone" },
  ]);

  expect(await photos.confirmFile(join(unknown, "1.jpg"), { label: "red_spot" })).toMatchObject({
    photo_id,
    label: "Red Spot",
  });
  expect((await replica.examine([reference]))[0]?.nearest[0]).toEqual({ photo_id, label: "Red Spot", similarity: 1 });

  expect(await photos.erase([reference, "leaf.jpg"])).toBe(1);
  expect(await store.blobs.get(`photo-readings/${photo_id}`)).toBeNull();
  expect(await replica.examine([reference])).toMatchObject([{ code: "not_stored" }]);
  expect(await replica.status()).toMatchObject({ backbone_present: false, references: 8, report: { references: 8 } });
});
