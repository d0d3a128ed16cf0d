import { fileURLToPath } from "node:url";

/** A file in the package's content/ folder. */
export function contentPath(relative: string): string {
  return fileURLToPath(new URL(`../../content/${relative}`, import.meta.url));
}
