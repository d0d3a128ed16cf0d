import { parentPort, Worker } from "node:worker_threads";
import { messageOf } from "../domain/sababu-error.js";

type Reply<Result> = { result: Result } | { failure: string };
type Task<Job, Result> = { job: Job; resolve(result: Result): void; reject(error: unknown): void };

// A worker holds a few hundred megabytes, which an idle service should give back.
const IDLE_MS = 300_000;

/** The worker's side of a pool. */
export function answerJobs<Job, Result>(work: (job: Job) => Promise<Result> | Result): void {
  parentPort?.on("message", async (job: Job) => {
    try {
      parentPort?.postMessage({ result: await work(job) } satisfies Reply<Result>);
    } catch (error) {
      parentPort?.postMessage({ failure: messageOf(error) } satisfies Reply<Result>);
    }
  });
}

/** Runs jobs off the event loop, in order. Threads start as they are needed, and idle ones keep no process alive. */
export class WorkerPool<Job, Result> {
  private readonly waiting: Task<Job, Result>[] = [];
  private readonly busy = new Map<Worker, Task<Job, Result>>();
  private readonly idle = new Map<Worker, NodeJS.Timeout>();
  private closed = false;

  /** `script` is a path inside this folder. */
  constructor(
    private readonly script: string,
    private readonly size: () => number,
  ) {}

  run(job: Job): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.closed) throw new Error("Sababu is closed");
      this.waiting.push({ job, resolve, reject });
      this.dispatch();
    });
  }

  async close(): Promise<void> {
    this.closed = true;
    for (const task of this.waiting.splice(0)) task.reject(new Error("Sababu is closed"));
    await Promise.all([...this.busy.keys(), ...this.idle.keys()].map((worker) => worker.terminate()));
  }

  private dispatch(): void {
    const task = this.busy.size < this.size() ? this.waiting.shift() : undefined;
    if (!task) return;
    const [worker = this.start()] = this.idle.keys();
    this.release(worker);
    this.busy.set(worker, task);
    worker.ref();
    worker.postMessage(task.job);
  }

  private release(worker: Worker): Task<Job, Result> | undefined {
    const task = this.busy.get(worker);
    clearTimeout(this.idle.get(worker));
    this.idle.delete(worker);
    this.busy.delete(worker);
    return task;
  }

  private start(): Worker {
    // A thread cannot load TypeScript, so the built script is used even when this file runs from source.
    const worker = new Worker(new URL(`../../dist/photos/${this.script}`, import.meta.url), { execArgv: [] });
    const lose = (error: unknown): void => {
      this.release(worker)?.reject(error);
      this.dispatch();
    };
    const retire = (): void => {
      this.release(worker);
      void worker.terminate();
    };
    worker.on("error", lose).on("exit", () => lose(new Error("the thread was stopped")));
    return worker.on("message", (reply: Reply<Result>) => {
      const task = this.release(worker);
      if (!this.closed) {
        this.idle.set(worker, setTimeout(retire, IDLE_MS).unref());
        worker.unref();
      }
      if ("result" in reply) task?.resolve(reply.result);
      else task?.reject(new Error(reply.failure));
      this.dispatch();
    });
  }
}
