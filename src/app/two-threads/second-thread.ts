import { parentPort, workerData } from "node:worker_threads";
import { loadCatalogue } from "../../catalogue/load-catalogue.js";
import { weighCopy } from "../../diagnosis/archive/share-districts.js";
import { layeredModel } from "../../diagnosis/layers/layered-model.js";
import { openSababu } from "../open-sababu.js";
import { serveDistricts } from "./district-port.js";
import type { SecondThreadData } from "./pass-on-two-threads.js";
import { summariseHalf } from "./summarise-half.js";

const { dataDir, env, config, publish, districts } = workerData as SecondThreadData;
const stop = new AbortController();
const told = new Promise((resolve) => parentPort?.once("message", resolve));
parentPort?.on("message", (message) => message === "stop" && stop.abort());

const sababu = await openSababu({ data: dataDir, env }, config);
try {
  const model = layeredModel(loadCatalogue(config.catalogue_dir), sababu.config.grading);
  serveDistricts(districts, (job) => weighCopy(model, job));
  await summariseHalf(sababu, "odd", { signal: stop.signal });
  parentPort?.postMessage("summarised");
  await told;
  parentPort?.postMessage(await sababu.engine.diagnoseDue({ close: "all", bulk: true, publish, signal: stop.signal }));
} finally {
  districts.close();
  parentPort?.unref();
  await sababu.close();
}
