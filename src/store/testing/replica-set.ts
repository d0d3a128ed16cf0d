import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { type Document, MongoClient } from "mongodb";

const NAME = "sababu";
const PATIENCE_MS = 90_000;

export type Member = {
  port: number;
  /** As a crash would. */
  kill(): Promise<void>;
  /** Again, on the same port and data. */
  start(): Promise<void>;
  /** Its sockets stay open and answer nothing, as behind a broken network. */
  freeze(): void;
  thaw(): void;
};

export type ReplicaSet = {
  members: Member[];
  url(database: string): string;
  /** Waits until there is one. */
  primary(): Promise<Member>;
  /** Gives the member, so that it can be started again. */
  killPrimary(): Promise<Member>;
  /** Ends every member, and removes its data. */
  stop(): Promise<void>;
};

async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

async function ask(port: number, command: Document, patienceMs = 2000): Promise<Document> {
  const limits = { serverSelectionTimeoutMS: 500, socketTimeoutMS: patienceMs };
  const client = new MongoClient(`mongodb://127.0.0.1:${port}`, { directConnection: true, ...limits });
  try {
    return await client.db("admin").command(command);
  } finally {
    await client.close();
  }
}

const hello = (port: number): Promise<Document | null> => ask(port, { hello: 1 }).catch(() => null);

async function until<T>(what: string, look: () => Promise<T | null | undefined>): Promise<T> {
  const deadline = performance.now() + PATIENCE_MS;
  while (performance.now() < deadline) {
    const found = await look();
    if (found) return found;
    await pause(100);
  }
  throw new Error(`Gave up waiting for ${what}`);
}

function member(mongod: string, dir: string, port: number, running: Set<ChildProcess>): Member {
  const log = join(dir, "mongod.log");
  const flags = ["--replSet", NAME, "--bind_ip", "127.0.0.1", "--port", String(port), "--nounixsocket"];
  const files = ["--dbpath", dir, "--logpath", log, "--logappend", "--quiet"];
  const small = ["--wiredTigerCacheSizeGB", "0.5", "--setParameter", "diagnosticDataCollectionEnabled=false"];
  let child: ChildProcess | undefined;
  mkdirSync(dir);
  return {
    port,
    async start() {
      const started = spawn(mongod, [...flags, ...files, ...small], { stdio: "ignore" });
      await once(started, "spawn");
      child = started;
      running.add(started.once("exit", () => running.delete(started)));
      await until(`mongod on port ${port}`, async () => {
        if (!running.has(started)) throw new Error(`mongod ended at once:\n${readFileSync(log, "utf8").slice(-2000)}`);
        return hello(port);
      });
    },
    async kill() {
      if (child && running.has(child) && child.kill("SIGKILL")) await once(child, "exit");
    },
    freeze: () => void child?.kill("SIGSTOP"),
    thaw: () => void child?.kill("SIGCONT"),
  };
}

/** Starts real mongod processes on loopback, and gives them once they have a primary. */
export async function startReplicaSet(
  mongod: string,
  { size = 1, electionTimeoutMs = 2000 }: { size?: 1 | 3; electionTimeoutMs?: number } = {},
): Promise<ReplicaSet> {
  const dir = mkdtempSync(join(tmpdir(), "sababu-mongod-"));
  const running = new Set<ChildProcess>();
  const leaveNone = (): void => {
    for (const child of running) child.kill("SIGKILL");
  };
  process.once("exit", leaveNone);
  const ports = await freePorts(size);
  const members = ports.map((port) => member(mongod, join(dir, String(port)), port, running));
  const hosts = ports.map((port) => `127.0.0.1:${port}`);

  const primary = (): Promise<Member> =>
    until("a primary", async () => {
      for (const each of members) if ((await hello(each.port))?.isWritablePrimary) return each;
      return null;
    });

  async function stop(): Promise<void> {
    await Promise.all(members.map((each) => each.kill()));
    process.off("exit", leaveNone);
    rmSync(dir, { recursive: true, force: true });
  }

  try {
    await Promise.all(members.map((each) => each.start()));
    const settings = { electionTimeoutMillis: electionTimeoutMs, heartbeatIntervalMillis: 500 };
    const config = { _id: NAME, members: hosts.map((host, _id) => ({ _id, host })), settings };
    await ask(ports[0] ?? 0, { replSetInitiate: config }, PATIENCE_MS);
    await primary();
    await until("the secondaries", async () =>
      (await Promise.all(ports.map(hello))).every((each) => each?.isWritablePrimary || each?.secondary),
    );
  } catch (error) {
    await stop();
    throw error;
  }

  return {
    members,
    url: (database) => `mongodb://${hosts.join(",")}/${database}?replicaSet=${NAME}`,
    primary,
    async killPrimary() {
      const found = await primary();
      await found.kill();
      return found;
    },
    stop,
  };
}
