import { z } from "zod";
import type { Sababu } from "../../app/open-sababu.js";
import { decisionSchema, taskEditsSchema } from "../../compliance/decisions.js";
import { siteOf } from "../../compliance/site-of.js";
import { suggestRequestSchema } from "../../compliance/suggest-request.js";
import { DECISIONS, LOT_TASKS, OUTCOMES } from "../../compliance/suggestion.js";
import { limitSchema, policySchema } from "../../config/compliance-settings.js";
import { readingChoicesSchema } from "../../config/intake-settings.js";
import type { Api } from "../api.js";
import { uploadQuery, withUpload } from "../upload.js";

const acting = { roles: ["manager", "agronomist", "service"] } as const;
const reading = { roles: [...acting.roles, "auditor"] } as const;
const managing = { roles: ["manager"] } as const;

const word = z.string().min(1).max(200).optional();
const params = z.object({ id: z.string() });
const ofLot = z.object({ lot: word, limit: z.coerce.number().int().min(1).max(1000).optional(), cursor: word });
const task = z.enum(LOT_TASKS).optional();

function standardRoutes(api: Api, { lots: { standards } }: Sababu): void {
  api.get("/v1/policies", { config: reading, schema: { summary: "List season policies" } }, async (request) => {
    const site = siteOf(request.caller);
    const { policies } = await standards.rulebook();
    return { items: policies.filter((each) => !site || !each.site || each.site === site), next_cursor: null };
  });
  api.get("/v1/limits", { config: reading, schema: { summary: "List limits by crop and market" } }, async () => ({
    items: (await standards.rulebook()).limits,
    next_cursor: null,
  }));
  api.put("/v1/policies", { config: managing, schema: { summary: "Save a policy", body: policySchema } }, (request) =>
    standards.savePolicy(request.body, request.caller),
  );
  api.put("/v1/limits", { config: managing, schema: { summary: "Save a limit", body: limitSchema } }, (request) =>
    standards.saveLimit(request.body, request.caller),
  );
  for (const list of ["policies", "limits"] as const) {
    const schema = { summary: `Remove one of the saved ${list}`, params };
    api.delete(`/v1/${list}/:id`, { config: managing, schema }, async (request, reply) => {
      await standards.remove(list, request.params.id, request.caller);
      return reply.code(204).send();
    });
  }
}

export function lotRoutes(api: Api, sababu: Sababu): void {
  const { lots, config } = sababu;

  api.post(
    "/suggest",
    {
      // The gateway refuses a context that is nested too deep, and logs that it did.
      config: { ...acting, json_depth: Number.POSITIVE_INFINITY },
      bodyLimit: config.compliance.max_request_bytes,
      schema: { summary: "Say what a lot lacks, for a person to review", body: suggestRequestSchema },
    },
    (request) => lots.suggest(request.body, request.caller),
  );

  api.post(
    "/v1/lots/check",
    {
      config: { ...acting, upload: true },
      bodyLimit: config.compliance.max_upload_bytes,
      schema: {
        summary: "Check every lot in a spreadsheet",
        querystring: uploadQuery.extend({
          task,
          crop: word,
          season: word,
          market: word,
          intended_use: word,
          as_of: z.iso.date().optional(),
          date_order: readingChoicesSchema.shape.date_order,
          decimal_mark: readingChoicesSchema.shape.decimal_mark,
        }),
      },
    },
    (request) => {
      const { task, date_order, decimal_mark, ...defaults } = request.query;
      const max_lots = config.compliance.max_lots_per_upload;
      const options = { task, defaults, choices: { date_order, decimal_mark }, max_lots };
      return withUpload(request, ({ name, path }) => lots.checkSheets([{ name, path }], options, request.caller));
    },
  );

  api.get(
    "/v1/suggestions",
    {
      config: reading,
      schema: {
        summary: "List suggestions, the newest first",
        querystring: ofLot.extend({
          task,
          outcome: z.enum(OUTCOMES).optional(),
          status: z.enum(["pending", ...DECISIONS]).optional(),
        }),
      },
    },
    (request) => lots.suggestions(request.query, request.caller),
  );

  api.get("/v1/suggestions/:id", { config: reading, schema: { summary: "Read a suggestion", params } }, (request) =>
    lots.suggestion(request.params.id, request.caller),
  );

  api.post(
    "/v1/suggestions/:id/decision",
    { config: acting, schema: { summary: "Accept or dismiss a suggestion, once", params, body: decisionSchema } },
    (request) => lots.decide(request.params.id, request.body, request.caller),
  );

  api.post(
    "/v1/suggestions/:id/task",
    { config: acting, schema: { summary: "Create a task from the draft", params, body: taskEditsSchema.nullish() } },
    async (request, reply) =>
      reply.code(201).send(await lots.createTask(request.params.id, request.body ?? {}, request.caller)),
  );

  api.get("/v1/tasks", { config: reading, schema: { summary: "List tasks", querystring: ofLot } }, (request) =>
    lots.tasks(request.query, request.caller),
  );

  standardRoutes(api, sababu);
}
