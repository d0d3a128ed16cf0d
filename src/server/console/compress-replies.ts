import { promisify } from "node:util";
import { gzip } from "node:zlib";
import type { Api } from "../api.js";
import { acceptsEncoding } from "./static-routes.js";

const compress = promisify(gzip);

// Anything shorter fits in one packet as it is.
const WORTH_COMPRESSING = 1400;

/** Compresses what the console's pages read, from any route: they are often read over a poor connection. */
export function compressReplies(api: Api): void {
  api.addHook("onSend", (request, reply, payload, done) => {
    const fromConsole = request.method === "GET" && request.headers["x-sababu-console"] !== undefined;
    if (!fromConsole || typeof payload !== "string") return done(null, payload);
    if (payload.length < WORTH_COMPRESSING || !acceptsEncoding(request, "gzip")) return done(null, payload);
    reply.headers({ "content-encoding": "gzip", vary: "accept-encoding" });
    compress(payload).then((bytes) => done(null, bytes), done);
  });
}
