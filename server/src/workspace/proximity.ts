// How closely two resources belong together. docs/workspaces.md explains the order.
import { getOrAdd } from '../model/collections';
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
  const [stepsA, stepsB] = [a.split('/'), b.split('/')];
  const fork = stepsA.findIndex((step, index) => step !== stepsB[index]);
  return fork < 0 ? stepsA.length : fork;
}

function environmentsDiffer(a: Resource, b: Resource): boolean {
  const [ofA, ofB] = [environmentsOf(a), environmentsOf(b)];
  return ofA.length > 0 && ofB.length > 0 && !ofA.some((environment) => ofB.includes(environment));
}

const environments = new WeakMap<Resource, string[]>();

function environmentsOf(resource: Resource): string[] {
  return getOrAdd(environments, resource, () => {
    const place = resource.origin.build?.folder ?? resource.path;
    const words = place
      .slice(resource.workspace.root.length)
      .toLowerCase()
      .split(/[/_.-]/);
    return words.flatMap((word) => ENVIRONMENTS.get(word) ?? []);
  });
}

/** Its path names an environment, and not the one for development. */
export function isForRealUse(resource: Resource): boolean {
  const named = environmentsOf(resource);
  return named.length > 0 && !named.includes('dev');
}
