import { setImmediate as nextTurn } from "node:timers/promises";
import type { Season } from "../../ports/season-store.js";
import { KnownPeople } from "./known-people.js";

export type Register = Pick<Season, "farmers" | "regions" | "registerVersion">;

// A register of this size is read again in about a tenth of a second.
const LARGEST_AWAITED = 20_000;
const FARMERS_A_TURN = 2000;

/**
 * Keeps the register in memory, and reads it again once any process has changed it. A large one is read in the
 * background; until it is in, a newcomer is protected like any stranger, by the word lists and the patterns.
 */
export function registerIndex(register: Register, closing: AbortSignal): () => Promise<KnownPeople> {
  let current: { people: KnownPeople; version: string; size: number } | null = null;
  let reading: Promise<KnownPeople> | null = null;

  async function read(version: string): Promise<KnownPeople> {
    const people = new KnownPeople();
    let size = 0;
    for (const { region_id, name } of await register.regions()) people.addPlace(`${region_id} ${name ?? ""}`);
    for await (const farmer of register.farmers()) {
      people.addFarmer(farmer);
      if (++size % FARMERS_A_TURN === 0) await nextTurn(undefined, { signal: closing });
    }
    current = { people, version, size };
    return people;
  }

  return async () => {
    const version = await register.registerVersion();
    // Twice, since a reading that was already under way may have begun before the change.
    for (let round = 0; round < 2 && current?.version !== version; round++) {
      reading ??= read(version).finally(() => {
        reading = null;
      });
      if (current !== null && current.size > LARGEST_AWAITED) {
        // If it fails, the next request starts it again.
        reading.catch(() => undefined);
        break;
      }
      await reading;
    }
    return current?.people ?? new KnownPeople();
  };
}
