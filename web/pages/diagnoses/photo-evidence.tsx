import { type ReactElement, type ReactNode, useState } from "react";
import type { Delivery } from "../../../src/domain/delivery.js";
import type { PhotoFinding } from "../../../src/ports/photo-reader.js";
import type { DiagnosisView } from "../../../src/server/console/diagnosis-view.js";
import { attachPhoto } from "../../data/attach-photo.js";
import { chance, words } from "../../data/format.js";
import { at, request } from "../../data/request.js";
import { useAction } from "../../data/use-action.js";
import { useFileBatch } from "../../data/use-file-batch.js";
import { useResource } from "../../data/use-resource.js";
import { BatchReport } from "../../parts/batch-report.js";
import { Button, Form, Input } from "../../parts/controls.js";
import { DropZone } from "../../parts/drop-zone.js";
import { Card } from "../../parts/layout.js";
import { Photo } from "../../parts/photo.js";
import { Failure, Loaded, Notice } from "../../parts/states.js";
import { useWorkspace } from "../../shell/workspace.js";

const STORED = "photo:";

function KeepAsReference({ id, finding }: { id: string; finding: PhotoFinding }): ReactElement {
  const action = useAction();
  const [kept, setKept] = useState(false);
  const keep = (label: string): void =>
    action.run(() => request("PUT", at`/v1/photo-references/${id}`, { label }).then(() => setKept(true)));
  if (kept) return <Notice tone="good">Kept as a reference.</Notice>;
  return (
    <details className="screen-only">
      <summary>Keep as a reference</summary>
      <Form className="stack tight" onSubmit={(values) => keep(values("label"))}>
        <Input
          label="What it shows"
          name="label"
          required
          defaultValue={finding.label ?? ""}
          suggestions={finding.nearest.map(({ label }) => label)}
        />
        <Failure of={action} />
        <div>
          <Button type="submit" disabled={action.busy}>
            Keep
          </Button>
        </div>
      </Form>
    </details>
  );
}

function PhotoMatch({ id }: { id: string }): ReactElement {
  const { may, unconfined } = useWorkspace();
  const match = useResource<PhotoFinding>(at`/v1/photos/${id}/finding`);
  return (
    <Loaded from={match}>
      {(finding) => (
        <div className="stack tight">
          <p>
            {finding.label
              ? `Most like ${words(finding.label).toLowerCase()}, ${chance(finding.confidence)} sure.`
              : finding.reason}
          </p>
          <div className="photos">
            <Photo id={id} description="The leaf that was delivered">
              <strong>This delivery</strong>
            </Photo>
            {finding.nearest.map(({ photo_id, label }) => (
              <Photo key={photo_id} id={photo_id} description={`A reference photo of ${label}`}>
                Reference: {words(label).toLowerCase()}
              </Photo>
            ))}
          </div>
          {may("agronomist") && unconfined && <KeepAsReference id={id} finding={finding} />}
        </div>
      )}
    </Loaded>
  );
}

export function AddPhotos({ delivery, onAdded }: { delivery: Delivery; onAdded(): void }): ReactElement {
  const batch = useFileBatch();
  const send = (file: File): Promise<string> => attachPhoto(delivery, file);
  return (
    <details className="screen-only">
      <summary>Add photos of this leaf</summary>
      <div className="stack tight">
        <DropZone
          label="Take, choose or drop photos"
          hint="The place and time in a photo are removed before it is kept."
          accept="image/*"
          multiple
          disabled={batch.busy}
          onFiles={(files) => batch.run(files, send).then(onAdded)}
        />
        <BatchReport batch={batch} />
      </div>
    </details>
  );
}

export function PhotoEvidence({ deliveries }: Pick<DiagnosisView, "deliveries">): ReactNode {
  const { may } = useWorkspace();
  const stored = new Set(deliveries.flatMap(({ photos }) => photos).filter((photo) => photo.startsWith(STORED)));
  if (stored.size === 0 || !may("agronomist", "manager")) return null;
  return (
    <Card title="Photos" note="Each beside the references that are most like it.">
      <div className="divided">
        {[...stored].map((photo) => (
          <PhotoMatch key={photo} id={photo.slice(STORED.length)} />
        ))}
      </div>
    </Card>
  );
}
