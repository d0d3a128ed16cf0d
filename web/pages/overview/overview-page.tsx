import type { ReactElement, ReactNode } from "react";
import { addDays, type Day, type DayRange, dayNumber } from "../../../src/domain/day.js";
import { earlierDay } from "../../../src/domain/day-order.js";
import type { Overview, Period } from "../../../src/server/replies.js";
import { counted, daySpan, kilograms, number, percent, shortDay } from "../../data/format.js";
import { at, type Query, withQuery } from "../../data/request.js";
import { useResource } from "../../data/use-resource.js";
import { causeName, isStatus, useConditionName } from "../../parts/cause.js";
import { DayFilter, Filters } from "../../parts/filters.js";
import { Icon } from "../../parts/icon.js";
import { Card, Figures, Page } from "../../parts/layout.js";
import { FactoryFilter, usePlaceName } from "../../parts/places.js";
import { ReportLink } from "../../parts/report-link.js";
import { Empty, Loaded, Notice } from "../../parts/states.js";
import { Link, useAddress } from "../../shell/address.js";
import { ByCause, ByPlace } from "./breakdowns.js";

const poorShare = ({ poor, graded }: Period): number | null => (graded > 0 ? poor / graded : null);

function headline({ period, causes }: Overview): string {
  if (period.deliveries === 0) return "No leaf was delivered on these days.";
  if (period.graded === 0 && period.poor === 0) return "None of the leaf on these days was graded.";
  if (period.poor === 0) return "All the graded leaf met the standard.";
  const amount =
    period.poor_weight_kg > 0
      ? `${kilograms(period.poor_weight_kg)} of leaf`
      : counted(period.poor, "delivery", "deliveries");
  const main = causes.find((cause) => !isStatus(cause.id));
  return `${amount} fell short.${main ? `\nThe largest cause was ${causeName(main.id).toLowerCase()}.` : ""}`;
}

const lengthOf = ({ from, to }: DayRange): number => dayNumber(to) - dayNumber(from) + 1;
const isWeek = (period: DayRange): boolean => lengthOf(period) === 7;

/** A week goes without `from`, so that the usual address stays short. */
function ending(to: Day, like: DayRange): Query {
  return { to, from: isWeek(like) ? null : addDays(to, 1 - lengthOf(like)) };
}

function Stepper({ overview: { period, recorded } }: { overview: Overview }): ReactElement {
  const { changed } = useAddress();
  const later = addDays(period.to, lengthOf(period));
  const noun = isWeek(period) ? "Week" : "Period";
  return (
    <>
      {period.from > recorded.from && (
        <Link className="button" to={changed(ending(addDays(period.from, -1), period))}>
          <Icon name="back" /> {noun} before
        </Link>
      )}
      {period.to < recorded.to && (
        <Link className="button" to={changed(ending(earlierDay(later, recorded.to), period))}>
          {noun} after <Icon name="forward" />
        </Link>
      )}
    </>
  );
}

function History({ overview: { history, period } }: { overview: Overview }): ReactElement {
  const { changed } = useAddress();
  const tallest = Math.max(0.05, ...history.map((week) => poorShare(week) ?? 0));
  return (
    <Card
      className="fills"
      title={isWeek(period) ? "Week by week" : `${lengthOf(period)} days at a time`}
      note="The share of graded deliveries that fell short."
    >
      <ol className="periods">
        {history.map((week) => (
          <li key={week.to}>
            <Link to={changed(ending(week.to, week))} aria-current={week.to === period.to ? "date" : undefined}>
              <span className="spoken">
                {daySpan(week)}: {week.graded > 0 ? percent(poorShare(week)) : "nothing graded"}
              </span>
              <span className="period-value" aria-hidden="true">
                {percent(poorShare(week))}
              </span>
              <span className="period-bar" style={{ height: `${(78 * (poorShare(week) ?? 0)) / tallest}%` }} />
              <span className="period-name" aria-hidden="true">
                {shortDay(week.to)}
              </span>
            </Link>
          </li>
        ))}
      </ol>
    </Card>
  );
}

function Alerts({ overview: { outbreaks, without_weather } }: { overview: Overview }): ReactNode {
  const conditionName = useConditionName();
  const nameOf = usePlaceName();
  const unwatched = without_weather.filter(Boolean);
  if (outbreaks.length + without_weather.length === 0) return null;
  return (
    <div className="stack tight">
      {outbreaks.map(({ id, episode_id, factory_id, collection_point_id, condition, farms }) => (
        <Notice key={id} tone="warn">
          <div className="row apart">
            <p>
              <strong>Possible outbreak at {nameOf({ factory_id, id: collection_point_id })}</strong>
              {`: ${condition ? conditionName(condition) : "disease"}, on ${farms > 0 ? counted(farms, "farm") : "several farms"} so far.`}
            </p>
            <Link to={at`/episodes/${episode_id}`}>See the farms</Link>
          </div>
        </Notice>
      ))}
      {without_weather.length > 0 && (
        <Notice>
          <div className="row apart">
            <p>
              <strong>No weather is on record{unwatched.length > 0 && ` for ${unwatched.join(", ")}`}</strong> on these
              days, so rain and drought can only be guessed at.
            </p>
            <Link to="/import">Import weather</Link>
          </div>
        </Notice>
      )}
    </div>
  );
}

function Week({ overview }: { overview: Overview }): ReactElement {
  const { period, before, causes } = overview;
  const diagnoses = causes.reduce((sum, cause) => sum + cause.count, 0);
  const explained = causes.reduce((sum, cause) => sum + (isStatus(cause.id) ? 0 : cause.count), 0);
  return (
    <>
      <Alerts overview={overview} />
      <Card>
        <Figures
          figures={[
            {
              label: "Leaf delivered",
              value: kilograms(period.weight_kg || null),
              note: counted(period.deliveries, "delivery", "deliveries"),
            },
            {
              label: "Fell short",
              value: percent(poorShare(period)),
              note: `${number(period.poor)} of ${number(period.graded)} graded`,
            },
            {
              label: isWeek(period) ? "The week before" : "The period before",
              value: percent(poorShare(before)),
              note: `${number(before.poor)} of ${number(before.graded)} graded`,
            },
            {
              label: "Cause found",
              value: percent(diagnoses > 0 ? explained / diagnoses : null),
              note: `${number(explained)} of ${counted(diagnoses, "case")}`,
            },
          ]}
        />
      </Card>
      <div className="columns">
        {diagnoses > 0 ? (
          <ByCause overview={overview} />
        ) : (
          <Card>
            <Empty icon="review" title="Nothing diagnosed on these days">
              {period.poor > 0
                ? "Poor deliveries are diagnosed overnight, once a farm’s day is complete."
                : "Only leaf under the standard is diagnosed."}
            </Empty>
          </Card>
        )}
        <History overview={overview} />
      </div>
      {diagnoses > 0 && (
        <div className="columns top">
          <ByPlace overview={overview} kind="region" />
          <ByPlace overview={overview} kind="collection_point" />
        </div>
      )}
    </>
  );
}

function weekName({ period, recorded, today }: Overview): string {
  if (period.to !== recorded.to || !isWeek(period)) return daySpan(period);
  return `${period.to >= addDays(today, -1) ? "This week" : "The latest week on record"} · ${daySpan(period)}`;
}

export function OverviewPage(): ReactElement {
  const { factory_id, from, to } = useAddress().query;
  const overview = useResource<Overview>(withQuery("/v1/console/overview", { factory_id, from, to }));
  const { data } = overview;
  return (
    <Page
      name="Overview"
      eyebrow={data && weekName(data)}
      title={data ? headline(data) : "Overview"}
      actions={
        <>
          <FactoryFilter />
          {data && <Stepper overview={data} />}
          <Link className="button" to={withQuery("/visits", { factory_id, to })}>
            <Icon name="place" /> Visit lists
          </Link>
          {data && <ReportLink period={data.period} />}
        </>
      }
    >
      <div className="screen-only">
        <Filters>
          <DayFilter label="From" name="from" />
          <DayFilter label="To" name="to" />
        </Filters>
      </div>
      <Loaded from={overview}>{(loaded) => <Week overview={loaded} />}</Loaded>
    </Page>
  );
}
