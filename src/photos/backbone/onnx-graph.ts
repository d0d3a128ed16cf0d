/** A protobuf message as its pieces, so that large weights are copied only once, at the end. */
type Message = Uint8Array[];
type Attribute = number | number[] | string | { float: number };

const FLOAT = 1;
const INT8 = 3;
const INT64 = 7;

function varint(value: number): Uint8Array {
  const bytes: number[] = [];
  let rest = BigInt.asUintN(64, BigInt(value));
  for (; rest > 127n; rest >>= 7n) bytes.push(Number(rest & 127n) | 128);
  return Uint8Array.of(...bytes, Number(rest));
}

function integer(field: number, value: number): Message {
  return [varint(field * 8), varint(value)];
}

function nested(field: number, ...parts: Message[]): Message {
  const pieces = parts.flat();
  return [varint(field * 8 + 2), varint(pieces.reduce((sum, piece) => sum + piece.length, 0)), ...pieces];
}

function text(field: number, value: string): Message {
  return nested(field, [Buffer.from(value)]);
}

function bytesOf(values: ArrayBufferView): Uint8Array {
  return new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
}

function attribute(name: string, value: Attribute): Message {
  const typed = (type: number, ...fields: Message[]): Message => nested(5, text(1, name), ...fields, integer(20, type));
  if (typeof value === "number") return typed(2, integer(3, value));
  if (typeof value === "string") return typed(3, text(4, value));
  if (Array.isArray(value)) return typed(7, ...value.map((each) => integer(8, each)));
  return typed(1, [varint(2 * 8 + 5), bytesOf(Float32Array.of(value.float))]);
}

function floatValue(field: number, name: string): Message {
  return nested(field, text(1, name), nested(2, nested(1, integer(1, FLOAT))));
}

/** Writes an ONNX model with one input and one output. Field numbers are those of onnx.proto. */
export class OnnxGraph {
  private readonly parts: Message[] = [];

  constant(shape: number[], values: Float32Array | Int8Array | BigInt64Array): string {
    const name = `constant_${this.parts.length}`;
    const type = values instanceof Float32Array ? FLOAT : values instanceof Int8Array ? INT8 : INT64;
    const dimensions = shape.map((size) => integer(1, size));
    this.parts.push(nested(5, ...dimensions, integer(2, type), text(8, name), nested(9, [bytesOf(values)])));
    return name;
  }

  integers(...values: number[]): string {
    return this.constant([values.length], BigInt64Array.from(values, BigInt));
  }

  /** Adds an operator, written `Name` or `domain:Name`, and gives the name of its result. */
  apply(operator: string, inputs: string[], attributes: Record<string, Attribute> = {}): string {
    const output = `value_${this.parts.length}`;
    const [type = "", domain = ""] = operator.split(":").reverse();
    const settings = Object.entries(attributes).map(([name, value]) => attribute(name, value));
    const names = inputs.map((input) => text(1, input));
    this.parts.push(nested(1, ...names, text(2, output), text(4, type), ...settings, text(7, domain)));
    return output;
  }

  serialise(input: string, output: string): Uint8Array {
    return Buffer.concat([
      ...integer(1, 9),
      ...nested(7, text(2, "backbone"), ...this.parts, floatValue(11, input), floatValue(12, output)),
      ...nested(8, text(1, ""), integer(2, 20)),
      ...nested(8, text(1, "com.microsoft"), integer(2, 1)),
    ]);
  }
}
