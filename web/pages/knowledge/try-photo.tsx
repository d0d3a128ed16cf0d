import { type ReactElement, type ReactNode, useState } from "react";
import type { Verdict } from "../../../src/server/replies.js";
import { withoutCommands } from "../../data/for-people.js";
import { chance, words } from "../../data/format.js";
import { request } from "../../data/request.js";
import { shrinkPhoto } from "../../data/shrink-photo.js";
import { useAction } from "../../data/use-action.js";
import { DropZone } from "../../parts/drop-zone.js";
import { Card } from "../../parts/layout.js";
import { Photo } from "../../parts/photo.js";
import { Failure } from "../../parts/states.js";

/** What the matcher says, and the nearest references. `children` go before those. */
export function PhotoVerdict({ verdict, children }: { verdict: Verdict; children?: ReactNode }): ReactElement {
  const { label, confidence, reason, nearest } = verdict;
  return (
    <>
      <p>
        {label ? `Most like ${words(label).toLowerCase()}, ${chance(confidence)} sure.` : withoutCommands(reason ?? "")}
      </p>
      <div className="photos">
        {children}
        {nearest.map((reference) => (
          <Photo
            key={reference.photo_id}
            id={reference.photo_id}
            description={`A reference photo of ${reference.label}`}
          >
            Reference: {words(reference.label).toLowerCase()}
          </Photo>
        ))}
      </div>
    </>
  );
}

export function TryPhoto(): ReactElement {
  const action = useAction();
  const [verdict, setVerdict] = useState<Verdict | null>(null);
  const send = (file: File): void =>
    action.run(async () => {
      setVerdict(null);
      setVerdict(await request<Verdict>("POST", "/v1/photo-matcher/try", await shrinkPhoto(file)));
    });
  return (
    <Card title="Try a photo" note="It is not kept, and changes no diagnosis.">
      <DropZone
        label="Take or choose a photo to try"
        hint="One leaf, on plain paper"
        accept="image/*"
        disabled={action.busy}
        onFiles={([file]) => send(file)}
      />
      <Failure of={action} />
      <div className="stack tight" role="status">
        {action.busy && <progress aria-label="Looking at the photo" />}
        {verdict && <PhotoVerdict verdict={verdict} />}
      </div>
    </Card>
  );
}
