import type { Delivery } from "../../domain/delivery.js";
import { placeKey } from "../../domain/weather-day.js";
import { shown } from "../formats/raw-row.js";

const MOST_PLACES = 20_000;
const MOST_NAMED = 3;

/** Notices one place written in two ways, which would part its farmers from their neighbours. */
export class SpellingCheck {
  private readonly seen = new Set<string>();
  private readonly firstSpelling = new Map<string, string>();
  private readonly pairs: string[] = [];

  add({ region_id, collection_point_id }: Delivery): void {
    this.note("region", region_id);
    this.note("point", collection_point_id);
  }

  warnings(file: string): string[] {
    if (this.pairs.length === 0) return [];
    const more = this.pairs.length > MOST_NAMED ? `, and ${this.pairs.length - MOST_NAMED} more` : "";
    const pairs = this.pairs.slice(0, MOST_NAMED).join("; ") + more;
    return [`${file}: these count as different places: ${pairs}. If they are one, spell them alike and load it again.`];
  }

  private note(kind: string, place: string | null): void {
    if (place === null || this.seen.size >= MOST_PLACES || this.seen.has(kind + place)) return;
    this.seen.add(kind + place);
    // 1-12 and 11-2 are different places.
    const key = `${kind} ${placeKey(place.replace(/(?<=\d)\W(?=\d)/g, "x"))}`;
    const first = this.firstSpelling.get(key);
    if (first === undefined) this.firstSpelling.set(key, place);
    else this.pairs.push(`${shown(first)} and ${shown(place)}`);
  }
}
