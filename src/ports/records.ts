export type Scalar = string | number | boolean | null;

/** Equality, or a range, on top-level fields. */
export type Where<T> = { [Field in keyof T]?: Scalar | { gte?: string | number; lte?: string | number } };

export type RecordQuery<T> = {
  where?: Where<T>;
  /** Records come in order of id; this is the last id already seen. */
  after?: string;
  descending?: boolean;
  limit?: number;
};

/** A named collection of small JSON records, shared by every replica: keys, suggestions, feedback, settings. */
export type Records<T extends { id: string }> = {
  get(id: string): Promise<T | null>;
  /** False, and no change, if the id is taken. */
  insert(record: T): Promise<boolean>;
  /** Inserts or replaces, all or none. */
  put(...records: T[]): Promise<void>;
  /** Atomic. `change` may run more than once; when it returns null nothing is written and the result is null. */
  update(id: string, change: (current: T | null) => T | null): Promise<T | null>;
  list(query?: RecordQuery<T>): Promise<T[]>;
  count(where?: Where<T>): Promise<number>;
  /** Gives how many were removed. */
  remove(where: Where<T>): Promise<number>;
};

/** Bytes by key: photos, vectors, uploads. */
export type Blobs = {
  get(key: string): Promise<Uint8Array | null>;
  put(key: string, bytes: Uint8Array): Promise<void>;
  remove(key: string): Promise<void>;
};
