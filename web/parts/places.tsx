import type { ReactElement, ReactNode } from "react";
import type { Place } from "../../src/domain/day-summary.js";
import { DEFAULT_FACTORY } from "../../src/domain/delivery.js";
import { at, withQuery } from "../data/request.js";
import { Link, useAddress } from "../shell/address.js";
import { useWorkspace } from "../shell/workspace.js";
import type { Options } from "./controls.js";
import { Filter } from "./filters.js";

export function FactoryFilter(): ReactNode {
  const { factories } = useWorkspace();
  const options: Options = factories.map((id) => [id, id]);
  return factories.length > 1 && <Filter label="Factory" name="factory_id" options={[["", "All"], ...options]} />;
}

export function PlaceFilter({ kind }: { kind: Place["kind"] }): ReactNode {
  const { factory_id } = useAddress().query;
  const places = useWorkspace().places.filter(
    (place) => place.kind === kind && place.factory_id === (factory_id ?? place.factory_id),
  );
  const options: Options = [...new Set(places.map((place) => place.id))].sort().map((id) => [id, id]);
  const label = kind === "region" ? "Region" : "Collection point";
  return options.length > 0 && <Filter label={label} name={`${kind}_id`} options={[["", "All"], ...options]} />;
}

/** Names a place, with its factory where there is more than one. */
export function usePlaceName(): (place: { factory_id: string; id: string | null }) => string {
  const { factories } = useWorkspace();
  return ({ factory_id, id }) => (id ?? "Not recorded") + (factories.length > 1 ? ` (${factory_id})` : "");
}

export function visitListAddress(point: { factory_id: string; id: string | null }, to?: string): string {
  return withQuery("/visits/list", { factory_id: point.factory_id, collection_point_id: point.id, to });
}

type FarmerLinkProps = { factory_id: string; farmer_id: string; name: string | null };

export function FarmerLink({ factory_id, farmer_id, name }: FarmerLinkProps): ReactElement {
  const label = name ?? farmer_id;
  if (!useWorkspace().may("manager", "agronomist")) return <span>{label}</span>;
  const query = { factory_id: factory_id === DEFAULT_FACTORY ? null : factory_id };
  return <Link to={withQuery(at`/farmers/${farmer_id}`, query)}>{label}</Link>;
}
