import type { Catalogue } from "../../catalogue/condition.js";
import type { Config } from "../../config/config-schema.js";
import type { Gateway } from "../../ports/gateway.js";
import type { PhotoReader } from "../../ports/photo-reader.js";
import type { ModelReasoner } from "../model-reasoner.js";

export type ModelReasonerParts = {
  config: Config;
  gateway: Gateway;
  photos: Pick<PhotoReader, "forModel">;
  catalogue: () => Catalogue;
};

export function createModelReasoner({ gateway }: ModelReasonerParts): ModelReasoner {
  return {
    wants: () => gateway.hasModel("fast"),
    triage: async (_subject, value) => ({ value, degraded: null }),
    analyse: async (_subject, _analyzer, value) => ({ value, degraded: null }),
  };
}
