export const SEVERITIES = ["low", "moderate", "high", "critical"] as const;
export type Severity = (typeof SEVERITIES)[number];

export function severityRank(severity: Severity): number {
  return SEVERITIES.indexOf(severity);
}

export function readSeverity(word: string): Severity | null {
  const lower = word.trim().toLowerCase();
  return lower === "medium" ? "moderate" : (SEVERITIES.find((severity) => severity === lower) ?? null);
}
