// "Import Nodes from Cluster": of each node, only what the scheduling checks read.
import { runProgram } from '../host/programs';
import { Cursor } from '../model/cursor';
import { printable } from '../model/text';
import { builtIn } from '../yaml/build';
import { blockLines, type Content, habitsOf } from '../yaml/render';
import type { Json } from '../yaml/tree';
import type { ClusterNodes } from './requests';

const TIMEOUT_MS = 60_000;
/** A node lists its images too, so a large cluster prints tens of megabytes. */
const MOST_BYTES = 256 * 1024 * 1024;

const HEADER = [
  "# A cluster's nodes, for oplint's scheduling checks. Do not apply this file.",
  '# They count for the manifests in this folder and below.',
];

export async function clusterNodes(): Promise<ClusterNodes> {
  const outcome = await runProgram('kubectl', ['get', 'nodes', '--output', 'json'], TIMEOUT_MS, MOST_BYTES);
  if (outcome.status !== 'ok') return { failure: printable(outcome.message) };
  const list = parsed(outcome.output)?.get('items');
  if (!list?.isList) return { failure: 'kubectl did not print a list of nodes.' };
  if (list.items.length === 0) return { failure: 'The cluster has no nodes.' };
  const habits = habitsOf(builtIn(null).source);
  const lines = list.items.flatMap((node) => ['---', ...blockLines(manifestOf(node), 0, habits)]);
  return { text: [...HEADER, ...lines, ''].join('\n'), count: list.items.length };
}

function parsed(output: string): Cursor | undefined {
  try {
    return Cursor.root(builtIn(JSON.parse(output) as Json), 'kubectl');
  } catch {
    return undefined;
  }
}

const textsOf = (entries: readonly Cursor[]): Record<string, string> =>
  Object.fromEntries(entries.map(({ name, scalar }) => [name, scalar?.text ?? '']));

function manifestOf(node: Cursor): Record<string, Content> {
  const metadata = node.get('metadata');
  return {
    apiVersion: 'v1',
    kind: 'Node',
    metadata: { ...textsOf(metadata.present('name')), labels: textsOf(metadata.get('labels').entries) },
    spec: { taints: node.get('spec', 'taints').items.map((taint) => textsOf(taint.present('key', 'value', 'effect'))) },
    status: { allocatable: textsOf(node.get('status', 'allocatable').entries) },
  };
}
