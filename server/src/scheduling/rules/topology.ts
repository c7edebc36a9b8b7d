// Anti-affinity and spread constraints that the nodes cannot satisfy.
import { sum, unique } from '../../model/collections';
import type { Cursor } from '../../model/cursor';
import { append, copy, type Fix, fix, remove, set } from '../../model/fix';
import { selects } from '../../model/labels';
import type { NodeGroup, PodGroup } from '../../model/pod';
import { defineRule } from '../../model/rule';
import { counted } from '../../model/text';
import { HOSTNAME } from '../nodes/node-group';
import { type Placement, Placements, Schedules } from '../placement';
import { PREFERRED, REQUIRED } from '../selection';
import { nodesInView } from '../reporting';

const repelling = ({ affinity }: PodGroup): Cursor[] => affinity?.get('podAntiAffinity', REQUIRED).items ?? [];

/** Whether the term certainly keeps its pod apart from these pods of the same namespace. */
function repels(term: Cursor, { pod, family }: Placement): boolean {
  const namespaces = term.get('namespaces').strings;
  const inNamespace = namespaces?.length === 0 || namespaces?.includes(family.namespace ?? '');
  const isPlain = ['namespaceSelector', 'matchLabelKeys', 'mismatchLabelKeys'].every((key) => term.get(key).isAbsent);
  return (
    Boolean(inNamespace) &&
    isPlain &&
    term.get('labelSelector').isMap &&
    selects(term.get('labelSelector'), pod.labels) === true
  );
}

/** How many different values of the label the nodes can have. A node without the label limits nothing. */
function domainsAmong(nodes: readonly NodeGroup[], key: string): number {
  if (key === HOSTNAME) return sum(nodes.map(({ count }) => count)) ?? Infinity;
  const values = nodes.map((node) => node.label(key));
  return values.some((own) => own === 'any' || own.length === 0) ? Infinity : unique(values.flat()).length;
}

export const antiAffinityExceedsNodes = defineRule({
  id: 'scheduling/anti-affinity-exceeds-nodes',
  severity: 'warning',
  cause: 'A required anti-affinity term keeps the pods apart, and there are more of them than nodes or zones to go to.',
  consequence: 'The pods that are left over stay Pending.',
  remedies: [
    'Add nodes, or lower the replicas.',
    'Make the term preferred, so that pods may share a node when they must.',
  ],
  on: Schedules,
  check({ placements, siblings }, report) {
    for (const placement of placements) {
      for (const term of repelling(placement.pod).filter((own) => repels(own, placement))) {
        const key = term.get('topologyKey').string ?? '';
        const isRival = (other: Placement): boolean =>
          repels(term, other) &&
          repelling(other.pod).some((own) => own.get('topologyKey').is(key) && repels(own, other));
        const crowds = [siblings.filter(isRival), [placement]].map((rivals) => {
          const nodes = unique(rivals.flatMap(({ usable }) => usable));
          const isSure = rivals.every(({ usable }) => usable.length > 0);
          return {
            nodes,
            pods: sum(rivals.map(({ pod }) => pod.count)) ?? 0,
            room: isSure ? domainsAmong(nodes, key) : Infinity,
          };
        });
        const crowd = crowds.find(({ pods, room }) => pods > room);
        if (!crowd) continue;
        const { nodes, pods, room } = crowd;
        const places = key === HOSTNAME ? counted(room, 'usable node') : `${counted(room, 'value')} of ${key}`;
        const { replicas, count } = placement.pod;
        const message = `${term.isWritten ? 'This' : 'A built-in'} anti-affinity keeps ${pods} pods apart, and the cluster has ${places}: ${pods - room} will stay Pending.`;
        report(term.isWritten ? term : replicas, message, {
          fixes: [
            madePreferred(term),
            count === pods ? fix(`Lower the replicas to ${room}`, set(replicas, room)) : undefined,
          ],
          related: nodesInView(nodes),
        });
      }
    }
  },
});

function madePreferred(term: Cursor): Fix | undefined {
  const [list, podAffinityTerm] = [term.parent, copy(term)];
  if (!term.isWritten || !list?.parent || podAffinityTerm === undefined) return undefined;
  return fix(
    'Make it preferred',
    remove(list.items.length === 1 ? list : term),
    append(list.parent.get(PREFERRED), { weight: 100, podAffinityTerm }),
  );
}

export const spreadKeyMissing = defineRule({
  id: 'scheduling/spread-key-missing',
  severity: 'warning',
  cause:
    'A `DoNotSchedule` spread constraint, or a required pod affinity, names a `topologyKey` that no usable node has as a label.',
  consequence: 'The scheduler passes over every node without that label, so the pods stay Pending.',
  remedies: ['Label the nodes, or use a label that they have.', 'Use `whenUnsatisfiable: ScheduleAnyway`.'],
  on: Placements,
  check({ pod, usable }, report) {
    const spreads = (pod.spreadConstraints?.items ?? []).filter((constraint) =>
      constraint.get('whenUnsatisfiable').is('DoNotSchedule'),
    );
    for (const constraint of [...spreads, ...(pod.affinity?.get('podAffinity', REQUIRED).items ?? [])]) {
      const key = constraint.get('topologyKey');
      const lacksIt = (node: NodeGroup): boolean => node.label(key.string ?? '').length === 0;
      if (!key.string || usable.length === 0 || !usable.every(lacksIt)) continue;
      report(
        key,
        `The pods of ${pod.name} will stay Pending: no node that they can go to has the label ${key.string}.`,
        {
          fixes: spreads.includes(constraint)
            ? [fix('Use ScheduleAnyway', set(constraint.get('whenUnsatisfiable'), 'ScheduleAnyway'))]
            : [],
          related: nodesInView(usable),
        },
      );
    }
  },
});
