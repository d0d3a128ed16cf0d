/** What the local matcher made of one photo. */
export type PhotoFinding = {
  reference: string;
  /** The stored, stripped copy. Null when the photo could not be read. */
  photo_id: string | null;
  /** Null when it declines, and `reason` says why. */
  label: string | null;
  confidence: number;
  reason: string | null;
  nearest: { photo_id: string; label: string; similarity: number }[];
};

export type PhotoReader = {
  /** Keeps a photo without its metadata, and gives the reference to put on a delivery. Refuses what is no image. */
  keep(bytes: Uint8Array): Promise<string>;
  /** A photo that cannot be read is a declined finding, never an error. */
  examine(references: string[], signal?: AbortSignal): Promise<PhotoFinding[]>;
  /** Small enough to send to a model. */
  forModel(photo_id: string): Promise<{ bytes: Uint8Array; media_type: string } | null>;
};
