import type { Evidence } from "../../domain/analysis.js";
import { counted } from "../evidence/describe.js";
import type { PointNeighbours } from "../evidence/point-neighbours.js";
import {
  courseEvidence,
  type Draft,
  eventEvidence,
  figureEvidence,
  noteEvidence,
  type Subject,
  weightEvidence,
} from "./draft.js";
import { conditionsOf, likeliestCondition, symptomsFor } from "./likeliest-condition.js";

const LATE_BY_HOURS = 2;
const CROWD = { least: 3, share: 2 / 3 };

function neighboursAlike({ affected, others }: PointNeighbours["today"]): Evidence {
  const text = `${affected || "None"} of ${counted(others, "other farmer")} at the collection point that day had leaf like it`;
  return { kind: "neighbours", text };
}

export function pluckingDraft(subject: Subject): Draft {
  const { kind, shifts } = subject.assessment.accounts.technique;
  const pruned = kind === "pruning";
  // Without a count of the classes, only the grader's words can tell deep plucking from long rounds.
  const worded = shifts.banji === undefined && !pruned;
  const noted = worded
    ? likeliestCondition(subject, conditionsOf(subject, "technique"), symptomsFor(subject, "technique"))
    : null;
  const condition =
    noted?.condition.id ??
    (pruned ? "pruning_recovery" : kind === "long_rounds" ? "long_plucking_round" : "coarse_plucking");
  const details: Record<string, string> = {
    pruning_recovery: "The bushes are recovering from pruning, when coarser and lighter leaf is to be expected.",
    long_plucking_round: "The leaf is overgrown, as it is when the time between plucking rounds runs long.",
    coarse_plucking: "The leaf is coarser than it should be, as it is when shoots are plucked too deep.",
    rough_plucking: "The leaf is torn or broken, as it is after rough or machine plucking.",
  };
  const { poorer } = subject.context.neighbours;
  const shared = !pruned && poorer.affected >= Math.max(CROWD.least, CROWD.share * poorer.others);
  const what =
    worded && !noted
      ? "The fall fits the plucking, but these figures cannot tell plucking too deep from rounds that run long."
      : (details[condition] ?? `The signs fit ${noted?.condition.name}.`);
  return {
    condition,
    sub_type: null,
    extent: shared ? "collection_point" : "farm",
    details: shared ? `${what} Most of the collection point shares it, so it is not one farm's doing.` : what,
    evidence: [
      ...eventEvidence(subject, "pruning"),
      ...figureEvidence(subject, kind === "long_rounds" ? ["banji", "coarse"] : ["coarse"]),
      ...(shared ? [neighboursAlike(poorer)] : []),
      ...courseEvidence(subject, "technique"),
      ...weightEvidence(subject, "technique"),
      ...noteEvidence(subject, "technique"),
    ],
  };
}

function lateness({ assessment, context }: Subject): Evidence[] {
  const last = context.deliveries.at(-1);
  if (!last || (assessment.accounts.handling.shifts.hour ?? 0) < LATE_BY_HOURS) return [];
  return [
    {
      kind: "timing",
      text: `It arrived at ${last.delivered_at.slice(11, 16)}, later than this farm's leaf usually does`,
    },
  ];
}

function missedRoundDraft(subject: Subject): Draft {
  return {
    condition: "missed_collection",
    sub_type: null,
    extent: "collection_point",
    details: "The leaf is overgrown, as it is when plucking has to wait after a collection that was missed.",
    evidence: [...eventEvidence(subject, "missed_collection"), ...figureEvidence(subject, ["coarse", "banji"])],
  };
}

export function handlingDraft(subject: Subject): Draft {
  const { kind } = subject.assessment.accounts.handling;
  if (kind === "missed_round") return missedRoundDraft(subject);
  const { neighbours, window } = subject.context;
  const { affected, others } = neighbours.today;
  const missed = kind === "missed_collection";
  const lorryCount = window.some((day) => day.lorry_count);
  const shared = missed || lorryCount || (kind === "shared_handling" && affected > 0);
  const noted = likeliestCondition(subject, conditionsOf(subject, "handling"), symptomsFor(subject, "handling"));

  const company: Evidence[] = [];
  if (lorryCount)
    company.push({ kind: "neighbours", text: "The count was of the lorry's leaf, not of this farm's alone" });
  else if (others > 0) company.push(neighboursAlike(neighbours.today));
  const own = `The leaf was harmed after plucking${noted ? `; the signs fit ${noted.condition.name}` : ""}.`;
  const together = missed
    ? "The leaf spoilt while it waited for a collection that was missed."
    : "Leaf was damaged across the collection point that day, which points to the wait or the lorry and not to one farm.";
  return {
    condition: missed ? "missed_collection" : shared ? "transport_damage" : (noted?.condition.id ?? "bruising"),
    sub_type: null,
    extent: shared ? "collection_point" : "farm",
    details: shared ? together : own,
    evidence: [
      ...(missed ? eventEvidence(subject, "missed_collection") : []),
      ...figureEvidence(subject, ["damaged"]),
      ...company,
      ...(shared ? [] : courseEvidence(subject, "handling")),
      ...lateness(subject),
      ...noteEvidence(subject, "handling"),
    ],
  };
}
