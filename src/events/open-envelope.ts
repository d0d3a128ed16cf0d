import { isObject } from "../domain/json.js";
import { SababuError } from "../domain/sababu-error.js";

export type Envelope = {
  /** What the event calls itself. Dapr's wrapper has a type of its own and the real one as `topic`. */
  names: string[];
  id: string | null;
  time: string | null;
  content: Record<string, unknown>;
};

const invalid = (message: string): SababuError => new SababuError("event_invalid", message);
const textOf = (value: unknown): string | null => (typeof value === "string" && value !== "" ? value : null);

function decoded(data: unknown): unknown {
  try {
    return typeof data === "string" ? JSON.parse(data) : data;
  } catch {
    throw invalid("The event's data is not JSON.");
  }
}

/** The content may be at `data.payload`, at `data`, in `data_base64`, or bare. */
export function openEnvelope(event: unknown): Envelope {
  if (!isObject(event)) throw invalid("An event is one JSON object, such as a CloudEvent.");
  const encoded = textOf(event.data_base64);
  const wrapped = "data" in event || encoded !== null;
  const data = wrapped ? decoded(event.data ?? Buffer.from(encoded ?? "", "base64").toString()) : event;
  if (!isObject(data)) throw invalid("The event's data must be a JSON object.");
  const names = [event.topic, event.type, data.type, data.event_type].map(textOf);
  return {
    names: names.filter((name) => name !== null),
    id: textOf(event.id),
    time: textOf(event.time) ?? textOf(data.timestamp),
    content: isObject(data.payload) ? data.payload : data,
  };
}
