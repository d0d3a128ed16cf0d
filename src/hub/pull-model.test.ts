import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { scratchDir, scratchFile } from "../testing/scratch.js";
import { findModel, pullModel } from "./pull-model.js";
import { fakeHub, listen } from "./testing/fake-hub.js";

const WEIGHTS = Buffer.from("weights ".repeat(200));

async function setUp() {
  const hub = await fakeHub({ "onnx/model.onnx": WEIGHTS });
  const options = {
    model: "some/model",
    files: ["onnx/model.onnx"],
    cacheDir: scratchDir(),
    env: { HF_ENDPOINT: hub.url, HF_TOKEN: "secret" },
  };
  const pull = async () => readFileSync(join(await pullModel(options), "onnx/model.onnx"));
  return { hub, options, pull };
}

test("fetches once, and keeps the token from other hosts", async () => {
  const { hub, pull } = await setUp();
  expect(await pull()).toEqual(WEIGHTS);
  await pull();
  expect(hub).toMatchObject({ downloads: [null], leakedToken: false });
});

test("a download that keeps breaking leaves no model, and the next pull carries on from where it stopped", async () => {
  const { hub, options, pull } = await setUp();
  hub.faults.push("cut", "cut", "cut");
  await expect(pull()).rejects.toMatchObject({
    code: "download_failed",
    message: expect.stringContaining("300 of 1600"),
  });
  expect(findModel(options)).toBeNull();
  expect(await pull()).toEqual(WEIGHTS);
  expect(hub.downloads.at(-1)).toBe("bytes=300-");
});

test.for([[["corrupt"]], [["cut", "ignore_range"]], [["cut", "corrupt"]]] as const)(
  "recovers from %j",
  async ([faults]) => {
    const { hub, pull } = await setUp();
    hub.faults.push(...faults);
    expect(await pull()).toEqual(WEIGHTS);
  },
);

test("replaces a file that was damaged on disk", async () => {
  const { options, pull } = await setUp();
  writeFileSync(join(await pullModel(options), "onnx/model.onnx"), Buffer.alloc(WEIGHTS.length));
  expect(await pull()).toEqual(WEIGHTS);
});

test("checks a small file against its Git hash", async () => {
  let body = "hellO\n";
  const { url } = await listen((_, response) => {
    response.writeHead(200, { etag: '"ce013625030ba8dba906f756967f9e9ca394464a"', "content-length": 6 }).end(body);
  });
  const options = { model: "some/model", files: ["a.txt"], cacheDir: scratchDir(), env: { HF_ENDPOINT: url } };
  await expect(pullModel(options)).rejects.toThrow(/checksum/);
  body = "hello\n";
  expect(await pullModel(options)).toBe(findModel(options));
});

test("takes a folder as it is, and names what is wrong with a name", async () => {
  const { options } = await setUp();
  const folder = dirname(scratchFile("model.onnx", WEIGHTS));
  expect(await pullModel({ ...options, model: folder, files: ["model.onnx"] })).toBe(folder);
  await expect(pullModel({ ...options, model: folder })).rejects.toThrow(/lacks onnx\/model.onnx/);
  await expect(pullModel({ ...options, files: ["absent"] })).rejects.toMatchObject({ code: "model_not_found" });
  await expect(pullModel({ ...options, model: "a/../b" })).rejects.toMatchObject({ code: "model_name_invalid" });
});
