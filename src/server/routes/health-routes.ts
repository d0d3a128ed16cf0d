import { z } from "zod";
import type { Sababu } from "../../app/open-sababu.js";
import { SababuError } from "../../domain/sababu-error.js";
import type { Api } from "../api.js";
import { READERS } from "../schemas.js";

export function healthRoutes(api: Api, { store }: Sababu): void {
  api.get(
    "/health",
    {
      config: { roles: "public" },
      schema: {
        summary: "Whether the service is ready, store included; with probe=live, only whether the process answers",
        querystring: z.object({ probe: z.enum(["ready", "live"]).default("ready") }),
        response: { 200: z.object({ status: z.literal("ok") }) },
      },
    },
    async ({ query }) => {
      try {
        if (query.probe === "ready") await store.ping();
      } catch (cause) {
        // Anyone may ask, so the store's own words, which name its address, stay out of it.
        throw new SababuError("not_ready", "The store cannot be reached.", { kind: "unavailable", cause });
      }
      return { status: "ok" } as const;
    },
  );

  api.get(
    "/metrics",
    { config: { roles: READERS, unconfined: true }, schema: { summary: "Metrics, in Prometheus's text format" } },
    async (_request, reply) => reply.type(api.metrics.registry.contentType).send(await api.metrics.scrape()),
  );
}
