import { SababuError } from "../../domain/sababu-error.js";

function sqliteCode(error: unknown): string {
  const code = error instanceof Error && "code" in error ? String(error.code) : "";
  return code.startsWith("SQLITE_") ? code : "";
}

export function isBusy(error: unknown): boolean {
  return sqliteCode(error).startsWith("SQLITE_BUSY");
}

/** Says what SQLite's failure means to the user. Any other error is given back as it is. */
export function storeError(error: unknown, path: string): unknown {
  const code = sqliteCode(error);
  if (code === "" || !(error instanceof Error)) return error;
  const unavailable = { kind: "unavailable", cause: error } as const;
  if (isBusy(error)) {
    return new SababuError("store_busy", `Another process is keeping ${path} locked. Try again.`, unavailable);
  }
  if (/^SQLITE_(FULL|IOERR_(WRITE|SHMSIZE|FSYNC|TRUNCATE))/.test(code)) {
    const advice = "Nothing stored is lost: make room, then run the same command again.";
    return new SababuError("store_full", `${path} cannot be written; the disk may be full. ${advice}`, unavailable);
  }
  if (/^SQLITE_(CORRUPT|NOTADB)/.test(code)) {
    const message = `${path} is damaged, or is not a Sababu store (${error.message}). Restore a backup.`;
    return new SababuError("store_damaged", message, { kind: "failed", cause: error });
  }
  if (/^SQLITE_(CANTOPEN|READONLY|PERM|IOERR)/.test(code)) {
    const message = `${path} cannot be used (${error.message}). Check the folder, its permissions and its disk.`;
    return new SababuError("store_unavailable", message, unavailable);
  }
  return new SababuError("store_failed", `${path}: ${error.message}`, { kind: "failed", cause: error });
}
