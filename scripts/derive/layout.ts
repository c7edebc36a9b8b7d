/** JSON with one line for each value that `isLine` picks by its path, so that a diff shows one fact per line. */
export function layOut(value: unknown, isLine: (path: readonly string[]) => boolean, path: string[] = []): string {
  if (typeof value !== 'object' || value === null || isLine(path)) return JSON.stringify(value);
  const indent = '  '.repeat(path.length);
  const [open, close] = Array.isArray(value) ? '[]' : '{}';
  const members = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .map(([key, member]) => {
      const label = Array.isArray(value) ? '' : `${JSON.stringify(key)}: `;
      return `\n${indent}  ${label}${layOut(member, isLine, [...path, key])}`;
    });
  return `${open}${members.join(',')}\n${indent}${close}`;
}

/** Groups in code-unit order of their keys, which is the same in every locale. */
export function sortedGroups<T>(items: Iterable<T>, keyOf: (item: T) => string): [string, T[]][] {
  return [...groups(items, keyOf)].sort(([a], [b]) => (a < b ? -1 : 1));
}

export function groups<T>(items: Iterable<T>, keyOf: (item: T) => string): Map<string, T[]> {
  const result = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = result.get(key) ?? [];
    group.push(item);
    result.set(key, group);
  }
  return result;
}

/** An object with one sorted key for each group. */
export function tabulate<T, V>(
  items: Iterable<T>,
  keyOf: (item: T) => string,
  valueOf: (group: T[], key: string) => V,
): Record<string, V> {
  return Object.fromEntries(sortedGroups(items, keyOf).map(([key, group]) => [key, valueOf(group, key)]));
}
