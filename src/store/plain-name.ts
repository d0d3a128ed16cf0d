/** For the names of collections and fields, which go into a query as they are. */
export function plainName(name: string): string {
  if (/^[a-z][\w-]*$/i.test(name)) return name;
  throw new TypeError(`${JSON.stringify(name)} cannot name a collection or a field`);
}
