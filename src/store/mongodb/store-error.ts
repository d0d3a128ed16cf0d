import {
  BSON,
  MongoError,
  MongoNetworkError,
  MongoServerError,
  MongoServerSelectionError,
  MongoWriteConcernError,
} from "mongodb";
import { SababuError } from "../../domain/sababu-error.js";

/** The server's codes. */
const CODES = {
  duplicate: [11000],
  killed: [11601],
  denied: [13, 18, 8000],
  tooLarge: [388, 10334, 17419],
  full: [14031],
  // A member that is unreachable, stepping down, shutting down, not the primary, or short of a majority.
  away: [6, 7, 43, 64, 89, 91, 133, 134, 175, 189, 262, 9001, 10107, 11600, 11602, 13435, 13436],
};

const hasCode = (error: unknown, codes: number[]): boolean =>
  error instanceof MongoServerError && codes.includes(Number(error.code));

export const isDuplicate = (error: unknown): boolean => hasCode(error, CODES.duplicate);

export const isKilled = (error: unknown): boolean => hasCode(error, CODES.killed);

const hasLabel = (error: unknown, label: string): boolean => error instanceof MongoError && error.hasErrorLabel(label);

/** The driver passes on the system's own error, unlabelled, when it writes to a socket whose server has just died. */
export const isBrokenSocket = (error: unknown): boolean =>
  error instanceof Error && "code" in error && (error.code === "EPIPE" || error.code === "ECONNRESET");

/** Nothing of the transaction was stored, and running it again may well succeed. */
export const isTransient = (error: unknown): boolean => hasLabel(error, "TransientTransactionError");

/** A commit that ends so may have been stored. */
export const isUndecided = (error: unknown): boolean =>
  hasLabel(error, "UnknownTransactionCommitResult") || isKilled(error) || isBrokenSocket(error);

export function unreachable(hosts: string, cause?: unknown): SababuError {
  const message = `MongoDB at ${hosts} cannot be reached, or has no primary. Try again.`;
  return new SababuError("store_unavailable", message, { kind: "unavailable", cause });
}

export function busy(cause?: unknown): SababuError {
  const message = "Other processes keep changing the same records in MongoDB. Try again.";
  return new SababuError("store_busy", message, { kind: "unavailable", cause });
}

export function tooLarge(cause?: unknown): SababuError {
  const message = "This is more than MongoDB stores at once: a record may hold 16 MB.";
  return new SababuError("store_record_too_large", message, { kind: "too_large", cause });
}

/** Says what the driver's failure means to the user. Any other error is given back as it is. */
export function storeError(error: unknown, hosts: string): unknown {
  if (isBrokenSocket(error)) return unreachable(hosts, error);
  if (!(error instanceof MongoError || error instanceof BSON.BSONError)) return error;
  if (hasCode(error, CODES.denied)) {
    const message = `MongoDB at ${hosts} refused the user in SABABU_MONGODB_URL. Check the password, authSource and the readWrite role.`;
    return new SababuError("store_access_denied", message, { kind: "unavailable", retryable: false, cause: error });
  }
  if (hasCode(error, CODES.tooLarge)) return tooLarge(error);
  if (hasCode(error, CODES.full)) {
    const message = `MongoDB at ${hosts} has no room left. Nothing stored is lost: make room, then try again.`;
    return new SababuError("store_full", message, { kind: "unavailable", cause: error });
  }
  const network = [MongoNetworkError, MongoServerSelectionError, MongoWriteConcernError];
  const labelled = hasLabel(error, "RetryableWriteError") || isUndecided(error);
  // A failed bulk write wraps the network's error, and keeps only its words.
  const wrapped = error instanceof MongoServerError && error.errorResponse instanceof Error;
  if (wrapped) return storeError(error.errorResponse, hosts);
  if (labelled || hasCode(error, CODES.away) || network.some((kind) => error instanceof kind)) {
    return unreachable(hosts, error);
  }
  // The server's own words can quote a farmer's record.
  const reason = error instanceof MongoServerError ? `${error.codeName ?? "error"} ${error.code}` : error.message;
  return new SababuError("store_failed", `MongoDB at ${hosts} failed: ${reason}`, { kind: "failed", cause: error });
}
