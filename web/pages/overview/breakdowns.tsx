import { type ReactElement, type ReactNode, useState } from "react";
import type { Place } from "../../../src/domain/day-summary.js";
import type { Amount, Overview, PlaceAmount } from "../../../src/server/replies.js";
import { type Bar, BarList } from "../../charts/bar-list.js";
import { counted, kilograms, words } from "../../data/format.js";
import { type Query, withQuery } from "../../data/request.js";
import { Cause, causeColour, causeName, isStatus } from "../../parts/cause.js";
import { Button } from "../../parts/controls.js";
import { ExportButton } from "../../parts/export-button.js";
import { Card } from "../../parts/layout.js";
import { usePlaceName } from "../../parts/places.js";
import { useAddress } from "../../shell/address.js";

const PLACES_AT_FIRST = 6;

/** Kilograms, or counts for a factory whose sheets have no weights. */
function measured(overview: Overview, amount: Amount): Pick<Bar, "value" | "shown"> {
  const cases = counted(amount.count, "case");
  if (overview.causes.every((cause) => cause.weight_kg === 0)) return { value: amount.count, shown: cases };
  const shown = (
    <>
      <span className="soft small">{cases} · </span>
      <strong>{kilograms(amount.weight_kg)}</strong>
    </>
  );
  return { value: amount.weight_kg, shown };
}

function listAddress({ period }: Overview, filter: Query): string {
  return withQuery("/diagnoses", { from: period.from, to: period.to, ...filter });
}

/** The headline goes by each delivery's day, and a case by the day on which it ends. */
function reconciliation({ causes, period }: Overview): string | null {
  const surplus = causes.reduce((sum, cause) => sum + cause.weight_kg, 0) - period.poor_weight_kg;
  if (Math.abs(surplus) < 1) return null;
  return surplus > 0
    ? `These come to ${kilograms(surplus)} more than the headline, as a case can begin the day before the period does.`
    : `Another ${kilograms(-surplus)} is still to be diagnosed, or is in a case that ends after these days.`;
}

export function ByCause({ overview }: { overview: Overview }): ReactElement {
  const { factory_id } = useAddress().query;
  const causes = overview.causes.toSorted((a, b) => Number(isStatus(a.id)) - Number(isStatus(b.id)));
  const bars = causes.map((cause) => ({
    ...measured(overview, cause),
    id: cause.id,
    label: <Cause cause={cause.id} />,
    colour: causeColour(cause.id),
    to: listAddress(overview, { factory_id, cause: cause.id }),
  }));
  const difference = reconciliation(overview);
  return (
    <Card
      title="By cause"
      note="A case is one farm’s poor leaf within 24 hours. Causes are as reviews leave them."
      actions={
        <ExportButton
          name="causes"
          rows={() => causes.map(({ id, count, weight_kg }) => ({ Cause: causeName(id), Cases: count, Kg: weight_kg }))}
        />
      }
    >
      <BarList bars={bars} />
      {difference && <p className="soft small">{difference}</p>}
    </Card>
  );
}

export function ByPlace({ overview, kind }: { overview: Overview; kind: Place["kind"] }): ReactNode {
  const [all, setAll] = useState(false);
  const nameOf = usePlaceName();
  const places = kind === "region" ? overview.regions : overview.collection_points;
  if (places.every((place) => place.id === null)) return null;
  const noun = kind.replace("_", " ");
  const inWords = (place: PlaceAmount): object => ({
    [words(kind)]: nameOf(place),
    Cases: place.count,
    Kg: place.weight_kg,
    "Largest cause": place.main_cause && causeName(place.main_cause),
  });
  const bars = places.slice(0, all ? undefined : PLACES_AT_FIRST).map((place) => ({
    ...measured(overview, place),
    id: `${place.factory_id} ${place.id}`,
    label: (
      <>
        <strong>{nameOf(place)}</strong>
        {place.main_cause && <span className="soft small"> · {causeName(place.main_cause)}</span>}
      </>
    ),
    colour: "place",
    to:
      place.id === null ? undefined : listAddress(overview, { factory_id: place.factory_id, [`${kind}_id`]: place.id }),
  }));
  return (
    <Card
      title={`By ${noun}`}
      note="With the largest cause found there."
      actions={<ExportButton name={`${noun}s`} rows={() => places.map(inWords)} />}
    >
      <BarList bars={bars} />
      {places.length > PLACES_AT_FIRST && (
        <div>
          <Button aria-expanded={all} onClick={() => setAll(!all)}>
            {all ? "Show fewer" : `Show all ${places.length}`}
          </Button>
        </div>
      )}
    </Card>
  );
}
