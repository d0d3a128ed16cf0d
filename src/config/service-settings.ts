import { z } from "zod";

export const serviceSettings = z.strictObject({}).prefault({});
