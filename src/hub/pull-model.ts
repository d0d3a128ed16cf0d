import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile, rename, writeFile } from "node:fs/promises";
import { isAbsolute, join, resolve } from "node:path";
import { SababuError } from "../domain/sababu-error.js";
import { type Progress, silentProgress } from "../ports/progress.js";
import { downloadFile } from "./download-file.js";
import { type FileFacts, isIntact } from "./file-digest.js";

export type ModelFiles = {
  /** `owner/name` on the Hugging Face hub, or a folder: absolute, or starting with a dot. */
  model: string;
  /** Paths inside the model. */
  files: readonly string[];
  cacheDir: string;
};

export type PullOptions = ModelFiles & {
  env: Readonly<Record<string, string | undefined>>;
  progress?: Progress;
  signal?: AbortSignal;
};

const HUB_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;

export function isFolder(model: string): boolean {
  return isAbsolute(model) || model.startsWith(".");
}

export function modelFolder(model: string, cacheDir: string): string {
  if (isFolder(model)) return resolve(model);
  if (HUB_NAME.test(model)) return join(cacheDir, "models", model.replace("/", "--"));
  throw new SababuError(
    "model_name_invalid",
    `"${model}" is neither a name on the hub (owner/name) nor a folder (an absolute path, or one starting with ./).`,
  );
}

/** The model's folder if all its files are there. Never uses the network. */
export function findModel({ model, files, cacheDir }: ModelFiles): string | null {
  const folder = modelFolder(model, cacheDir);
  return files.every((file) => existsSync(join(folder, file))) ? folder : null;
}

async function recordedFacts(path: string): Promise<FileFacts | null> {
  try {
    return JSON.parse(await readFile(`${path}.check.json`, "utf8"));
  } catch {
    return null;
  }
}

/** Fetches the files that are missing or damaged, and gives the model's folder. A whole model needs no network. */
export async function pullModel(options: PullOptions): Promise<string> {
  const { model, files, env, signal, progress = silentProgress } = options;
  const folder = modelFolder(model, options.cacheDir);
  if (isFolder(model)) {
    const missing = files.filter((file) => !existsSync(join(folder, file)));
    if (missing.length === 0) return folder;
    throw new SababuError("model_not_found", `The folder ${folder} lacks ${missing.join(" and ")}.`, {
      kind: "not_found",
    });
  }

  const endpoint = (env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
  if (!/^https?:\/\//.test(endpoint) || !URL.canParse(endpoint)) {
    throw new SababuError("hub_endpoint_invalid", "HF_ENDPOINT must be an address such as https://huggingface.co.");
  }
  for (const file of files) {
    const path = join(folder, file);
    const recorded = await recordedFacts(path);
    if (recorded !== null && (await isIntact(path, recorded))) continue;
    if (recorded !== null && existsSync(path)) progress.warn(`${model} ${file} is damaged; fetching it again.`);
    const url = `${endpoint}/${model}/resolve/main/${file}`;
    const facts = await downloadFile({ url, path, label: `${model} ${file}`, token: env.HF_TOKEN, progress, signal });
    const draft = `${path}.${randomUUID()}.part`;
    await writeFile(draft, JSON.stringify(facts));
    await rename(draft, `${path}.check.json`);
  }
  return folder;
}
