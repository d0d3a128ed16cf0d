/** For the names of collections and fields, which go into SQL as they are so that an index can match them. */
export function plainName(name: string): string {
  if (/^[\w.-]+$/.test(name)) return name;
  throw new TypeError(`${JSON.stringify(name)} cannot name a collection or a field`);
}

export function jsonField(name: string): string {
  return `json_extract(body, '$."${plainName(name)}"')`;
}
