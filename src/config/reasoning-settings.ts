import { z } from "zod";

export const reasoningSettings = z.strictObject({}).prefault({});
