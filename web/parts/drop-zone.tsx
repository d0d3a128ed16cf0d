import { type DragEvent, type ReactElement, useState } from "react";
import { Icon } from "./icon.js";

type DropZoneProps = {
  label: string;
  hint: string;
  accept?: string;
  multiple?: boolean;
  disabled?: boolean;
  onFiles(files: [File, ...File[]]): void;
};

export function DropZone({ label, hint, onFiles, ...input }: DropZoneProps): ReactElement {
  const [over, setOver] = useState(false);
  const take = (files: FileList | null): void => {
    const [first, ...rest] = files ?? [];
    if (first && !input.disabled) onFiles([first, ...rest]);
  };
  const drag = (event: DragEvent): void => {
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop") take(event.dataTransfer.files);
  };
  return (
    <label className={over ? "drop over" : "drop"} onDragOver={drag} onDragLeave={drag} onDrop={drag}>
      <Icon name="upload" />
      <strong>{label}</strong>
      <span className="soft small">{hint}</span>
      <input
        {...input}
        className="spoken"
        type="file"
        onChange={(event) => {
          take(event.target.files);
          // Lets the same file be chosen again once it has been fixed.
          event.target.value = "";
        }}
      />
    </label>
  );
}
