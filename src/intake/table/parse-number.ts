export type DecimalMark = "point" | "comma";

/** `grouped` is the other reading of 1,234 or 1.234, where `mark` parts thousands instead of decimals. */
export type WrittenNumber = { value: number; unit: string | null; mark: DecimalMark | null; grouped: number | null };

const NUMBER = /^([+-]?)\s?([\d.,'’\s]*\d[.,]?)(e[+-]?\d+)?\s*(%|"|°?\s?[a-z]{1,10}\.?)?$/i;
const BLANK =
  /^(?:[-–—.?*]*|n\/?a|n\.a\.?|#n\/a|null|none|nan|nd|nr|missing|unknown|ungraded|not (?:graded|counted|recorded|read))$/i;

export function isBlankWord(text: string): boolean {
  return BLANK.test(text);
}

/** Arabic-Indic, Persian, Devanagari and full-width digits as ASCII. */
export function asciiDigits(text: string): string {
  if (!/[^ -~]/.test(text)) return text;
  return text
    .normalize("NFKC")
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/[०-९]/g, (digit) => String(digit.charCodeAt(0) - 0x966))
    .replace("٫", ".");
}

function ungroup(whole: string): string | null {
  if (/^\d*$/.test(whole)) return whole;
  return /^[1-9]\d{0,2}(?:[.,'’\s]\d{2,3})*[.,'’\s]\d{3}$/.test(whole) ? whole.replace(/\D/g, "") : null;
}

/** Reads 1234.5, 1.234,5, 1 234,5, 1,23,456, 72% and 13.4 kg. Null for anything else. */
export function parseNumber(text: string): WrittenNumber | null {
  if (text.length > 40) return null;
  const [, sign, digits, exponent = "", unit = null] = NUMBER.exec(asciiDigits(text).replace(/^[−–]/, "-")) ?? [];
  if (digits === undefined) return null;
  const at = Math.max(digits.lastIndexOf("."), digits.lastIndexOf(","));
  const character = digits[at];
  const hasDecimals = character !== undefined && digits.indexOf(character) === at;
  const whole = ungroup(hasDecimals ? digits.slice(0, at) : digits);
  const value = Number(`${sign}${whole}.${hasDecimals ? digits.slice(at + 1) : ""}${exponent}`);
  if (whole === null || !Number.isFinite(value)) return null;
  const mark = hasDecimals ? (character === "." ? "point" : "comma") : null;
  const eitherWay = exponent === "" && /^[1-9]\d{0,2}[.,]\d{3}$/.test(digits);
  return { value, unit, mark, grouped: eitherWay ? Number(sign + digits.replace(/\D/, "")) : null };
}

/** The common case, without a regular expression: digits and at most one mark. NaN where more care is needed. */
export function plainNumber(text: string): number {
  let digits = 0;
  let scale = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if ((code === 46 || code === 44) && scale === 0) scale = 1;
    else if (code < 48 || code > 57) return Number.NaN;
    else {
      digits = digits * 10 + code - 48;
      scale *= 10;
    }
  }
  // Three decimals may be thousands. Up to 15 digits, the division is exact to the last bit.
  return text === "" || text.length > 15 || scale === 1 || scale === 1000 ? Number.NaN : digits / (scale || 1);
}

/** Without the noise that binary fractions leave after arithmetic. */
export function tidyNumber(value: number): number {
  return Math.round(value * 1e6) / 1e6 + 0;
}
