export const ROLES = ["admin", "agronomist", "manager", "auditor", "service"] as const;
export type Role = (typeof ROLES)[number];

/** Who is asking. A factory or a site, where set, is all that they may see. */
export type Caller = { name: string; role: Role; factory_id: string | null; site: string | null };
