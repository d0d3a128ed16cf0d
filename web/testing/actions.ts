import { readFile } from "node:fs/promises";
import type { Page } from "playwright-core";

export const press = (page: Page, name: string | RegExp): Promise<void> =>
  page.getByRole("button", { name, exact: true }).click();
export const follow = (page: Page, name: string | RegExp): Promise<void> =>
  page.getByRole("link", { name, exact: true }).first().click();
export const shows = (page: Page, text: string | RegExp): Promise<void> => page.getByText(text).first().waitFor();
export const fill = (page: Page, label: string, text: string): Promise<void> =>
  page.getByLabel(label, { exact: true }).fill(text);

export function drop(page: Page, name: string, content: string | Uint8Array): Promise<void> {
  return page
    .locator("input[type=file]")
    .setInputFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
}

export async function exported(page: Page, button: string): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFile(await download.path(), "utf8");
}
