import { availableParallelism } from "node:os";
import { MessageChannel, type MessagePort, Worker } from "node:worker_threads";
import type { Config } from "../../config/config-schema.js";
import type { WorkOptions } from "../../config/work.js";
import type { Elsewhere } from "../../diagnosis/archive/share-districts.js";
import type { PassCounts } from "../../diagnosis/queue/diagnose-due.js";
import { messageOf } from "../../domain/sababu-error.js";
import { systemClock } from "../../ports/clock.js";
import type { Ledger } from "../../ports/ledger.js";
import type { Environment, Foundation } from "../foundation.js";
import { sendDistricts } from "./district-port.js";
import { summariseHalf } from "./summarise-half.js";

export type SecondThreadData = {
  dataDir: string;
  env: Environment;
  config: Config;
  publish: boolean | undefined;
  districts: MessagePort;
};

const NOTHING: PassCounts = { diagnosed: 0, revised: 0, withdrawn: 0 };

const DAYS_WORTH_A_THREAD = 30;

/** A thread takes some seconds to start and warm up, so farmers with only a few new days count in proportion. */
async function farmersWaiting(ledger: Ledger): Promise<number> {
  const [farmers, { length: days }] = await Promise.all([ledger.count("all"), ledger.staleDays()]);
  return days === 0 ? farmers : Math.ceil(farmers * Math.min(1, days / DAYS_WORTH_A_THREAD));
}

/**
 * Runs a pass with a second thread beside it, when there is enough to do. The thread opens the store like any other
 * process, and leases share the farmers out. If it fails, this pass does its share, and meets the same fault if real.
 */
export async function passOnTwoThreads(
  foundation: Pick<Foundation, "clock" | "config" | "dataDir" | "env" | "store">,
  options: WorkOptions,
  { prepare, pass }: { prepare(elsewhere: Elsewhere): Promise<void>; pass(): Promise<PassCounts> },
): Promise<PassCounts> {
  const { config, dataDir, env, clock, store } = foundation;
  const from = config.engine.second_thread_from_farmers;
  const possible = from !== null && clock === systemClock && availableParallelism() > 1;
  if (!possible || (await farmersWaiting(store.ledger)) < from) return pass();

  const { port1, port2: districts } = new MessageChannel();
  const elsewhere = sendDistricts(port1);
  const thread = new Worker(new URL("./second-thread.js", import.meta.url), {
    workerData: {
      dataDir,
      env: { ...env },
      config: { ...config },
      publish: options.publish,
      districts,
    } satisfies SecondThreadData,
    transferList: [districts],
    execArgv: [],
    // Without a ceiling the heap is left to grow far past what is in use.
    resourceLimits: { maxOldGenerationSizeMb: 256, maxYoungGenerationSizeMb: 48 },
  });
  let second = NOTHING;
  let stopped = false;
  thread.on("message", (message: PassCounts | "summarised") => {
    if (message !== "summarised") second = message;
  });
  thread.on("error", (error) => {
    if (!stopped) options.progress?.warn(`The second thread failed, so one thread did the rest: ${messageOf(error)}`);
  });
  const ended = new Promise((resolve) => thread.once("exit", resolve));
  const summarised = Promise.race([ended, new Promise((resolve) => thread.once("message", resolve))]);
  const own = await summariseHalf(foundation, "even", options)
    .then(() => summarised)
    // Each day's layers rest on the day before, so this thread goes through the days and shares out their districts.
    .then(() => prepare(elsewhere))
    .then(() => thread.postMessage("go"))
    .then(pass)
    .catch(async (error: unknown) => {
      stopped = true;
      thread.postMessage("stop");
      await ended;
      throw error;
    });
  await ended;
  return {
    diagnosed: own.diagnosed + second.diagnosed,
    revised: own.revised + second.revised,
    withdrawn: own.withdrawn + second.withdrawn,
  };
}
