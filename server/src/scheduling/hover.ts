// The table of nodes on `tolerations`, `affinity`, `nodeSelector` or a component's key.
import { posix } from 'node:path';
import { defined, unique } from '../model/collections';
import type { Cursor } from '../model/cursor';
import type { PodGroup } from '../model/pod';
import type { Resource } from '../model/resource';
import { listed, markdownTable, markdownText } from '../model/text';
import { type FargateState, type Fit, type Placement, Schedules } from './placement';
import { describeAmount } from './requests';
import { describeRequirement } from './selection';
import { describeTaint } from './tolerations';

const MOST_ROWS = 12;
const MOST_TABLES = 4;

const NO_NODES =
  'No nodes are in view, so oplint cannot say where these pods will run. Put Node manifests (`kubectl get nodes -o yaml`), ' +
  'a kind config, an eksctl file or Karpenter NodePools in this folder or one above it, or name them under `nodes:` in `.oplint.yaml`.';

const ON_FARGATE: Record<FargateState, readonly [string, string]> = {
  selected: ['yes', 'a profile selects them'],
  unselected: ['no', 'no profile selects them'],
  unverified: ['unknown', 'only if a profile selects them, and no profiles are in view'],
  undecided: ['unknown', 'their namespace or labels are not known'],
};

/** Markdown, where `key` is one that decides where some pods go. */
export function placementHover(resource: Resource, key: Cursor): string | undefined {
  const placesOf = (pod: PodGroup): Cursor[] => defined([pod.at, pod.nodeSelector, pod.affinity, ...pod.tolerations]);
  const placements = Schedules.readings(resource)
    .flat()
    .flatMap(({ siblings }) => siblings)
    .filter(({ pod }) => placesOf(pod).some((place) => place.isWritten && place.key === key.key));
  if (placements.length === 0) return undefined;
  return unique(placements.map(tableOf)).slice(0, MOST_TABLES).join('\n\n');
}

function tableOf({ pod, family, cluster, fits, fargate, needsFargate }: Placement): string {
  const rows = [...(fargate ? [['Fargate', ...ON_FARGATE[fargate]]] : []), ...(needsFargate ? [] : fits.map(rowOf))];
  if (rows.length === 0) return NO_NODES;
  const more = rows.splice(MOST_ROWS).length;
  const files = unique(cluster.sources.map(({ path }) => posix.relative(family.resource.workspace.root, path)));
  return defined([
    `**Where the pods of ${markdownText(pod.name)} can run**${files.length > 0 ? `, by ${markdownText(listed(files.slice(0, 3)))}` : ''}`,
    markdownTable(['Node', 'Takes them', 'Why'], rows),
    more > 0 ? `And ${more} more.` : undefined,
    cluster.isOpen && !needsFargate ? 'The cluster may have further nodes.' : undefined,
  ]).join('\n\n');
}

function rowOf({ node, unmet, untolerated, exceeded: [request] }: Fit): string[] {
  if (unmet) return [node.name, 'no', `they require ${describeRequirement(unmet)}`];
  if (untolerated.length > 0) return [node.name, 'no', `untolerated taint ${listed(untolerated.map(describeTaint))}`];
  if (request) return [node.name, 'no', `they request ${describeAmount(request.resource, request.amount)}`];
  return node.taints ? [node.name, 'yes', ''] : [node.name, 'unknown', 'its taints are not known'];
}
