import { type Browser, chromium } from "playwright-core";

export function launchChromium(executablePath: string): Promise<Browser> {
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
  return chromium.launch({ executablePath, args });
}
