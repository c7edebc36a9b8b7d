// Look-ups from one resource to others.
import { best, getOrAdd, groupBy } from '../model/collections';
import {
  type Index,
  type Members,
  namespacesMatch,
  type Query,
  type Resource,
  type ResourceType,
} from '../model/resource';
import { type Batch, batchOf } from './catalog';
import { isWithin } from './paths';
import { APART, proximity, TOGETHER } from './proximity';

export type LookUp = (index: Index, key: string, batch?: Batch) => Resource[];

/** No name or label value can be this. */
const ANY = ' ';

const indexes = new Map<string, Index>();

function index(type: ResourceType, by: string, keyOf: Index['keyOf']): Index {
  return getOrAdd(indexes, `${type} ${by}`, () => ({ type, keyOf }));
}

const byLabel = (type: ResourceType, label: string): Index =>
  index(type, `label ${label}`, ({ labels }) => (labels.get(label).isUnknown ? ANY : labels.get(label).text));

function matching(lookUp: LookUp, type: ResourceType, query: Query, batch?: Batch): Resource[] {
  const found =
    query.name === undefined
      ? lookUp(
          index(type, 'type', () => ANY),
          ANY,
          batch,
        )
      : lookUp(
          index(type, 'name', ({ name }) => name),
          query.name,
          batch,
        );
  return found.filter((other) => namespacesMatch(other.namespace, query.namespace) && (query.where?.(other) ?? true));
}

export function visible(lookUp: LookUp, from: Resource, type: ResourceType, query: Query): Resource[] {
  return matching(lookUp, type, query).filter((other) => proximity(from, other) !== APART);
}

export function closest<Thing>(
  from: Resource,
  things: Iterable<Thing>,
  resourceOf: (thing: Thing) => Resource,
): Thing[] {
  const scoreOf = (thing: Thing): number => proximity(from, resourceOf(thing));
  return best(things, scoreOf).filter((thing) => scoreOf(thing) !== APART);
}

export function nearest(lookUp: LookUp, from: Resource, type: ResourceType, query: Query): Resource[] {
  // Nothing is nearer than its own build, so a base under many overlays needs no look at the other overlays.
  const inBuild = from.origin.build ? matching(lookUp, type, query, batchOf(from)) : [];
  return inBuild.length > 0 ? inBuild : closest(from, matching(lookUp, type, query), (other) => other);
}

export function members(lookUp: LookUp, owner: Resource, type: ResourceType, label: string): Members {
  if (owner.name === undefined) return { resources: [], complete: false };
  const { name } = owner;
  const inReach = (key: string): Resource[] =>
    lookUp(byLabel(type, label), key).filter(
      (member) => namespacesMatch(member.namespace, owner.namespace) && proximity(owner, member) !== APART,
    );
  const ownersOf = (member: Resource): Resource[] =>
    nearest(lookUp, member, owner.type, { name, namespace: member.namespace });
  const claimed = inReach(name).filter((member) => ownersOf(member).includes(owner));

  // Beside members of its own, a distant one may as well belong to an owner that is not in view.
  const isAtHome = (member: Resource): boolean =>
    proximity(owner, member) === TOGETHER || isWithin(member.folder, owner.folder);
  const home = claimed.filter(isAtHome);
  const taken = home.length > 0 ? home : claimed;
  const copies = [...groupBy(taken, (member) => member.name ?? member).values()].map((same) =>
    closest(owner, same, (member) => member),
  );
  const resources = copies.flat();

  const reach = Math.min(...resources.map((member) => proximity(owner, member)));
  const complete =
    taken.length === claimed.length &&
    copies.every((same) => same.length === 1) &&
    new Set(resources.map((member) => ownersOf(member).length)).size <= 1 &&
    [owner, ...resources].every(
      ({ origin }) => !origin.partial && !origin.document.broken && origin.build?.complete !== false,
    ) &&
    !inReach(ANY).some((member) => isAtHome(member) || proximity(owner, member) >= reach);
  return { resources, complete };
}
