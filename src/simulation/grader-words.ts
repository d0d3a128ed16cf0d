/** Invented notes, in the mixed English and Swahili of a buying centre. */
export const GRADER_WORDS = {
  rain: ["wet leaf", "leaf very wet", "water dripping from bag", "majani yamelowa", "soaked", "too much moisture"],
  drought: ["dry leaf", "wilted shoots", "leaf dry and light", "majani yamenyauka", "hard banji, dry"],
  frost: ["frost burn", "scorched tips", "blackened shoots"],
  hail: ["torn leaves", "hail damage", "shredded leaf"],
  coarse: ["coarse leaf", "three and four leaves", "long stalk", "corse plucking", "old leaf in bag, no spots"],
  rounds: ["overgrown", "hard banji", "tough mature shoots", "too much banjhi"],
  handling: ["bruised", "leaf hot in the bag", "red leaf", "crushed, overpacked", "fermenting smell"],
  blight: ["brown spots", "grey patches with rings", "madoa kwenye majani", "spoted leaves", "blight"],
  mites: ["rusty upper side", "mites", "bronze leaves with webbing"],
  soil: ["yellowing", "pale small leaves", "majani ya njano", "thin yellow shoots"],
  vague: ["poor leaf", "below standard", "see clerk", "no spots"],
} as const;
