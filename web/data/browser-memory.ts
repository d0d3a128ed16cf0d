// Conveniences only. A browser may refuse storage, or be full, and nothing depends on it.

/** Null forgets. */
export function remember(name: string, value: object | null): void {
  try {
    if (value === null) localStorage.removeItem(`sababu ${name}`);
    else localStorage.setItem(`sababu ${name}`, JSON.stringify(value));
  } catch {
    return;
  }
}

export function recall<T>(name: string): T | null {
  try {
    return JSON.parse(localStorage.getItem(`sababu ${name}`) ?? "null");
  } catch {
    return null;
  }
}
