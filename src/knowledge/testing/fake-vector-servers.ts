import { text } from "node:stream/consumers";
import { listen } from "../../hub/testing/fake-hub.js";

type Request = { method: string; path: string; waits: boolean; bytes: number; body: string };
type Reply = { status?: number; headers?: Record<string, number>; json: unknown };
type Point = { id: string; vector: number[]; payload: Record<string, unknown> };

export const API_KEY = "test-key";

export type FakeServer = { url: string; stop(): void /** Every request's body. */; bodies: string[]; wipe(): void };

function refuse(status: number, error: string): Reply {
  return { status, json: { status: { error } } };
}

function nearest(points: Iterable<Point>, vector: number[], keys: string[] | undefined, limit: number) {
  const cosine = (other: number[]) =>
    other.reduce((sum, value, index) => sum + value * (vector[index] ?? 0), 0) /
    Math.hypot(...other) /
    Math.hypot(...vector);
  return [...points]
    .filter(({ payload }) => keys?.includes(String(payload.key)) ?? true)
    .map((point) => ({ ...point, score: cosine(point.vector) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, limit);
}

async function serve(answer: (request: Request) => Reply, wipe: () => void): Promise<FakeServer> {
  const bodies: string[] = [];
  const server = await listen(async (incoming, response) => {
    const body = await text(incoming);
    const [path = "", query = ""] = (incoming.url ?? "").split("?");
    bodies.push(body);
    const request = {
      method: incoming.method ?? "",
      path,
      waits: query.includes("wait=true"),
      bytes: Buffer.byteLength(body),
      body,
    };
    const {
      status = 200,
      headers,
      json,
    } = incoming.headers["api-key"] === API_KEY ? answer(request) : { status: 401, headers: {}, json: "Unauthorized" };
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(json));
  });
  return { ...server, bodies, wipe };
}

/** Qdrant in strict mode, as its API description has it. A write that does not wait is never seen. */
export function fakeQdrant(): Promise<FakeServer> {
  const collections = new Map<string, { size: number; indexed: Set<string>; points: Map<string, Point> }>();
  const done = (result: unknown): Reply => ({ json: { status: "ok", result } });
  return serve(
    ({ method, path, waits, bytes, body: sent }) => {
      const [, , name = "", ...rest] = path.split("/");
      const route = `${method} ${rest.join("/")}`;
      const body = JSON.parse(sent || "{}");
      const collection = collections.get(name);
      const written = done({ status: waits ? "completed" : "acknowledged" });
      if (bytes > 32 * 2 ** 20) return refuse(400, "Payload too large");
      if (route === "GET exists") return done({ exists: collection !== undefined });
      if (route === "PUT ") {
        if (collection !== undefined) return refuse(409, "Collection already exists");
        collections.set(name, { size: body.vectors.size, indexed: new Set(), points: new Map() });
        return done(true);
      }
      if (collection === undefined) return refuse(404, "Collection doesn't exist");
      const condition = body.filter?.must[0];
      if (condition && !collection.indexed.has(condition.key)) return refuse(400, "Index required but not found");
      if (route === "PUT index") collection.indexed.add(body.field_name);
      else if (route === "PUT points") {
        const points: Point[] = body.points;
        if (points.some(({ id }) => !/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/.test(id)))
          return refuse(400, "Not a valid point ID");
        if (points.some(({ vector }) => vector.length !== collection.size))
          return refuse(400, "Vector dimension error");
        for (const point of waits ? points : []) collection.points.set(point.id, point);
      } else if (route === "POST points/delete") {
        for (const { id, payload } of collection.points.values())
          if (waits && condition.match.any.includes(payload.key)) collection.points.delete(id);
      } else if (route === "POST points/query") {
        const found = nearest(collection.points.values(), body.query, condition?.match.any, body.limit ?? 10);
        return done({
          points: found.map(({ id, score, payload }) => ({ id, score, payload: body.with_payload ? payload : null })),
        });
      } else return refuse(404, "No such route");
      return written;
    },
    () => collections.clear(),
  );
}

/** Pinecone's data plane and its documented limits. A write shows only after a query has missed it. */
export function fakePinecone(dimensions: number): Promise<FakeServer> {
  const namespaces = new Map<string, { points: Map<string, Point>; log: (() => void)[]; indexed: number }>();
  const isFlat = (value: unknown): boolean =>
    typeof value !== "object" || (Array.isArray(value) && value.every((item) => typeof item === "string"));
  return serve(
    ({ path, bytes, body: sent }) => {
      const body = JSON.parse(sent || "{}");
      const space = namespaces.get(body.namespace) ?? { points: new Map<string, Point>(), log: [], indexed: 0 };
      const logged = (write: () => void, json: object): Reply => ({
        json,
        headers: { "x-pinecone-request-lsn": space.log.push(write) },
      });
      if (bytes > 2 * 2 ** 20) return refuse(400, "Request size exceeds 2MB");
      if (path === "/vectors/upsert") {
        const records: { id: string; values: number[]; metadata: Point["payload"] }[] = body.vectors;
        if (records.length > 1000) return refuse(400, "Batch size exceeds 1000");
        for (const { values, metadata } of records) {
          if (values.length !== dimensions || values.every((value) => value === 0))
            return refuse(400, "Invalid vector");
          if (!Object.values(metadata).every(isFlat) || JSON.stringify(metadata).length > 40_960)
            return refuse(400, "Invalid metadata");
        }
        namespaces.set(body.namespace, space);
        const write = (): void => {
          for (const { id, values, metadata } of records)
            space.points.set(id, { id, vector: values, payload: metadata });
        };
        return logged(write, { upsertedCount: records.length });
      }
      if (path === "/vectors/delete") {
        if (!namespaces.has(body.namespace)) return refuse(404, "Namespace not found");
        if (body.ids.length > 1000) return refuse(400, "Too many ids");
        return logged(() => body.ids.map((id: string) => space.points.delete(id)), {});
      }
      if (path !== "/query" || body.topK > 10_000 || body.filter?.key.$in.length > 10_000)
        return refuse(400, "Bad query");
      const matches = nearest(space.points.values(), body.vector, body.filter?.key.$in, body.topK).map(
        ({ id, score }) => ({ id, score }),
      );
      const headers = { "x-pinecone-max-indexed-lsn": space.indexed };
      for (const write of space.log.slice(space.indexed)) write();
      space.indexed = space.log.length;
      return { json: { matches, namespace: body.namespace }, headers };
    },
    () => namespaces.clear(),
  );
}
