import { z } from "zod";

export const complianceSettings = z.strictObject({}).prefault({});
