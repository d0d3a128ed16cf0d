import { onTestFinished } from "vitest";
import { openSababu, type Sababu, type SababuOptions } from "../app/open-sababu.js";
import { scratchDir } from "./scratch.js";

/** A whole Sababu on a scratch folder, blind to the machine's variables and downloaded models. */
export async function openTestSababu(options: SababuOptions = {}): Promise<Sababu> {
  const env = { SABABU_CACHE: scratchDir(), ...options.env };
  const sababu = await openSababu({ ...options, data: options.data ?? scratchDir(), env });
  onTestFinished(() => sababu.close());
  return sababu;
}
