import { recall, remember } from "../../data/browser-memory.js";

/** The form's fields by name. The server keeps what it found in a lot, not the lot itself. */
export type TypedLot = Record<string, string>;

const NAME = "typed lots";
const MOST_KEPT = 100;

const all = (): TypedLot[] => recall<TypedLot[]>(NAME) ?? [];

/** So that a lot need not be typed again when its missing test comes in. Notes may name people, and are left out. */
export function keepTypedLot({ notes: _notes, as_of: _day, ...typed }: TypedLot): void {
  remember(NAME, [typed, ...all().filter(({ lot }) => lot !== typed.lot)].slice(0, MOST_KEPT));
}

export function typedLot(name: string | undefined): TypedLot | undefined {
  return all().find(({ lot }) => lot === name);
}

export function forgetTypedLots(): void {
  remember(NAME, null);
}
