import type { Condition } from "../../catalogue/condition.js";
import type { Evidence } from "../../domain/analysis.js";
import { graderNoted, photosShow, weatherEvent } from "../evidence/describe.js";
import { LATELY_DAYS } from "../evidence/point-neighbours.js";
import { greatest, sum } from "../evidence/statistics.js";
import { courseEvidence, type Draft, figureEvidence, noteEvidence, type Subject, weightEvidence } from "./draft.js";
import { conditionsOf, likeliestCondition, prevalenceOf, symptomsFor } from "./likeliest-condition.js";

type Named = Pick<Condition, "id" | "name" | "sub_type"> & { resembles?: string };

// Under this share of the odds, words alone name the kind of trouble and not the species.
const SPECIFIC_FROM = 0.3;
const ESTABLISHED_FROM = 0.1;
const SPREAD_FROM = { deliveries: 3, share: 0.1 };

function fromPhotos({ context, catalogue }: Subject): Named | null {
  const labels = context.photos.flatMap(({ label }) =>
    label !== null && catalogue.causeOfLabel(label) === "disease" ? [label] : [],
  );
  const support = (label: string): number =>
    sum(context.photos, (photo) => (photo.label === label ? photo.confidence : 0));
  const label = greatest(labels, support);
  if (label === undefined) return null;
  const known = catalogue.conditionNamed(label);
  if (known) return known;
  return { id: label.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "_"), name: label.replaceAll("_", " "), sub_type: null };
}

function fromWords(subject: Subject): Named | null {
  const best = likeliestCondition(subject, conditionsOf(subject, "disease"), symptomsFor(subject, "disease"));
  if (!best) return null;
  const { condition, share } = best;
  const established = prevalenceOf(condition, subject.context.country) >= ESTABLISHED_FROM;
  if (established && share >= SPECIFIC_FROM) return condition;
  const kind = subject.catalogue.conditions.get(condition.sub_type === "pest" ? "pest_damage" : "fungal_infection");
  return kind ? { ...kind, resembles: established ? undefined : condition.name } : null;
}

export function diseaseDraft(subject: Subject): Draft {
  const { neighbours, photos, region } = subject.context;
  const named = fromPhotos(subject) ?? fromWords(subject);
  const { affected, others } = neighbours.lately;
  const spread = affected >= SPREAD_FROM.deliveries && affected >= SPREAD_FROM.share * others;
  const among = `${affected} of ${others} other deliveries to the collection point in the ${LATELY_DAYS} days before`;
  const nearby: Evidence[] = spread
    ? [{ kind: "neighbours", text: `${among} were also clearly worse than the region's` }]
    : [];
  const noted = noteEvidence(subject, "disease");
  const notedBefore = graderNoted(symptomsFor(subject, "disease"), subject.catalogue).map(({ kind, text }) => ({
    kind,
    text: `${text} on this farm's earlier deliveries`,
  }));
  const humid = region.exposure.events.find((event) => event.strain === "humid");
  const specific = named !== null && named.id !== "leaf_blemish";
  return {
    condition: named?.id ?? "leaf_blemish",
    sub_type: named?.sub_type ?? null,
    extent: spread ? "collection_point" : "farm",
    details:
      (specific
        ? `The signs fit ${named.name}`
        : "The pattern fits a disease or pest, though nothing on record says which") +
      (spread ? ", and neighbouring farms show it too." : ".") +
      (named?.resembles ? ` They resemble ${named.resembles}, which is not established in this country.` : ""),
    evidence: [
      ...photosShow(photos),
      ...figureEvidence(subject, ["damaged"]),
      ...courseEvidence(subject, "disease"),
      ...weightEvidence(subject, "disease"),
      ...nearby,
      ...(noted.length > 0 ? noted : notedBefore),
      ...(humid ? [weatherEvent(humid)] : []),
    ],
  };
}
