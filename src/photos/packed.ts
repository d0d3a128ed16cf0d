import { isObject } from "../domain/json.js";

/** A value as bytes: the length of its JSON, the JSON, then the numbers of each Float32Array in it. */
export function pack(value: unknown): Uint8Array {
  const arrays: Uint8Array[] = [];
  let at = 0;
  const json = Buffer.from(
    JSON.stringify(value, (_, field: unknown) => {
      if (!(field instanceof Float32Array)) return field;
      arrays.push(new Uint8Array(field.buffer, field.byteOffset, field.byteLength));
      at += field.byteLength;
      return { float32: [at - field.byteLength, at] };
    }),
  );
  const length = Buffer.alloc(4);
  length.writeUInt32LE(json.length);
  return Buffer.concat([length, json, ...arrays]);
}

export function unpack<T>(packed: Uint8Array): T {
  const bytes = Buffer.from(packed.buffer, packed.byteOffset, packed.byteLength);
  const start = 4 + bytes.readUInt32LE();
  return JSON.parse(bytes.toString("utf8", 4, start), (_, field: unknown) => {
    if (!isObject(field) || !Array.isArray(field.float32)) return field;
    const [from, to] = field.float32;
    return new Float32Array(new Uint8Array(bytes.subarray(start + from, start + to)).buffer);
  });
}
