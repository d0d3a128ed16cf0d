import type { AnalysisMetadata, Citation, Finding } from "../../domain/analysis.js";
import { messageOf } from "../../domain/sababu-error.js";
import type { Analyzer } from "../analyzer.js";
import type { Case, Deadline, ModelReasoner } from "../model-reasoner.js";
import type { FindPassages } from "./passage-finder.js";

export type Degraded = NonNullable<AnalysisMetadata["degraded"]>;

/** What one analyzer came to. `findings` is null if it failed. */
export type Branch = { analyzer: string; findings: Finding[] | null; read_passages: boolean; degraded: Degraded };

export function failedBranch(analyzer: string, error: unknown): Branch {
  return { analyzer, findings: null, read_passages: false, degraded: [{ part: analyzer, reason: messageOf(error) }] };
}

export function computeBranch({ context, assessment }: Case, analyzer: Analyzer): Branch {
  try {
    return {
      analyzer: analyzer.name,
      findings: analyzer.analyse(context, assessment),
      read_passages: false,
      degraded: [],
    };
  } catch (error) {
    return failedBranch(analyzer.name, error);
  }
}

export type Citing = { findPassages: FindPassages; worthCiting(finding: Finding): boolean };

export async function citedBranch(subject: Case, analyzer: Analyzer, citing: Citing): Promise<Branch> {
  const branch = computeBranch(subject, analyzer);
  if (!branch.findings || analyzer.knowledge_domains.length === 0) return branch;
  const findings: Finding[] = [];
  for (const finding of branch.findings) {
    const found = citing.worthCiting(finding) ? await citing.findPassages(subject, analyzer, finding) : null;
    if (found?.degraded) branch.degraded = [{ part: "knowledge", reason: found.degraded }];
    findings.push(found ? { ...finding, citations: found.passages } : finding);
  }
  return { ...branch, findings };
}

/** Whatever goes wrong with the model, short of an abort, the computed findings stand. */
export async function reasonedBranch(
  subject: Case,
  analyzer: Analyzer,
  branch: Branch,
  model: { reasoner: ModelReasoner; deadline: Deadline },
): Promise<Branch> {
  const computed = branch.findings;
  if (!computed) return branch;
  const cited = computed.flatMap((finding) => finding.citations);
  const passages: Citation[] = [...new Map(cited.map((passage) => [passage.text, passage])).values()];
  const { value, degraded } = await model.reasoner
    .analyse(subject, analyzer, computed, passages, model.deadline)
    .catch((error: unknown) => {
      model.deadline.signal.throwIfAborted();
      return { value: computed, degraded: messageOf(error) };
    });
  return {
    analyzer: analyzer.name,
    findings: value,
    read_passages: passages.length > 0 && value.some((finding) => finding.reasoned_by !== "evidence"),
    degraded: degraded === null ? branch.degraded : [...branch.degraded, { part: "model", reason: degraded }],
  };
}
