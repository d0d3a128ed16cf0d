import type { ReactElement } from "react";
import { CATEGORIES } from "../../../src/domain/category.js";
import { SEVERITIES } from "../../../src/domain/severity.js";
import type { DiagnosisList } from "../../../src/server/replies.js";
import { capitalised, counted, kilograms } from "../../data/format.js";
import { at, withQuery } from "../../data/request.js";
import { useResource } from "../../data/use-resource.js";
import { causeName } from "../../parts/cause.js";
import type { Options } from "../../parts/controls.js";
import { DayFilter, Filter, Filters, SearchBox } from "../../parts/filters.js";
import { Card, Page } from "../../parts/layout.js";
import { FactoryFilter, PlaceFilter } from "../../parts/places.js";
import { Empty, Loaded } from "../../parts/states.js";
import { Pager } from "../../parts/table.js";
import { Link, useAddress } from "../../shell/address.js";
import { DiagnosisTable } from "./diagnosis-table.js";
import { ExportDiagnoses } from "./export-diagnoses.js";

const CAUSES: Options = [
  ...CATEGORIES,
  "no_problem",
  "inconclusive",
  "within_normal_variation",
  "needs_manual_review",
].map((id) => [id, causeName(id)]);
const SEVERITY_OPTIONS: Options = SEVERITIES.map((id) => [id, capitalised(id)]);
const SCOPES: Options = [
  ["", "Deliveries"],
  ["farmer", "A farm’s trend"],
  ["collection_point", "A collection point"],
  ["region", "A region"],
  ["any", "Anything"],
];

export function DiagnosesPage(): ReactElement {
  const { scope = "deliveries", cursor, ...rest } = useAddress().query;
  const filter = { ...rest, scope: scope === "any" ? null : scope };
  const diagnoses = useResource<DiagnosisList>(withQuery("/v1/console/diagnoses", { ...filter, cursor }));
  return (
    <Page title="Diagnoses" lead="Why leaf fell short, the latest first." actions={<ExportDiagnoses filter={filter} />}>
      {rest.episode_id && (
        <p>
          Only the cases of <Link to={at`/episodes/${rest.episode_id}`}>one episode</Link>.
        </p>
      )}
      <SearchBox label="A word, such as “mite”" />
      <Filters>
        <FactoryFilter />
        <Filter label="Cause" name="cause" options={[["", "Any"], ...CAUSES]} />
        <Filter label="Severity" name="severity" options={[["", "Any"], ...SEVERITY_OPTIONS]} />
        <Filter label="About" name="scope" options={SCOPES} />
        <PlaceFilter kind="region" />
        <PlaceFilter kind="collection_point" />
        <DayFilter label="From" name="from" />
        <DayFilter label="To" name="to" />
      </Filters>
      <Loaded from={diagnoses}>
        {({ items, next_cursor, total }) => (
          <>
            <Card
              title={
                total.count > 0 &&
                `${counted(total.count, "case")}${total.weight_kg > 0 ? ` · ${kilograms(total.weight_kg)}` : ""}`
              }
            >
              {items.length > 0 ? (
                <DiagnosisTable rows={items} />
              ) : (
                <Empty
                  icon="search"
                  title="No diagnosis matches"
                  actions={<Link to="/diagnoses">Clear the filters</Link>}
                >
                  Try fewer words, or a longer span of days.
                </Empty>
              )}
            </Card>
            <Pager next={next_cursor} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
