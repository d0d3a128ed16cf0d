import type { ReactElement } from "react";
import type { GapKind } from "../../../src/compliance/lot.js";
import type { LotTask, Suggestion } from "../../../src/compliance/suggestion.js";
import { counted, longDay } from "../../data/format.js";
import { at } from "../../data/request.js";
import { Badge } from "../../parts/states.js";
import { type Column, Lines, Table } from "../../parts/table.js";
import { Link } from "../../shell/address.js";

export const TASK_NAMES: Record<LotTask, string> = {
  compliance_check: "What the lot lacks",
  capa_draft: "Draft of corrective action",
  evidence_narrative: "Summary of the evidence",
};

const GAP_NAMES: Record<GapKind, string> = {
  over_limit: "Over the limit",
  failed_test: "Failed test",
  missing_test: "Missing test",
  stale_test: "Test too old",
  unverifiable_test: "Test cannot be judged",
  missing_certificate: "Missing certificate",
  expired_certificate: "Expired certificate",
  open_nonconformance: "Open nonconformance",
  no_policy: "No policy",
};

const GAPS_LISTED = 3;

export function gapName({ kind, subject }: { kind: GapKind; subject: string }): string {
  return GAP_NAMES[kind].endsWith(subject.toLowerCase()) ? GAP_NAMES[kind] : `${GAP_NAMES[kind]}: ${subject}`;
}

export function Outcome({ suggestion: { outcome, gaps } }: { suggestion: Suggestion }): ReactElement {
  if (outcome === "gaps_found") return <Badge tone="bad">{counted(gaps.length, "gap")}</Badge>;
  return outcome === "incomplete" ? (
    <Badge tone="warn">Not fully checked</Badge>
  ) : (
    <Badge tone="good">No gaps found</Badge>
  );
}

const COLUMNS: Column<Suggestion>[] = [
  {
    heading: "Lot",
    cell: ({ id, lot, task }) => (
      <Lines below={task !== "compliance_check" && TASK_NAMES[task]}>
        <Link to={at`/lots/${id}`}>
          <strong>{lot}</strong>
        </Link>
      </Lines>
    ),
  },
  {
    heading: "Result",
    kind: "wide",
    cell: (row) => (
      <Lines below={[...new Set(row.gaps.map(gapName))].slice(0, GAPS_LISTED).join(" · ")}>
        <Outcome suggestion={row} />
      </Lines>
    ),
  },
  { heading: "As of", cell: (row) => longDay(row.as_of) },
  {
    heading: "Decision",
    cell: ({ status, decided_by }) =>
      status === "pending" ? (
        <strong>Review required</strong>
      ) : (
        <Lines below={`by ${decided_by}`}>{status === "accepted" ? "Accepted" : "Dismissed"}</Lines>
      ),
  },
];

export function SuggestionTable({ rows }: { rows: Suggestion[] }): ReactElement {
  return <Table name="Suggestions" columns={COLUMNS} rows={rows} />;
}
