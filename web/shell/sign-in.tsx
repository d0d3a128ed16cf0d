import type { ReactElement } from "react";
import { request } from "../data/request.js";
import { useAction } from "../data/use-action.js";
import { Button, Form, Input } from "../parts/controls.js";
import { Card, Page } from "../parts/layout.js";
import { Failure, Notice } from "../parts/states.js";
import { Wordmark } from "./wordmark.js";

export function SignIn({ reason, onSignedIn }: { reason: string | null; onSignedIn(): Promise<void> }): ReactElement {
  const action = useAction();
  const signIn = (key: string): void =>
    action.run(() => request("POST", "/v1/console/session", { key }).then(onSignedIn));
  return (
    <main className="door stack">
      <Wordmark />
      <Page title="Sign in" lead="Open the link that you were sent, or paste your key here.">
        {reason && !action.error && <Notice tone="warn">{reason}</Notice>}
        <Card>
          <Form onSubmit={(values) => signIn(values("key"))}>
            <Input
              label="Key"
              name="key"
              type="password"
              autoComplete="current-password"
              required
              hint="It starts with sab_. Whoever looks after Sababu for you can make one."
            />
            <Failure of={action} />
            <Button type="submit" look="primary" disabled={action.busy}>
              Sign in
            </Button>
          </Form>
        </Card>
      </Page>
    </main>
  );
}
