import { setMaxListeners } from "node:events";

export type KeptLease = {
  /** Fires with the pass's own signal, or once the lease may have run out. */
  signal: AbortSignal;
  end(): void;
};

export type LeaseTerms = {
  leaseMs: number;
  /** When the claim was asked for, by `performance.now()`. */
  since: number;
  renew(): Promise<void>;
  /** Whether to stop work once a whole lease has passed with no renewal, as after a pause or with the store away. */
  givesUp: boolean;
  signal: AbortSignal;
};

/**
 * Renews a lease while its work goes on. The store's fence refuses a late result anyway. Giving up spares a model
 * from being asked what the next holder has asked already.
 */
export function keepLease({ leaseMs, since, renew, givesUp, signal: pass }: LeaseTerms): KeptLease {
  const held = new AbortController();
  setMaxListeners(0, held.signal);
  const passOn = (): void => held.abort(pass.reason);
  if (pass.aborted) passOn();
  pass.addEventListener("abort", passOn);

  let ended = false;
  let expiry: NodeJS.Timeout | undefined;
  function runsFrom(start: number): void {
    clearTimeout(expiry);
    if (ended || !givesUp) return;
    expiry = setTimeout(() => held.abort(new Error("the lease ran out")), start + leaseMs - performance.now());
  }
  runsFrom(since);

  const renewal = setInterval(() => {
    const asked = performance.now();
    renew().then(
      () => runsFrom(asked),
      () => {},
    );
  }, leaseMs / 3);

  return {
    signal: held.signal,
    end() {
      ended = true;
      clearTimeout(expiry);
      clearInterval(renewal);
      pass.removeEventListener("abort", passOn);
    },
  };
}
