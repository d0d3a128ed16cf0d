import type { ReactElement } from "react";
import icon from "../icon.svg";

export function Wordmark(): ReactElement {
  return (
    <span className="wordmark">
      <img src={icon} alt="" width="28" height="28" />
      Sababu
    </span>
  );
}
