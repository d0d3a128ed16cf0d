import { type ReactElement, useState } from "react";
import type { Page as Paged } from "../../../src/ports/analysis-store.js";
import type { MatcherStatus, Reference } from "../../../src/server/replies.js";
import { everyPage } from "../../data/every-page.js";
import { counted, percent, words } from "../../data/format.js";
import { at, request, withQuery } from "../../data/request.js";
import { shrinkPhoto } from "../../data/shrink-photo.js";
import { useAction } from "../../data/use-action.js";
import { useFileBatch } from "../../data/use-file-batch.js";
import { useResource } from "../../data/use-resource.js";
import { BatchReport } from "../../parts/batch-report.js";
import { Button, Input, type Options, TwoStepButton } from "../../parts/controls.js";
import { DropZone } from "../../parts/drop-zone.js";
import { ExportButton } from "../../parts/export-button.js";
import { Filter } from "../../parts/filters.js";
import { Card, Page } from "../../parts/layout.js";
import { Photo } from "../../parts/photo.js";
import { Empty, Failure, Loaded, Notice } from "../../parts/states.js";
import { type Column, Pager, Table } from "../../parts/table.js";
import { useAddress } from "../../shell/address.js";
import { useWorkspace } from "../../shell/workspace.js";
import { TryPhoto } from "./try-photo.js";

type Report = NonNullable<MatcherStatus["report"]>;

const REPORT_COLUMNS: Column<Report["labels"][number]>[] = [
  { heading: "Label", cell: (row) => words(row.label) },
  { heading: "Photos", kind: "number", cell: (row) => row.references },
  { heading: "Right", kind: "number", cell: (row) => percent(row.accuracy) },
];

function inWords({ label, name, added_by, added_at }: Reference): object {
  return { Label: label, File: name, "Added by": added_by, Added: added_at.slice(0, 10) };
}

function AddReferences({ labels, onAdded }: { labels: string[]; onAdded(): void }): ReactElement {
  const { conditions } = useWorkspace();
  const batch = useFileBatch();
  const [label, setLabel] = useState("");
  const [anyway, setAnyway] = useState(false);
  const diseases = conditions.filter(({ category }) => category === "disease").map(({ name }) => name);
  const send = async (file: File): Promise<string> => {
    const { photo_id } = await request<{ photo_id: string }>("POST", "/v1/photos", await shrinkPhoto(file));
    await request("PUT", at`/v1/photo-references/${photo_id}`, { label: label.trim(), anyway });
    return "";
  };
  const named = label.trim() !== "";
  return (
    <Card title="Add references" note="One leaf to a photo, in daylight. Include healthy leaves too.">
      <Input
        label="What they show"
        suggestions={[...labels, "healthy", ...diseases]}
        value={label}
        onChange={(event) => setLabel(event.target.value)}
      />
      <DropZone
        label="Choose or drop photos"
        hint={named ? "JPEG, PNG or WebP" : "First say what they show"}
        accept="image/*"
        multiple
        disabled={batch.busy || !named}
        onFiles={(files) => batch.run(files, send).then(onAdded)}
      />
      <BatchReport batch={batch} />
      {(anyway || batch.outcomes.some(({ refused }) => refused)) && (
        <label className="row">
          <input type="checkbox" checked={anyway} onChange={(event) => setAnyway(event.target.checked)} />
          Take the next photos even if they are unlike the others
        </label>
      )}
    </Card>
  );
}

export function ReferencePhotosPage(): ReactElement {
  const { may, unconfined } = useWorkspace();
  const mayChange = may("agronomist") && unconfined;
  const { label, cursor } = useAddress().query;
  const action = useAction();
  const matcher = useResource<MatcherStatus>("/v1/photo-matcher");
  const references = useResource<Paged<Reference>>(withQuery("/v1/photo-references", { label, cursor, limit: 24 }));
  const reload = (): void => {
    matcher.reload();
    references.reload();
  };
  const { labels = [], report, backbone_present } = matcher.data ?? {};
  const options: Options = labels.map((each) => [each.label, `${words(each.label)} (${each.references})`]);
  return (
    <Page
      title="Reference photos"
      lead="Sababu learns diseases from your own photos, and says so when a leaf is unlike any of them."
    >
      {backbone_present === false && (
        <Notice tone="warn">
          The program that compares photos has not been fetched yet. Ask whoever looks after Sababu to fetch its models.
        </Notice>
      )}
      <Failure of={action} />
      <div className="with-aside aside-first">
        <Loaded from={references}>
          {({ items, next_cursor }) => (
            <Card>
              {labels.length > 0 && (
                <div className="row apart">
                  <Filter label="Label" name="label" options={[["", "All"], ...options]} />
                  <ExportButton
                    name="reference photos"
                    rows={async () => (await everyPage<Reference>("/v1/photo-references", { label })).map(inWords)}
                  />
                </div>
              )}
              {items.length === 0 && (
                <Empty icon="photo" title="No reference photos yet">
                  Begin with about ten for each disease that you see, and ten of healthy leaves.
                </Empty>
              )}
              <div className="photos">
                {items.map(({ photo_id, label: shows }) => (
                  <Photo key={photo_id} id={photo_id} description={`A reference photo of ${shows}`}>
                    <p>{words(shows)}</p>
                    {mayChange && (
                      <TwoStepButton
                        label="Remove"
                        question="Really?"
                        onConfirm={() =>
                          action.run(() => request("DELETE", at`/v1/photo-references/${photo_id}`).then(reload))
                        }
                      />
                    )}
                  </Photo>
                ))}
              </div>
              <Pager next={next_cursor} />
            </Card>
          )}
        </Loaded>
        <div className="stack">
          {mayChange && <AddReferences labels={labels.map((each) => each.label)} onAdded={reload} />}
          {labels.length > 1 && <TryPhoto />}
          {labels.length > 1 && (
            <Card
              title="How well they are told apart"
              note={
                report
                  ? `${percent(report.accuracy)} right over ${counted(report.references, "photo")}, each tried without its own leaf.`
                  : "Not measured yet."
              }
            >
              {report && <Table name="Accuracy by label" columns={REPORT_COLUMNS} rows={report.labels} grid />}
              {report?.warnings.map((warning) => (
                <Notice key={warning} tone="warn">
                  {warning}
                </Notice>
              ))}
              {mayChange && (
                <div>
                  <Button
                    disabled={action.busy}
                    onClick={() => action.run(() => request("POST", "/v1/photo-matcher/learn").then(reload))}
                  >
                    Measure now
                  </Button>
                </div>
              )}
            </Card>
          )}
        </div>
      </div>
    </Page>
  );
}
