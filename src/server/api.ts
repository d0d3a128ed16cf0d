import type { IncomingMessage, ServerResponse } from "node:http";
import type { FastifyBaseLogger, FastifyInstance, RawServerDefault } from "fastify";
import type { ZodTypeProvider } from "fastify-type-provider-zod";
import type { Caller, Role } from "../domain/caller.js";

declare module "fastify" {
  interface FastifyContextConfig {
    /** Who may call the route besides `admin`. Every route states it, or the server refuses to start. */
    roles?: readonly Role[] | "public";
  }
  interface FastifyRequest {
    /** Set before the handler of any route that is not public. */
    caller: Caller;
  }
}

export type Api = FastifyInstance<
  RawServerDefault,
  IncomingMessage,
  ServerResponse,
  FastifyBaseLogger,
  ZodTypeProvider
>;
