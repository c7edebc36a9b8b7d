// Which of a mapping's written members take effect, given repeated keys and `<<`.
import type { Dialect } from './scalars';
import type { MapNode, Slot } from './tree';

const explicitKeysWin = new WeakMap<ReadonlyMap<string, Slot>, ReadonlyMap<string, Slot>>();

/** `map.entries` is kubectl's reading, in which a later `<<` beats an explicit key. To the others it never does. */
export function entriesFor(map: MapNode, dialect: Dialect): ReadonlyMap<string, Slot> {
  return (dialect !== 'kubectl' && explicitKeysWin.get(map.entries)) || map.entries;
}

export const isMerge = ({ key }: Slot): boolean => key?.text === '<<' && key.style === 'plain';

/** What a `<<` names: one value, or a list of which the first wins. */
export const mergeSources = (merge: Slot): readonly Slot[] =>
  merge.value.kind === 'seq' ? merge.value.items : [merge];

export function mergedEntries(merge: Slot, dialect: Dialect): Map<string, Slot> {
  const entries = new Map<string, Slot>();
  for (const { value } of mergeSources(merge)) {
    if (value.kind !== 'map') continue;
    for (const [name, slot] of entriesFor(value, dialect)) if (!entries.has(name)) entries.set(name, slot);
  }
  return entries;
}

/** The entries of a mapping that has a `<<` among its members. */
export function resolveMerges(members: readonly Slot[]): Map<string, Slot> {
  const entries = collect(members, 'kubectl');
  const others = collect([...members.filter(isMerge), ...members.filter((slot) => !isMerge(slot))], 'kustomize');
  if ([...entries].some(([name, slot]) => others.get(name) !== slot)) explicitKeysWin.set(entries, others);
  return entries;
}

function collect(members: readonly Slot[], dialect: Dialect): Map<string, Slot> {
  const entries = new Map<string, Slot>();
  for (const member of members) {
    if (isMerge(member)) for (const [name, slot] of mergedEntries(member, dialect)) entries.set(name, slot);
    else if (member.key) entries.set(member.key.text, member);
  }
  return entries;
}
