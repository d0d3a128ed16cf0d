export const PLACEHOLDER = {
  name: "[NAME_REDACTED]",
  /** A word that no list knows, and so may be a name. */
  word: "[WORD_REDACTED]",
  phone: "[PHONE_REDACTED]",
  email: "[EMAIL_REDACTED]",
  id: "[ID_REDACTED]",
  account: "[ACCOUNT_REDACTED]",
  price: "[PRICE_REDACTED]",
  location: "[LOCATION_REDACTED]",
  link: "[LINK_REDACTED]",
  secret: "[SECRET_REDACTED]",
  text: "[TEXT_WITHHELD]",
} as const;

/** Only our own forms, so that brackets cannot carry a name past the redactor. */
export const ANY_PLACEHOLDER = new RegExp(
  `\\[(?:${Object.values(PLACEHOLDER)
    .map((placeholder) => placeholder.slice(1, -1))
    .join("|")}|FARMER_ID:F-(?:[B-DF-HJ-NP-TV-XZ]{8}|\\d{1,4}))\\]`,
  "g",
);

/** A stretch of text, and what takes its place. */
export type Span = { start: number; end: number; replacement: string };
