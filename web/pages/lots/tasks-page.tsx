import type { ReactElement } from "react";
import type { Task } from "../../../src/compliance/suggestion.js";
import type { Page as Paged } from "../../../src/ports/analysis-store.js";
import { everyPage } from "../../data/every-page.js";
import { longDay } from "../../data/format.js";
import { at, withQuery } from "../../data/request.js";
import { useResource } from "../../data/use-resource.js";
import { ExportButton } from "../../parts/export-button.js";
import { Card } from "../../parts/layout.js";
import { Outline } from "../../parts/outline.js";
import { Empty, Loaded } from "../../parts/states.js";
import { type Column, Pager, Table } from "../../parts/table.js";
import { Link, useAddress } from "../../shell/address.js";
import { LotsFrame } from "./lots-frame.js";

const COLUMNS: Column<Task>[] = [
  {
    heading: "Task",
    cell: (task) => (
      <details>
        <summary>{task.title}</summary>
        <Outline text={task.description} />
      </details>
    ),
  },
  {
    heading: "Lot",
    cell: (task) => (
      <Link className="unbroken" to={at`/lots/${task.suggestion_id}`}>
        {task.lot}
      </Link>
    ),
  },
  { heading: "For", cell: (task) => task.assigned_to },
  { heading: "By when", cell: (task) => task.due_date && longDay(task.due_date) },
  { heading: "Created by", cell: (task) => task.created_by },
];

export function TasksPage(): ReactElement {
  const { cursor } = useAddress().query;
  const tasks = useResource<Paged<Task>>(withQuery("/v1/tasks", { cursor, limit: 50 }));
  return (
    <LotsFrame>
      <Loaded from={tasks}>
        {({ items, next_cursor }) =>
          items.length > 0 ? (
            <Card title="Tasks" actions={<ExportButton name="tasks" rows={() => everyPage<Task>("/v1/tasks")} />}>
              <Table name="Tasks" columns={COLUMNS} rows={items} />
              <Pager next={next_cursor} />
            </Card>
          ) : (
            <Card>
              <Empty icon="list" title="No tasks yet">
                Accepting a suggestion gives you a task to edit and create.
              </Empty>
            </Card>
          )
        }
      </Loaded>
    </LotsFrame>
  );
}
