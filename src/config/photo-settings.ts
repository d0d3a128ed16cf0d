import { z } from "zod";

export const photoSettings = z.strictObject({}).prefault({});
