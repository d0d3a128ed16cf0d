import { setImmediate as nextTurn } from "node:timers/promises";
import type { WorkOptions } from "../../config/work.js";
import { turnTaker } from "../../domain/turn-taker.js";
import { FactoryState } from "../layers/factory-state.js";
import type { LayeredModel } from "../layers/layered-model.js";
import { atOnce, inTurns, type Steps } from "../layers/steps.js";
import { type District, weighDistrict } from "../layers/weigh-district.js";
import { type DistrictBytes, districtBytes } from "./day-bytes.js";
import { type PackedArrays, packArrays, unpackArrays } from "./state-bytes.js";

export type DistrictResult = { bytes: DistrictBytes; learnt: Float64Array };

/** A district with a copy of its units' state, and the same once it is weighed. */
export type DistrictJob = { district: District; before: PackedArrays };
export type DistrictDone = DistrictResult & { after: PackedArrays };

/** Has another thread do `weighCopy`. Null if it could not. */
export type Elsewhere = (job: DistrictJob) => Promise<DistrictDone | null>;

export type LayerOptions = WorkOptions & { elsewhere?: Elsewhere };

// The other thread has its next district in hand while this one is busy.
const SENT_AT_ONCE = 3;

function* weigh(state: FactoryState, district: District): Steps<DistrictResult> {
  const weighed = yield* weighDistrict(state, district);
  return { bytes: districtBytes(weighed), learnt: weighed.learnt };
}

export function weighCopy(model: LayeredModel, { district, before }: DistrictJob): DistrictDone {
  const arrays = unpackArrays(before);
  return { ...atOnce(weigh(new FactoryState(model, arrays), district)), after: packArrays(arrays) };
}

/** Weighs a day's districts, sharing them with another thread if there is one. The result is the same to the last bit. */
export async function weighDistricts(
  state: FactoryState,
  districts: District[],
  { elsewhere, signal }: LayerOptions,
): Promise<DistrictResult[]> {
  const results: DistrictResult[] = [];
  const takeTurn = turnTaker(signal);
  let next = 0;
  async function lane(weighNext: (district: District) => Promise<DistrictResult>, leaving: number): Promise<void> {
    while (next + leaving < districts.length) {
      const index = next++;
      results[index] = await weighNext(districts[index] as District);
    }
  }

  async function here(district: District): Promise<DistrictResult> {
    if (elsewhere) await nextTurn();
    return inTurns(weigh(state, district), takeTurn);
  }
  async function there(district: District): Promise<DistrictResult> {
    const done = await elsewhere?.({ district, before: packArrays(state.arraysFor(district.deliveries)) });
    if (!done) return here(district);
    state.adopt(unpackArrays(done.after));
    return done;
  }

  // A lane that would wait behind others leaves the last few districts to whoever is free first.
  const leaving = Array.from({ length: elsewhere ? SENT_AT_ONCE : 0 }, (_, ahead) => 2 * ahead);
  await Promise.all([lane(here, 0), ...leaving.map((last) => lane(there, last))]);
  for (const { learnt } of results) state.tally.takeIn(learnt);
  return results;
}
