import { type ReactElement, type ReactNode, useState } from "react";
import type { Delivery } from "../../../src/domain/delivery.js";
import type { DiagnosisView, PhotoFinding } from "../../../src/server/replies.js";
import { attachPhoto } from "../../data/attach-photo.js";
import { at, request, withQuery } from "../../data/request.js";
import { useAction } from "../../data/use-action.js";
import { useFileBatch } from "../../data/use-file-batch.js";
import { useResource } from "../../data/use-resource.js";
import { BatchReport } from "../../parts/batch-report.js";
import { Button, Form, Input, TwoStepButton } from "../../parts/controls.js";
import { DropZone } from "../../parts/drop-zone.js";
import { Card } from "../../parts/layout.js";
import { Photo } from "../../parts/photo.js";
import { Failure, Loaded, Notice } from "../../parts/states.js";
import { useWorkspace } from "../../shell/workspace.js";
import { PhotoVerdict } from "../knowledge/try-photo.js";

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

type PhotoMatchProps = { id: string; delivery: Delivery; onRemoved(): void };

function PhotoMatch({ id, delivery: { factory_id, delivery_id }, onRemoved }: PhotoMatchProps): ReactElement {
  const action = useAction();
  const address = withQuery(at`/v1/deliveries/${delivery_id}/photos/${id}`, { factory_id });
  const remove = (): void => action.run(() => request("DELETE", address).then(onRemoved));
  const { may, unconfined } = useWorkspace();
  const match = useResource<PhotoFinding>(at`/v1/photos/${id}/finding`);
  return (
    <Loaded from={match}>
      {(finding) => (
        <div className="stack tight">
          <PhotoVerdict verdict={finding}>
            <Photo id={id} description="The leaf that was delivered">
              <strong>This delivery</strong>
            </Photo>
          </PhotoVerdict>
          <Failure of={action} />
          <div className="screen-only">
            <TwoStepButton label="Remove this photo" question="Really remove?" onConfirm={remove} />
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

export function PhotoEvidence({
  deliveries,
  onChanged,
}: Pick<DiagnosisView, "deliveries"> & { onChanged(): void }): ReactNode {
  const { may } = useWorkspace();
  const stored = deliveries.flatMap((delivery) =>
    delivery.photos
      .filter((photo) => photo.startsWith(STORED))
      .map((photo) => ({ delivery, id: photo.slice(STORED.length) })),
  );
  if (stored.length === 0 || !may("agronomist", "manager")) return null;
  return (
    <Card title="Photos" note="Each beside the references that are most like it.">
      <div className="divided">
        {stored.map(({ delivery, id }) => (
          <PhotoMatch key={`${delivery.delivery_id} ${id}`} id={id} delivery={delivery} onRemoved={onChanged} />
        ))}
      </div>
    </Card>
  );
}
