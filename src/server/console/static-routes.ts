import { readFile } from "node:fs/promises";
import { extname } from "node:path";
import type { FastifyReply, FastifyRequest } from "fastify";
import { SababuError } from "../../domain/sababu-error.js";
import type { Api } from "../api.js";

// The same folder from src/ and from dist/.
const BUILT = new URL("../../../dist/console/", import.meta.url);

/** Only a name of this form is looked for on disk, so no path can lead out of the folder. */
const FILE_NAME = /^(?:assets\/)?[\w-]+\.(?:js|css|svg|woff2|txt)$/;

const MEDIA_TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".txt": "text/plain; charset=utf-8",
  ".svg": "image/svg+xml",
  ".woff2": "font/woff2",
};

const PROTECTIONS = {
  "content-security-policy": [
    "default-src 'none'",
    ...["script", "style", "img", "font", "connect"].map((kind) => `${kind}-src 'self'`),
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
  ].join("; "),
  "referrer-policy": "no-referrer",
  "cross-origin-resource-policy": "same-origin",
};

const ENCODINGS = [
  { encoding: "br", ending: ".br" },
  { encoding: "gzip", ending: ".gz" },
];

export function acceptsEncoding(request: FastifyRequest, encoding: string): boolean {
  return String(request.headers["accept-encoding"] ?? "")
    .split(",")
    .some((offer) => offer.split(";")[0]?.trim() === encoding && !/q=0(?:\.0*)?\s*$/.test(offer));
}

async function sendBuilt(name: string, reply: FastifyReply): Promise<FastifyReply> {
  const offered = ENCODINGS.filter(({ encoding }) => acceptsEncoding(reply.request, encoding));
  for (const { encoding, ending } of [...offered, { encoding: null, ending: "" }]) {
    const bytes = await readFile(new URL(name + ending, BUILT)).catch(() => null);
    if (bytes === null) continue;
    if (encoding) reply.header("content-encoding", encoding);
    // An asset's name holds the hash of its content.
    const caching = name.startsWith("assets/") ? "public, max-age=31536000, immutable" : "no-cache";
    reply.headers({ ...PROTECTIONS, "cache-control": caching, vary: "accept-encoding" });
    return reply.type(MEDIA_TYPES[extname(name)] ?? "application/octet-stream").send(bytes);
  }
  if (name === "index.html") {
    throw new SababuError("console_not_built", "The console is not built. Run `npm run build`.", {
      kind: "unavailable",
    });
  }
  throw new SababuError("route_not_found", "The console has no such file.", { kind: "not_found" });
}

export function staticRoutes(api: Api): void {
  const open = { config: { roles: "public" }, schema: { hide: true } } as const;
  for (const url of ["/", "/console"]) api.get(url, open, (_request, reply) => reply.redirect("/console/"));
  api.get("/console/*", open, (request, reply) => {
    const name = (request.params as { "*": string })["*"];
    // Any other address is a page, which the script draws.
    return sendBuilt(FILE_NAME.test(name) ? name : "index.html", reply);
  });
}
