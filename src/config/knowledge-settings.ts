import { z } from "zod";

export const knowledgeSettings = z.strictObject({}).prefault({});
