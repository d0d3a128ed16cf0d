import type { Caller } from "../domain/caller.js";
import type { Delivery } from "../domain/delivery.js";
import type { Farmer } from "../domain/farmer.js";

/** Those who visit or ring a farmer. Programs and auditors work with grower numbers. */
export function seesPersonalData({ role }: Caller): boolean {
  return role === "admin" || role === "agronomist" || role === "manager";
}

export function farmerAsSeenBy<Shown extends Farmer>(caller: Caller, farmer: Shown): Shown {
  if (caller.role === "admin") return farmer;
  const hidden = seesPersonalData(caller) ? {} : { name: null, phone: null, latitude: null, longitude: null };
  return { ...farmer, national_id: null, ...hidden };
}

/** A clerk's note may hold a name or a phone number. */
export function deliveryAsSeenBy(caller: Caller, delivery: Delivery): Delivery {
  return seesPersonalData(caller) ? delivery : { ...delivery, notes: null };
}
