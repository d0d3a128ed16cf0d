import { MongoClient, type MongoClientOptions } from "mongodb";
import { SababuError } from "../../domain/sababu-error.js";

const DEFAULT_DATABASE = "sababu";

/** The driver's own would keep a request waiting for half a minute. The URL may set others. */
const TIME_LIMITS = { serverSelectionTimeoutMS: 2000, connectTimeoutMS: 3000, heartbeatFrequencyMS: 1000 };

/** What an acknowledgement rests on, so the URL cannot weaken it. */
const GUARANTEES: MongoClientOptions = {
  w: "majority",
  journal: true,
  wtimeoutMS: 10_000,
  readConcernLevel: "majority",
  readPreference: "primary",
  retryWrites: true,
  retryReads: true,
};

export type Client = {
  client: MongoClient;
  database: string;
  /** Fit to show: no user or password. */
  hosts: string;
};

function invalid(): SababuError {
  // The driver's words may quote the password.
  const example = "mongodb://USER:PASSWORD@HOST:27017/sababu?replicaSet=NAME";
  const message = `SABABU_MONGODB_URL is not a valid MongoDB URL, such as ${example}. Percent-encode the password, and check the options' names.`;
  return new SababuError("store_url_invalid", message);
}

export function newClient(url: string): Client {
  const parts = /^mongodb(?:\+srv)?:\/\/[^/?]+(?:\/([\w-]{0,63}))?(?:\?(.*))?$/.exec(url);
  if (!parts) throw invalid();
  const [, path, query] = parts;
  const database = path || DEFAULT_DATABASE;
  const stated = new URLSearchParams(query?.toLowerCase());
  const limits = Object.entries(TIME_LIMITS).filter(([name]) => !stated.has(name.toLowerCase()));
  try {
    const client = new MongoClient(url, {
      ...Object.fromEntries(limits),
      ...GUARANTEES,
      appName: `sababu ${database}`,
      ignoreUndefined: true,
    });
    return { client, database, hosts: client.options.srvHost ?? client.options.hosts.join(",") };
  } catch {
    throw invalid();
  }
}
