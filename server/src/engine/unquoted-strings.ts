// `yaml/not-a-string` in what is ours though we hold no schema for it: Nodes, an operator's workload, a chart's values.
import type { Cursor } from '../model/cursor';
import { WORKLOADS } from '../model/image';
import type { Resource } from '../model/resource';
import { defineRule } from '../model/rule';
import { modelsOf } from '../model/subject';
import { RULE_TEXTS } from '../schema/rule-texts';
import { notAString } from '../schema/scalars';
import { INSTALL_TYPES, installsIn } from '../workspace/charts/installs';
import { resolvePlain } from '../yaml/scalars';
import { textOf } from '../yaml/tree';
import { runsAnOperator } from './ownership';

// Paths are dotted, and `*` is every entry or item.
const METADATA = ['metadata.labels.*', 'metadata.annotations.*'];
const NODE = [...METADATA, 'spec.taints.*.value'];
const WORKLOAD = [
  ...METADATA,
  ...METADATA.map((path) => `spec.template.${path}`),
  'spec.template.spec.nodeSelector.*',
  'spec.template.spec.containers.*.env.*.value',
  'spec.selector.matchLabels.*',
];
/** Our charts copy these into a pod as they are, from the top of the values or from a component's key. */
const VALUES = ['nodeSelector.*', 'podAnnotations.*'].flatMap((path) => [path, `*.${path}`]);

const step = (found: Cursor[], key: string): Cursor[] =>
  found.flatMap((at) => (key === '*' ? [...at.entries, ...at.items] : at.present(key)));

const below = (root: Cursor, paths: readonly string[]): Cursor[] =>
  paths.flatMap((path) => path.split('.').reduce(step, [root]));

function stringsOf(resource: Resource): Cursor[] {
  if (resource.type === 'core/Node') return below(resource.root, NODE);
  if (WORKLOADS.includes(resource.type)) return runsAnOperator(resource) ? below(resource.root, WORKLOAD) : [];
  return installsIn(resource).flatMap(({ chart, written }) => below(written, [...VALUES, ...(chart.strings ?? [])]));
}

const id = 'yaml/not-a-string';

export const unquotedString = defineRule({
  id,
  ...RULE_TEXTS[id],
  templates: true,
  on: modelsOf(['core/Node', ...WORKLOADS, ...INSTALL_TYPES], (resource) =>
    stringsOf(resource).filter(
      // Quotes do not help a `--set` value, and kustomize hands a HelmRelease's `yes` on as a string.
      ({ scalar }) => scalar && typeof resolvePlain(textOf(scalar), resource.root.dialect) !== 'string',
    ),
  ),
  check(at, report) {
    const issue = notAString(at);
    if (issue) report(at, issue.message, issue);
  },
});
