import type { ReactElement, ReactNode } from "react";
import { at } from "../data/request.js";

export function Photo({
  id,
  description,
  children,
}: {
  id: string;
  description: string;
  children: ReactNode;
}): ReactElement {
  return (
    <figure>
      <a href={at`/v1/photos/${id}?size=full`} target="_blank" rel="noreferrer">
        <img src={at`/v1/photos/${id}?size=thumbnail`} alt={description} loading="lazy" />
      </a>
      <figcaption className="soft small">{children}</figcaption>
    </figure>
  );
}
