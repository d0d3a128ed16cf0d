import { z } from "zod";

export type Weights = { shape: number[]; values: Float32Array };

const entrySchema = z.object({
  dtype: z.literal("F32"),
  shape: z.array(z.number().int().nonnegative()),
  data_offsets: z.tuple([z.number().int(), z.number().int()]),
});

/** Opens a safetensors file: the header's length in eight bytes, the header as JSON, then the numbers. */
export function openSafetensors(file: Buffer): (name: string) => Weights {
  const start = 8 + Number(file.readBigUInt64LE(0));
  if (start > file.length) throw new Error("it is not a safetensors file");
  const header = z.record(z.string(), z.unknown()).parse(JSON.parse(file.toString("utf8", 8, start)));
  return (name) => {
    const entry = entrySchema.safeParse(header[name]);
    if (!entry.success) throw new Error(`it has no 32-bit tensor named ${name}`);
    const [from, to] = entry.data.data_offsets;
    if (start + to > file.length) throw new Error("it is cut short");
    // Copied, since the numbers need not be aligned in the file.
    const bytes = new Uint8Array(file.subarray(start + from, start + to));
    return { shape: entry.data.shape, values: new Float32Array(bytes.buffer) };
  };
}
