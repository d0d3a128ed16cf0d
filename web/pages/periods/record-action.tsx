import { type ReactElement, useState } from "react";
import { ACTION_KINDS } from "../../../src/domain/action.js";
import type { Action } from "../../../src/server/replies.js";
import { capitalised, longDay } from "../../data/format.js";
import { request } from "../../data/request.js";
import { useAction } from "../../data/use-action.js";
import { Button, Form, type FormValues, Input, type Options, Select } from "../../parts/controls.js";
import { Card } from "../../parts/layout.js";
import { Failure, Notice } from "../../parts/states.js";
import { useAddress } from "../../shell/address.js";
import { useWorkspace } from "../../shell/workspace.js";

const KINDS: Options = ACTION_KINDS.map((kind) => [kind, capitalised(kind)]);
const WHOM: Options = [
  ["collection_point_id", "A point"],
  ["farmer_id", "One farmer"],
];

export function RecordAction({ onRecorded }: { onRecorded(): void }): ReactElement {
  const { query } = useAddress();
  const { factories, places } = useWorkspace();
  const [whom, setWhom] = useState(query.farmer_id ? "farmer_id" : "collection_point_id");
  const [factory_id, setFactory] = useState(query.factory_id ?? factories[0]);
  const [recorded, setRecorded] = useState<Action | null>(null);
  const saving = useAction();
  const points = places.filter((place) => place.kind === "collection_point" && place.factory_id === factory_id);
  const today = new Date().toLocaleDateString("en-CA");

  const save = (values: FormValues): void =>
    saving.run(async () => {
      setRecorded(null);
      const body = { kind: values("kind"), date: values("date"), notes: values("notes"), [whom]: values(whom) };
      setRecorded(await request<Action>("POST", "/v1/actions", { ...body, factory_id }));
      onRecorded();
    });

  return (
    <Card title="Record what was done" className="screen-only">
      <Form onSubmit={save}>
        <div className="fields">
          <Select label="What" name="kind" options={KINDS} />
          <Input label="On" name="date" type="date" required max={today} defaultValue={today} />
          {factories.length > 1 && (
            <Select
              label="At the factory"
              options={factories.map((id) => [id, id])}
              value={factory_id}
              onChange={({ target }) => setFactory(target.value)}
            />
          )}
          <Select label="For" options={WHOM} value={whom} onChange={({ target }) => setWhom(target.value)} />
          {whom === "farmer_id" ? (
            <Input label="Grower number" name="farmer_id" required defaultValue={query.farmer_id} />
          ) : (
            <Select
              label="Collection point"
              name="collection_point_id"
              required
              options={points.map(({ id }) => [id, id])}
              defaultValue={query.collection_point_id}
            />
          )}
        </div>
        <Input label="Notes" name="notes" maxLength={2000} />
        <div className="row">
          <Button type="submit" look="primary" disabled={saving.busy}>
            Record it
          </Button>
        </div>
      </Form>
      <Failure of={saving} />
      {recorded && (
        <Notice tone="good">
          {capitalised(recorded.kind)} recorded for {recorded.farmer_id ?? recorded.collection_point_id} on{" "}
          {longDay(recorded.date)}.
        </Notice>
      )}
    </Card>
  );
}
