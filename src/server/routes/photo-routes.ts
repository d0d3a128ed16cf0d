import { readFile } from "node:fs/promises";
import type { FastifyRequest } from "fastify";
import { z } from "zod";
import { factoryFor } from "../../access/confinement.js";
import { addPhoto, removePhoto } from "../../app/delivery-photos.js";
import type { Sababu } from "../../app/open-sababu.js";
import type { Role } from "../../domain/caller.js";
import { DEFAULT_FACTORY } from "../../domain/delivery.js";
import { SababuError } from "../../domain/sababu-error.js";
import { photoIdIn, referenceTo } from "../../photos/album.js";
import type { Api } from "../api.js";
import { fileResponse } from "../file-response.js";
import { id, pageOf, pageQuery } from "../schemas.js";
import { uploadQuery, withUpload } from "../upload.js";
import {
  matcherReportSchema,
  matcherStatusSchema,
  photoFindingSchema,
  photoVerdictSchema,
  referenceSchema,
} from "./photo-schemas.js";

const VIEWERS: readonly Role[] = ["agronomist", "manager"];
const uploading = { roles: [...VIEWERS, "service"], upload: true } as const;
// The references serve every factory, so a key confined to one may not change them.
const curating = { roles: ["agronomist"], unconfined: true } as const;

const photoParams = z.object({ photo_id: z.string().regex(/^[0-9a-f]{32}$/, "must be 32 hexadecimal digits") });
const photoQuery = z.object({ name: uploadQuery.shape.name.default("photo"), factory_id: id.optional() });
const kept = z.object({ photo_id: z.string(), reference: z.string().describe("For a delivery's photos") });
const noContent = { 204: z.undefined() };

function storedPhotoRoutes(
  api: Api,
  { photos, engine, store, config }: Pick<Sababu, "photos" | "engine" | "store" | "config">,
): void {
  const parts = { photos, engine, config, season: store.season };
  const bodyOf = (request: FastifyRequest): Promise<Uint8Array> =>
    withUpload(request, ({ path }) => readFile(path), config.photos.max_megabytes * 2 ** 20);
  const keptAs = (reference: string): z.infer<typeof kept> => ({ photo_id: photoIdIn(reference) ?? "", reference });

  api.post(
    "/v1/photos",
    {
      config: uploading,
      schema: { summary: "Store a photo, sent as the body", querystring: photoQuery, response: { 201: kept } },
    },
    async (request, reply) => {
      const factory_id = factoryFor(request.caller, request.query.factory_id);
      return reply.code(201).send(keptAs(await photos.keep(await bodyOf(request), factory_id)));
    },
  );

  api.post(
    "/v1/deliveries/:delivery_id/photos",
    {
      config: uploading,
      schema: {
        summary: "Attach a photo, sent as the body, to a delivery",
        params: z.object({ delivery_id: id }),
        querystring: photoQuery,
        response: { 201: kept },
      },
    },
    async (request, reply) => {
      const { delivery_id } = request.params;
      const factory_id = factoryFor(request.caller, request.query.factory_id) ?? DEFAULT_FACTORY;
      return reply.code(201).send(keptAs(await addPhoto(parts, { factory_id, delivery_id }, () => bodyOf(request))));
    },
  );

  api.delete(
    "/v1/deliveries/:delivery_id/photos/:photo_id",
    {
      config: { roles: VIEWERS },
      schema: {
        summary: "Take a photo off a delivery",
        params: photoParams.extend({ delivery_id: id }),
        querystring: photoQuery.pick({ factory_id: true }),
        response: noContent,
      },
    },
    async ({ params: { delivery_id, photo_id }, query, caller }, reply) => {
      const factory_id = factoryFor(caller, query.factory_id) ?? DEFAULT_FACTORY;
      await removePhoto(parts, { factory_id, delivery_id }, photo_id);
      return reply.code(204).send();
    },
  );

  api.post(
    "/v1/photo-matcher/try",
    {
      config: { roles: VIEWERS, upload: true },
      schema: {
        summary: "What the matcher makes of a photo, sent as the body. Nothing is kept",
        querystring: photoQuery.pick({ name: true }),
        response: { 200: photoVerdictSchema },
      },
    },
    async (request) => {
      factoryFor(request.caller);
      return photos.tryOut(await bodyOf(request));
    },
  );

  api.get(
    "/v1/photos/:photo_id",
    {
      config: { roles: VIEWERS },
      schema: {
        summary: "A stored photo, as JPEG",
        params: photoParams,
        querystring: z.object({ size: z.enum(["full", "thumbnail"]).default("full") }),
        response: { 200: fileResponse("image/jpeg") },
      },
    },
    async ({ params, query, caller }, reply) => {
      const jpeg = await photos.picture(params.photo_id, query.size, factoryFor(caller));
      return reply.type("image/jpeg").send(Buffer.from(jpeg));
    },
  );

  api.get(
    "/v1/photos/:photo_id/finding",
    {
      config: { roles: VIEWERS },
      schema: {
        summary: "What the matcher makes of a stored photo",
        params: photoParams,
        response: { 200: photoFindingSchema },
      },
    },
    async ({ params, caller }) => {
      await photos.picture(params.photo_id, "full", factoryFor(caller));
      const [found] = await photos.examine([referenceTo(params.photo_id)]);
      return found;
    },
  );
}

function referenceRoutes(api: Api, { photos }: Pick<Sababu, "photos">): void {
  api.get(
    "/v1/photo-references",
    {
      config: { roles: VIEWERS },
      schema: {
        summary: "The reference photos",
        querystring: z.object({ label: id.optional(), ...pageQuery }),
        response: { 200: pageOf(referenceSchema) },
      },
    },
    async ({ query: { label, limit, cursor }, caller }) => {
      factoryFor(caller);
      const found = await photos.listReferences({ label, after: cursor, limit: limit + 1 });
      const items = found.slice(0, limit);
      return { items, next_cursor: found.length > limit ? (items.at(-1)?.photo_id ?? null) : null };
    },
  );

  api.put(
    "/v1/photo-references/:photo_id",
    {
      config: curating,
      schema: {
        summary: "Make a stored photo a reference, or change its label",
        params: photoParams,
        body: z.strictObject({
          label: id,
          name: id.optional(),
          anyway: z.boolean().optional().describe("Even if it is unlike all the others"),
        }),
        response: { 200: referenceSchema },
      },
    },
    ({ params, body, caller }) => photos.confirm(params.photo_id, { ...body, by: caller.name }),
  );

  api.delete(
    "/v1/photo-references/:photo_id",
    {
      config: curating,
      schema: { summary: "Stop using a photo as a reference", params: photoParams, response: noContent },
    },
    async ({ params: { photo_id } }, reply) => {
      if ((await photos.removeReferences([photo_id])) === 0)
        throw new SababuError("reference_not_found", `The photo ${photo_id} is no reference.`, { kind: "not_found" });
      return reply.code(204).send();
    },
  );

  api.get(
    "/v1/photo-matcher",
    {
      config: { roles: VIEWERS },
      schema: {
        summary: "The labels learnt, and how well they are told apart",
        response: { 200: matcherStatusSchema },
      },
    },
    ({ caller }) => {
      factoryFor(caller);
      return photos.status();
    },
  );

  api.post(
    "/v1/photo-matcher/learn",
    {
      config: curating,
      schema: { summary: "Fit the matcher now, and cross-validate it", response: { 200: matcherReportSchema } },
    },
    () => photos.relearn(),
  );
}

export function photoRoutes(api: Api, sababu: Pick<Sababu, "config" | "engine" | "photos" | "store">): void {
  storedPhotoRoutes(api, sababu);
  referenceRoutes(api, sababu);
}
