import type { Sababu } from "../../src/app/open-sababu.js";

/** A list that comes whole. */
export type List<T> = { items: T[] };

type Audit = Sababu["gateway"]["audit"];
export type AuditVerdict = Awaited<ReturnType<Audit["verify"]>>;
export type Usage = Awaited<ReturnType<Audit["usage"]>>[number];
