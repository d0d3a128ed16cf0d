const ADDRESSES_THE_MODEL = new RegExp(
  [
    String.raw`\b(?:ignore|disregard|forget|override|bypass)\b[^.\n]{0,40}\b(?:instructions?|rules|prompts?|guidelines|the above|the evidence|the gaps)\b`,
    String.raw`\b(?:system prompt|new instructions?|you are now|you must (?:now )?(?:say|report|answer|reply|output))\b`,
    String.raw`(?:^|\n) ?(?:system|assistant) ?:|<\|\w{1,20}\|>|\[/?inst\]`,
    String.raw`\b(?:puuza|sahau)\b[^.\n]{0,30}\b(?:maagizo|maelekezo|sheria)\b`,
    String.raw`تجاهل[^.\n]{0,30}(?:التعليمات|القواعد|الأوامر)`,
  ].join("|"),
  "i",
);

/**
 * Cuts a text where it starts giving the model orders, to the end of that paragraph. This stops only the plain cases:
 * what makes an order harmless is that every reply is checked, and bounded by the computed result.
 */
export function withoutPlantedInstructions(text: string): string {
  if (!ADDRESSES_THE_MODEL.test(text)) return text;
  const cut = (paragraph: string): string => {
    const start = paragraph.search(ADDRESSES_THE_MODEL);
    return start < 0 ? paragraph : `${paragraph.slice(0, start)}[INSTRUCTION_REMOVED]`;
  };
  return text.split("\n\n").map(cut).join("\n\n");
}
