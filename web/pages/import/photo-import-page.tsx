import { type ReactElement, useState } from "react";
import { attachPhoto } from "../../data/attach-photo.js";
import { counted } from "../../data/format.js";
import { useFileBatch } from "../../data/use-file-batch.js";
import { BatchReport } from "../../parts/batch-report.js";
import { Button, Form, type FormValues, Input, Select } from "../../parts/controls.js";
import { DropZone } from "../../parts/drop-zone.js";
import { Card } from "../../parts/layout.js";
import { useWorkspace } from "../../shell/workspace.js";
import { ImportFrame } from "./import-frame.js";

/** "D0412 (2).jpg" is a second photo of ticket D0412. */
const ticketIn = (name: string): string => name.replace(/(\s*\(\d+\))?\.\w+$/, "");

export function PhotoImportPage(): ReactElement {
  const { factories } = useWorkspace();
  const batch = useFileBatch();
  const [files, setFiles] = useState<File[]>([]);
  const attach = (values: FormValues): void => {
    const factory_id = values("factory_id") || factories[0];
    setFiles([]);
    batch.run(files, (file) => attachPhoto({ factory_id, delivery_id: values(`ticket${files.indexOf(file)}`) }, file));
  };
  return (
    <ImportFrame>
      {files.length === 0 ? (
        <Card>
          <DropZone
            label="Choose or drop photos of delivered leaf"
            hint="Named after their tickets if you can, such as D0412.jpg. JPEG, PNG or WebP."
            accept="image/*"
            multiple
            disabled={batch.busy}
            onFiles={setFiles}
          />
          <BatchReport batch={batch} />
          <p className="soft small">
            If your sheets have no ticket numbers, open a diagnosis and add its photos there.
          </p>
        </Card>
      ) : (
        <Card title="Which ticket is each photo of?">
          <Form onSubmit={attach}>
            <div className="fields wide">
              {factories.length > 1 && (
                <Select label="Factory" name="factory_id" options={factories.map((id) => [id, id])} />
              )}
              {[...files.entries()].map(([position, { name }]) => (
                <Input key={position} label={name} name={`ticket${position}`} required defaultValue={ticketIn(name)} />
              ))}
            </div>
            <div className="row">
              <Button type="submit" look="primary">
                Add {counted(files.length, "photo")}
              </Button>
              <Button onClick={() => setFiles([])}>Cancel</Button>
            </div>
          </Form>
        </Card>
      )}
    </ImportFrame>
  );
}
