import { type ReactElement, useState } from "react";
import { encode } from "uqr";
import type { SignInLink } from "../../../src/server/console/sign-in-routes.js";
import { counted } from "../../data/format.js";
import { Button } from "../../parts/controls.js";
import { Card } from "../../parts/layout.js";
import { Notice } from "../../parts/states.js";

export type Issued = { name: string; token: string | null; link: SignInLink | null };

const THIS_COMPUTER = /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/;

function Secret({ label, text }: { label: string; text: string }): ReactElement {
  const [copied, setCopied] = useState(false);
  return (
    <div className="stack tight">
      <div className="row apart">
        <h3>{label}</h3>
        {isSecureContext && (
          <Button look="quiet" onClick={() => navigator.clipboard.writeText(text).then(() => setCopied(true))}>
            {copied ? "Copied" : "Copy"}
          </Button>
        )}
      </div>
      <code className="secret">{text}</code>
    </div>
  );
}

function QrCode({ text }: { text: string }): ReactElement {
  const { size, data } = encode(text, { border: 4 });
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <figure className="qr">
      <svg role="img" aria-label="The sign-in link as a QR code" viewBox={`0 0 ${size} ${size}`}>
        <path d={squares.join("")} />
      </svg>
      <figcaption className="soft small">Or scan it with their phone’s camera.</figcaption>
    </figure>
  );
}

export function HandOver({ issued: { name, token, link }, onDone }: { issued: Issued; onDone(): void }): ReactElement {
  const isLocal = THIS_COMPUTER.test(location.hostname);
  return (
    <Card
      title={`For ${name}`}
      note="Shown only this once. Send it to that person alone."
      actions={
        <Button autoFocus onClick={onDone}>
          Done
        </Button>
      }
    >
      {link && (
        <Secret
          label={`Sign-in link: works once, within ${counted(link.valid_hours, "hour")}`}
          text={location.origin + link.path}
        />
      )}
      {link && isLocal && (
        <Notice>
          This link works only on this computer. For a phone, open Sababu at its address on your network and make the
          link there. Whoever looks after Sababu knows that address.
        </Notice>
      )}
      {link && !isLocal && <QrCode text={location.origin + link.path} />}
      {token && <Secret label="Key: works until it is revoked" text={token} />}
    </Card>
  );
}
