// How closely two resources belong together. docs/workspaces.md explains the order.
import type { Resource } from '../model/resource';

/** They are never applied to one cluster. */
export const APART = -1;
const SAME_CLUSTER = 1_000;
export const TOGETHER = 1_000_000;

const ENVIRONMENTS = new Map([
  ['dev', 'dev'],
  ['development', 'dev'],
  ['stage', 'staging'],
  ['staging', 'staging'],
  ['prod', 'prod'],
  ['production', 'prod'],
  ['qa', 'qa'],
  ['uat', 'uat'],
]);

export function proximity(a: Resource, b: Resource): number {
  const [buildA, buildB] = [a.origin.build, b.origin.build];
  if (buildA === buildB && (buildA || a.path === b.path)) return TOGETHER;
  const areVariants = buildA && buildB && (buildA.inputs.has(b.path) || buildB.inputs.has(a.path));
  if (areVariants || environmentsDiffer(a, b)) return APART;
  const sameCluster = buildA?.cluster !== undefined && buildA.cluster === buildB?.cluster;
  return (sameCluster ? SAME_CLUSTER : 0) + commonDepth(a.folder, b.folder);
}

function commonDepth(a: string, b: string): number {
  let depth = 0;
  for (let at = 0; ; at++) {
    const [ofA, ofB] = [a[at] ?? '/', b[at] ?? '/'];
    if (ofA !== ofB) return depth;
    if (ofA === '/') depth++;
    if (at >= a.length || at >= b.length) return depth;
  }
}

function environmentsDiffer(a: Resource, b: Resource): boolean {
  const ofB = environmentsOf(b);
  const ofA = ofB.length > 0 ? environmentsOf(a) : [];
  return ofA.length > 0 && !ofA.some((environment) => ofB.includes(environment));
}

const ENVIRONMENT_WORD = new RegExp(`(?<=^|[/_.-])(${[...ENVIRONMENTS.keys()].join('|')})(?=$|[/_.-])`, 'gi');

function environmentsOf({ origin, path, workspace }: Resource): string[] {
  const words = (origin.build?.folder ?? path).slice(workspace.root.length).match(ENVIRONMENT_WORD);
  return words?.flatMap((word) => ENVIRONMENTS.get(word.toLowerCase()) ?? []) ?? [];
}

/** Its path names an environment, and not the one for development. */
export function isForRealUse(resource: Resource): boolean {
  const named = environmentsOf(resource);
  return named.length > 0 && !named.includes('dev');
}
