import type { OutsideSources } from "../ports/outside-sources.js";
import type { Foundation } from "./foundation.js";

export function wireSources(_foundation: Foundation, _parts: object): OutsideSources {
  return {
    configured: () => false,
    gather: async (deliveries) => ({ deliveries, farmer: null, region: null, weather: [], degraded: [] }),
  };
}
