const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

export function number(value: number, digits = 0): string {
  return value.toLocaleString("en-GB", { maximumFractionDigits: digits });
}

export function kilograms(value: number | null): string {
  return value === null ? "–" : `${number(value, value < 100 ? 1 : 0)}\u00a0kg`;
}

/** Of a share from 0 to 1. */
export function percent(share: number | null): string {
  return share === null ? "–" : `${number(share * 100)}%`;
}

/** Never rounds to certainty, which no diagnosis has. */
export function chance(probability: number): string {
  if (probability < 0.01) return "under 1%";
  return percent(Math.min(probability, 0.99));
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${number(count)} ${count === 1 ? one : many}`;
}

/** Reads the date as it is written: a factory's day does not move with the reader's time zone. */
export function shortDay(dayOrTime: string): string {
  return `${Number(dayOrTime.slice(8, 10))}\u00a0${MONTHS[Number(dayOrTime.slice(5, 7)) - 1]}`;
}

export function longDay(dayOrTime: string): string {
  return `${shortDay(dayOrTime)}\u00a0${dayOrTime.slice(0, 4)}`;
}

export function daySpan({ from, to }: { from: string; to: string }): string {
  if (from.slice(0, 10) === to.slice(0, 10)) return longDay(to);
  if (from.slice(0, 7) === to.slice(0, 7)) return `${Number(from.slice(8, 10))}–${longDay(to)}`;
  return `${from.slice(0, 4) === to.slice(0, 4) ? shortDay(from) : longDay(from)} – ${longDay(to)}`;
}

/** When somebody did something, on the reader's own clock. */
export function moment(time: string): string {
  return new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** `missed_collection` as "Missed collection". */
export function words(id: string): string {
  return capitalised(id.replaceAll("_", " "));
}

/** Spells out the ISO days in a sentence. One that is part of a name, such as LOT-2026-03-10, is left alone. */
export function withSpelledDays(sentence: string): string {
  return sentence.replace(/(?<=\s)\d{4}-(0[1-9]|1[0-2])-[0-3]\d(?![\w-])/g, longDay);
}
