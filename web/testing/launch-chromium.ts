import { type Browser, chromium } from "playwright-core";

/** Leads to loopback, but the browser trusts it no more than a factory's own network, as a phone would meet it. */
export const HOST = "sababu.test";

export function launchChromium(executablePath: string): Promise<Browser> {
  const quiet = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
  const loopbackOnly = ["--no-proxy-server", `--host-resolver-rules=MAP ${HOST} 127.0.0.1, MAP * ~NOTFOUND`];
  return chromium.launch({ executablePath, args: [...quiet, ...loopbackOnly] });
}
