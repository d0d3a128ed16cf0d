import type { MessagePort } from "node:worker_threads";
import type { DistrictDone, DistrictJob, Elsewhere } from "../../diagnosis/archive/share-districts.js";
import { deliveriesBody, deliveriesFrom } from "../../store/delivery-body.js";

/** Deliveries cross as text, which spares sending each one's field names. */
type Sent = { job: DistrictJob; deliveries: string };

/** Answers each job in turn. One that fails is left to the sender, which will meet the fault itself and report it. */
export function serveDistricts(port: MessagePort, weigh: (job: DistrictJob) => DistrictDone): void {
  port.on("message", ({ job, deliveries }: Sent) => {
    try {
      job.district.deliveries = deliveriesFrom(deliveries);
      const done = weigh(job);
      port.postMessage(done, [done.after.numbers.buffer]);
    } catch {
      port.postMessage(null);
    }
  });
}

/** Once the other end is closed, as it is when its thread ends, every job comes back undone. */
export function sendDistricts(port: MessagePort): Elsewhere {
  const waiting: ((done: DistrictDone | null) => void)[] = [];
  let closed = false;
  port.on("message", (done: DistrictDone | null) => waiting.shift()?.(done));
  port.once("close", () => {
    closed = true;
    for (const answer of waiting.splice(0)) answer(null);
  });
  // The thread itself keeps the process alive, and may never start.
  port.unref();
  return async ({ district, before }) => {
    if (closed) return null;
    const job = { district: { ...district, deliveries: [] }, before };
    port.postMessage({ job, deliveries: deliveriesBody(district.deliveries) } satisfies Sent, [before.numbers.buffer]);
    return new Promise((answer) => waiting.push(answer));
  };
}
