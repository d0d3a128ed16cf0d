import { z } from "zod";

export const intakeSettings = z.strictObject({}).prefault({});
