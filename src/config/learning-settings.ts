import { z } from "zod";

export const learningSettings = z.strictObject({}).prefault({});
