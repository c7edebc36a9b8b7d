// The object that a reference by `apiVersion`, `kind` and `name` was probably meant for.
import type { Cursor } from '../../model/cursor';
import { fix, set } from '../../model/fix';
import { memoized, type Query, type Resource, type ResourceType, type Surroundings } from '../../model/resource';
import type { Details } from '../../model/rule';
import { nearMiss } from '../../model/spelling';
import { typeAt } from './policy';
import { namesOf } from './selection';

export interface NearObject {
  readonly object: Resource;
  /** The one value that would have to change, and to what. */
  readonly at: Cursor;
  readonly meant: string;
}

/** The version in which the API server hands these out, where it has served others too. */
const PREFERRED_VERSIONS = new Map([
  ['apps', 'v1'],
  ['batch', 'v1'],
  ['core', 'v1'],
  ['autoscaling', 'v2'],
  ['policy', 'v1'],
  ['rbac.authorization.k8s.io', 'v1'],
  ['apiextensions.k8s.io', 'v1'],
]);

const allTypes = memoized((workspace: Surroundings) => workspace.types());

const kindOf = (type: ResourceType): string => type.slice(type.indexOf('/') + 1);
const groupOf = (type: ResourceType): string => type.slice(0, type.indexOf('/'));

function isSlipForKind(written: string, kind: string): boolean {
  const [typed, real] = [written.toLowerCase(), kind.toLowerCase()];
  return (
    [real, `${real}s`, `${real}es`, real.replace(/y$/, 'ies')].includes(typed) || nearMiss(written, [kind]) === kind
  );
}

/** The nearest object whose name is one slip away, unless the name itself may exist. */
export function nearlyNamed(
  from: Resource,
  type: ResourceType,
  at: Cursor,
  namespace?: string,
): NearObject | undefined {
  const name = at.string;
  if (!name || from.visible(type, { name }).length > 0) return undefined;
  const alike = namesOf(type, from.workspace).filter((other) => Math.abs(other.length - name.length) < 3);
  const meant = nearMiss(name, alike);
  const [object] = meant === undefined ? [] : from.nearest(type, { name: meant, namespace });
  return object && meant !== undefined ? { object, at, meant } : undefined;
}

/** `where` stands in for the name of a reference that has none. */
export function nearObject(from: Resource, reference: Cursor, { namespace, where }: Query): NearObject | undefined {
  const type = typeAt(reference);
  const [apiVersion, kind, name] = [reference.get('apiVersion'), reference.get('kind'), reference.get('name')];
  if (!type || name.isUnknown) return undefined;
  const query = { name: name.string || undefined, namespace, where };
  const [exact] = from.nearest(type, query);
  if (exact) {
    const preferred = PREFERRED_VERSIONS.get(exact.group);
    const meant = exact.group === 'core' ? preferred : `${exact.group}/${preferred}`;
    return preferred && meant && !apiVersion.is(meant) ? { object: exact, at: apiVersion, meant } : undefined;
  }
  for (const other of allTypes(from.workspace).filter((known) => known !== type)) {
    const isOtherGroup = kindOf(other) === kind.string && isSlipForGroup(type, groupOf(other));
    const isOtherKind = groupOf(other) === groupOf(type) && isSlipForKind(kindOf(type), kindOf(other));
    const [object] = isOtherGroup || isOtherKind ? from.nearest(other, query) : [];
    const meant = object?.root.get(isOtherGroup ? 'apiVersion' : 'kind').string;
    if (object && meant) return { object, at: isOtherGroup ? apiVersion : kind, meant };
  }
  return nearlyNamed(from, type, name, namespace);
}

/** Another project may have a kind of the same name: Knative has a Service, and makes a plain one for each. */
function isSlipForGroup(type: ResourceType, group: string): boolean {
  const written = groupOf(type);
  if (type === 'core/Service') return false;
  const isKubernetes = !written.includes('.') || written.endsWith('.k8s.io');
  return isKubernetes || group.endsWith(`.${written}`) || nearMiss(written, [group]) === group;
}

export const correcting = ({ object, at, meant }: NearObject): Details => ({
  fixes: [fix(`Change to ${meant}`, set(at, meant))],
  related: [{ at: object.metadata.get('name'), message: `${object.toString()} is here.` }],
});
