import { type ReactElement, type ReactNode, useState } from "react";
import { withQuery } from "../../data/request.js";
import { DropZone } from "../../parts/drop-zone.js";
import { Card } from "../../parts/layout.js";
import { navigate } from "../../shell/address.js";
import { SheetPreview } from "./sheet-preview.js";

/** Its children make way once a file is chosen. */
export function SheetImport({ children }: { children: ReactNode }): ReactElement {
  const [file, setFile] = useState<File | null>(null);
  if (file) {
    return (
      <SheetPreview
        file={file}
        onCancel={() => setFile(null)}
        onStarted={({ id }) => navigate(withQuery("/import", { id }))}
      />
    );
  }
  return (
    <>
      <Card>
        <DropZone
          label="Choose or drop a file"
          hint="Deliveries, leaf counts, weather, the farmer register, regions or field events. Excel, CSV or JSON."
          onFiles={([chosen]) => setFile(chosen)}
        />
      </Card>
      {children}
    </>
  );
}
