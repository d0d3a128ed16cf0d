import type { Gateway } from "../ports/gateway.js";
import type { Foundation } from "./foundation.js";

export function wireGateway(_foundation: Foundation): Gateway {
  return { hasModel: () => false } as unknown as Gateway;
}
