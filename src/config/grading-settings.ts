import { z } from "zod";

export const gradingSettings = z.strictObject({}).prefault({});
