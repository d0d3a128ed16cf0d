import type { GatewaySettings } from "../../config/gateway-settings.js";
import type { Clock } from "../../ports/clock.js";
import type { ModelFailure } from "../providers/model-failure.js";

/** Rests a model that keeps failing, so that each request need not wait for it to fail again. */
export class Breaker {
  private failures = 0;
  private restsUntil = 0;
  private reason = "";

  constructor(
    private readonly settings: () => GatewaySettings,
    private readonly clock: Clock,
  ) {}

  /** Why the model may not be called, or null. After a rest, one call goes through while the others still wait. */
  refusal(): string | null {
    if (this.restsUntil === 0) return null;
    if (this.clock.now().getTime() < this.restsUntil) return `it is being rested after a failure: ${this.reason}`;
    this.rest();
    return null;
  }

  answered(): void {
    this.failures = 0;
    this.restsUntil = 0;
  }

  failed({ kind, message }: ModelFailure): void {
    if (kind === "skipped") return;
    if (kind === "reply" || kind === "request") {
      this.answered();
      return;
    }
    this.reason = message;
    if (kind === "lasting" || ++this.failures >= this.settings().breaker_failures) this.rest();
  }

  private rest(): void {
    this.restsUntil = this.clock.now().getTime() + this.settings().breaker_rest_seconds * 1000;
  }
}
