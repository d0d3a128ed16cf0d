export const DECLINE_CODES = [
  "not_stored",
  "unreadable",
  "too_small",
  "too_dark",
  "no_leaf",
  "blurred",
  "no_references",
  "no_backbone",
  "unlike_references",
  "too_close",
] as const;
export type DeclineCode = (typeof DECLINE_CODES)[number];

/** What the local matcher made of one photo. */
export type PhotoFinding = {
  reference: string;
  /** The stored, stripped copy. Null when the photo could not be read. */
  photo_id: string | null;
  /** Null when it declines, and `code` and `reason` say why. */
  label: string | null;
  /** The probability that the label is right; 0 when it declines. */
  confidence: number;
  /** Confident enough that no model need look. */
  sure: boolean;
  code: DeclineCode | null;
  reason: string | null;
  nearest: { photo_id: string; label: string; similarity: number }[];
};

export type PhotoReader = {
  /** Keeps a photo without its metadata, and gives the reference to put on a delivery. Refuses what is no image. */
  keep(bytes: Uint8Array, factory_id?: string): Promise<string>;
  /** Looks only at what `keep` stored. A photo that cannot be read is a declined finding, never an error. */
  examine(references: string[], signal?: AbortSignal): Promise<PhotoFinding[]>;
  /** Small enough to send to a model. */
  forModel(photo_id: string): Promise<{ bytes: Uint8Array; media_type: string } | null>;
};

/** Whether a vision model could add anything: there is a picture to see, and the matcher is not sure of it. */
export function worthSecondOpinion(finding: PhotoFinding): boolean {
  return finding.photo_id !== null && !finding.sure && finding.code !== "too_dark" && finding.code !== "too_small";
}
