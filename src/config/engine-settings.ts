import { z } from "zod";

export const engineSettings = z.strictObject({}).prefault({});
