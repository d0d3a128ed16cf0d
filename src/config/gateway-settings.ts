import { z } from "zod";

export const gatewaySettings = z.strictObject({}).prefault({});
