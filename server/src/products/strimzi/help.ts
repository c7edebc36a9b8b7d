// What the editor offers beyond the schema.
import { defined, unique } from '../../model/collections';
import type { Cursor } from '../../model/cursor';
import type { Suggestion } from '../../model/product';
import type { Resource } from '../../model/resource';
import type { Span } from '../../yaml/tree';
import { configCompletions } from './config/help';
import { CLUSTER_LABEL, CONNECT, CONNECTOR, KAFKA } from './kinds';
import { checkedVersionOf, kafkaVersionsOfSome } from './versions';

const isClusterLabel = ({ path }: Cursor): boolean => path.join(' ') === `metadata labels ${CLUSTER_LABEL}`;

const ownerTypeOf = ({ type }: Resource): Resource['type'] => (type === CONNECTOR ? CONNECT : KAFKA);

export function completions(resource: Resource, at: Cursor, wanted: 'key' | 'value'): Suggestion[] {
  if (wanted === 'key') return at.path.join('.') === 'metadata.labels' ? [{ label: CLUSTER_LABEL }] : configCompletions(resource, at, wanted);
  if (isClusterLabel(at)) return unique(defined(resource.visible(ownerTypeOf(resource)).map(({ name }) => name))).map((label) => ({ label }));
  if (at.path.join('.') !== checkedVersionOf(resource)?.path.join('.')) return configCompletions(resource, at, wanted);
  return kafkaVersionsOfSome(resource.releases).toReversed().map((label) => ({ label }));
}

export function definition(resource: Resource, at: Cursor): Span[] {
  if (!isClusterLabel(at) || at.text === undefined) return [];
  const owners = resource.nearest(ownerTypeOf(resource), { name: at.text });
  return owners.map(({ metadata }) => metadata.get('name').span);
}
