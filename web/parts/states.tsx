import type { ReactElement, ReactNode } from "react";
import type { Action } from "../data/use-action.js";
import type { Resource } from "../data/use-resource.js";
import { Button } from "./controls.js";
import { Icon, type IconName } from "./icon.js";

export type Tone = "good" | "warn" | "bad" | "plain";

const TONE_ICONS: Record<Tone, IconName> = { good: "tick", warn: "alert", bad: "alert", plain: "info" };

export function Notice({ tone = "plain", children }: { tone?: Tone; children: ReactNode }): ReactElement {
  return (
    <div className={`notice ${tone}`} role={tone === "bad" ? "alert" : "status"}>
      <Icon name={TONE_ICONS[tone]} />
      <div>{children}</div>
    </div>
  );
}

export function Badge({ tone = "plain", children }: { tone?: Tone; children: ReactNode }): ReactElement {
  return (
    <span className={`badge ${tone}`}>
      {tone !== "plain" && <Icon name={TONE_ICONS[tone]} />}
      {children}
    </span>
  );
}

export function Failure({ of }: { of: Action }): ReactNode {
  return of.error && <Notice tone="bad">{of.error}</Notice>;
}

type EmptyProps = { icon: IconName; title: string; actions?: ReactNode; children?: ReactNode };

export function Empty({ icon, title, actions, children }: EmptyProps): ReactElement {
  return (
    <div className="empty">
      <Icon name={icon} />
      <h2>{title}</h2>
      {children && <p className="soft">{children}</p>}
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}

const REFUSALS: Record<number, string> = { 403: "This is not open to your role", 404: "This could not be found" };

/** Shows a resource once it is here, and otherwise that it is on its way or why it is not. */
export function Loaded<T>({ from, children }: { from: Resource<T>; children(data: T): ReactNode }): ReactElement {
  if (from.error) {
    const refusal = REFUSALS[from.error.status];
    const retry = !refusal && <Button onClick={from.reload}>Try again</Button>;
    return (
      <div className="card" role="alert">
        <Empty icon="alert" title={refusal ?? "This did not load"} actions={retry}>
          {from.error.message}
        </Empty>
      </div>
    );
  }
  if (from.data === undefined) {
    return (
      <div className="stack" role="status" aria-busy="true">
        <span className="spoken">Loading</span>
        <div className="skeleton" />
        <div className="skeleton tall">
          <p className="slow">Still loading. The connection may be slow.</p>
        </div>
      </div>
    );
  }
  return (
    <div className={from.loading ? "stack refreshing" : "stack"} aria-busy={from.loading}>
      {children(from.data)}
    </div>
  );
}
