import { shown } from "../formats/raw-row.js";
import type { Row } from "../table/row.js";
import { FingerprintTable, fingerprint } from "./fingerprint-table.js";

const PAIRS = Array.from({ length: 36 ** 2 }, (_, number) => number.toString(36).padStart(2, "0"));

/** Seven digits. `toString(36)` is several times slower on numbers this large. */
function base36(number: number): string {
  const pair = (unit: number): string => PAIRS[Math.floor(number / unit) % PAIRS.length] ?? "";
  return (number < 36 ** 6 ? "0" : "1") + pair(36 ** 4) + pair(36 ** 2) + pair(1);
}

/** Gives each row of one file its id, and stops one ticket number from overwriting another delivery. */
export class DeliveryIds {
  /** Rows that gave an id again, for the same farmer and day. */
  repeats = 0;
  private readonly equals = new FingerprintTable();
  private readonly holders = new FingerprintTable();
  private lastRow: Row | undefined;
  private lastId = "";

  /** `deliveredAt` is local. A row keeps its id when it is read again, and uses up its turn even if it is refused. */
  derive(row: Row, factory: string, farmer: string, deliveredAt: string, batch: string | null): string {
    if (row === this.lastRow) return this.lastId;
    // Without the offset, the id survives learning the region's zone later.
    const [high, low] = fingerprint(`${factory}\n${farmer}\n${deliveredAt.slice(0, 19)}\n${batch ?? ""}`);
    const turn = this.equals.get(high, low) + 1;
    this.equals.set(high, low, turn);
    const day = deliveredAt.slice(0, 4) + deliveredAt.slice(5, 7) + deliveredAt.slice(8, 10);
    this.lastRow = row;
    this.lastId = `${day}-${base36(high)}${base36(low)}-${turn}`;
    return this.lastId;
  }

  claim(row: Row, id: string, factory: string, farmer: string, deliveredAt: string): void {
    const [high, low] = fingerprint(`${factory}\n${id}`);
    const holder = fingerprint(`${farmer}\n${deliveredAt.slice(0, 10)}`)[0] || 1;
    const earlier = this.holders.get(high, low);
    if (earlier === 0) this.holders.set(high, low, holder);
    else if (earlier === holder) this.repeats++;
    else {
      const fix = "If these numbers are reused, leave the column unread with --column delivery_id=";
      row.refuse("delivery_id", `an earlier row gives the id ${shown(id)} to another farmer or day. ${fix}`);
    }
  }
}
