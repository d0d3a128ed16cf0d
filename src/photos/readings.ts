import { availableParallelism } from "node:os";
import { join } from "node:path";
import type { PhotoSettings } from "../config/photo-settings.js";
import { messageOf, SababuError } from "../domain/sababu-error.js";
import { findModel, type ModelFiles } from "../hub/pull-model.js";
import type { Blobs } from "../ports/records.js";
import type { EmbedJob } from "./backbone/embed-worker.js";
import { pack, unpack } from "./packed.js";
import type { CutOut } from "./picture/cut-out-leaf.js";
import { type Decline, flawOf } from "./picture/photo-flaw.js";
import type { Survey } from "./picture/survey-photo.js";
import { WorkerPool } from "./worker-pool.js";

export type LeafReading = { embedding: Float32Array; sharpness: number; corners: number[] };
type StoredReading = { recipe: string; survey: Survey; embedding: Float32Array | null };

const WEIGHTS = "model.safetensors";
// Raise it when a change to cutting out or embedding makes stored readings unlike new ones.
const METHOD = 2;

/** Measures and embeds photos, each once: the result is stored under the photo's id. */
export class Readings {
  private readonly pool = new WorkerPool<EmbedJob, Float32Array>("backbone/embed-worker.js", () => this.workers);
  private readonly underWay = new Map<string, Promise<LeafReading | Decline>>();

  constructor(
    private readonly blobs: Blobs,
    private readonly settings: () => PhotoSettings,
    private readonly cacheDir: string,
  ) {}

  get workers(): number {
    return this.settings().workers ?? Math.min(availableParallelism(), 4);
  }

  /** Readings made by different recipes cannot be compared. */
  get recipe(): string {
    return `${METHOD} ${this.settings().backbone}`;
  }

  get backbone(): ModelFiles {
    return { model: this.settings().backbone, files: [WEIGHTS], cacheDir: this.cacheDir };
  }

  /** `stripped` is called only if the photo has not been read before. */
  read(photo_id: string, stripped: () => Promise<Uint8Array>): Promise<LeafReading | Decline> {
    const reading =
      this.underWay.get(photo_id) ?? this.readOnce(photo_id, stripped).finally(() => this.underWay.delete(photo_id));
    this.underWay.set(photo_id, reading);
    return reading;
  }

  forget(photo_id: string): Promise<void> {
    return this.blobs.remove(`photo-readings/${photo_id}`);
  }

  close(): Promise<void> {
    return this.pool.close();
  }

  private async readOnce(photo_id: string, stripped: () => Promise<Uint8Array>): Promise<LeafReading | Decline> {
    const key = `photo-readings/${photo_id}`;
    const packed = await this.blobs.get(key);
    const stored = packed && unpack<StoredReading>(packed);
    const known = stored?.recipe === this.recipe ? this.outcomeOf(stored) : null;
    if (known) return known;

    const { surveyPhoto } = await import("./picture/survey-photo.js");
    const { survey, cutOut } = await surveyPhoto(await stripped());
    const embedding = cutOut && !flawOf(survey, this.settings()) ? await this.embed(cutOut) : null;
    const reading: StoredReading = { recipe: this.recipe, survey, embedding };
    await this.blobs.put(key, pack(reading));
    return this.outcomeOf(reading) ?? this.readOnce(photo_id, stripped);
  }

  /** Null for a photo that was not embedded because of a flaw that the settings now let pass. */
  private outcomeOf({ survey, embedding }: StoredReading): LeafReading | Decline | null {
    const leaf = embedding && survey.leaf && { embedding, sharpness: survey.leaf.sharpness, corners: survey.corners };
    return flawOf(survey, this.settings()) ?? leaf;
  }

  private async embed(leaf: CutOut): Promise<Float32Array> {
    const { model } = this.backbone;
    const folder = findModel(this.backbone);
    const advice = "Run `sababu models pull`.";
    if (folder === null)
      throw new SababuError("backbone_missing", `The vision model ${model} is not on this machine. ${advice}`, {
        kind: "unavailable",
      });
    try {
      return await this.pool.run({ weightsPath: join(folder, WEIGHTS), leaf });
    } catch (cause) {
      const message = `The vision model ${model} could not be run: ${messageOf(cause)}. It must be a whole DINOv2 model. ${advice}`;
      throw new SababuError("backbone_failed", message, { kind: "failed", cause });
    }
  }
}
