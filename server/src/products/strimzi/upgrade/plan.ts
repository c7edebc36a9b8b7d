// The whole conversion of one object: its document, and every kustomize patch that any build applies to it.
import { uniqueBy } from '../../../model/collections';
import type { Cursor } from '../../../model/cursor';
import { type Change, copy, remove, set, together } from '../../../model/fix';
import { memoized } from '../../../model/memoized';
import { type AppliedPatch, KUSTOMIZATION, type Resource } from '../../../model/resource';
import type { Surroundings } from '../../../model/surroundings';
import { BRIDGE, CONNECT, CONNECTOR, KAFKA, MIRROR_MAKER_2, NODE_POOL, REBALANCE, TOPIC, USER } from '../kinds';
import { identityOf } from '../workers';
import { convertBridge, convertConnect, convertConnector } from './clients';
import { convertKafka, convertPool } from './kafka';
import { convertMirrorMaker2 } from './mirror-maker';
import { type Converter, forAPerson, renamed, required, type Step } from './step';

const withSpec: Converter = (written) => required(written, written.spec, {});

const convertUser: Converter = (written) => [
  ...withSpec(written),
  ...written.spec
    .get('authorization', 'acls')
    .items.flatMap((acl) => renamed(acl, 'operation', 'operations', (at) => [at.text ?? copy(at) ?? null])),
];

export const CONVERTERS = new Map<Resource['type'], Converter>([
  [KAFKA, convertKafka],
  [NODE_POOL, convertPool],
  [TOPIC, withSpec],
  [USER, convertUser],
  [REBALANCE, withSpec],
  [CONNECT, convertConnect],
  [CONNECTOR, convertConnector],
  [MIRROR_MAKER_2, convertMirrorMaker2],
  [BRIDGE, convertBridge],
  ['core.strimzi.io/StrimziPodSet', () => []],
]);

export interface Plan {
  readonly steps: readonly Step[];
  /** The first step that needs a person. */
  readonly obstacle: Step | undefined;
  /** All of it, or nothing. */
  readonly change: Change;
  /** The document and its patches. */
  readonly roots: readonly Cursor[];
}

const isOutdated = (at: Cursor): boolean => /(^|\/)v1(alpha|beta)\d$/.test(at.text ?? '');

/** The selectors in `replacements` that name an old version. They would no longer find a converted object. */
const outdatedSelectors = memoized((workspace: Surroundings) =>
  workspace
    .ofType(KUSTOMIZATION)
    .flatMap(({ root }) => root.get('replacements').items)
    .flatMap((replacement) => [
      replacement.get('source'),
      ...replacement.get('targets').items.flatMap((target) => [target.get('select'), ...target.get('reject').items]),
    ])
    .filter((selector) => isOutdated(selector.get('version'))),
);

const selectorsOf = ({ workspace, kind, origin }: Resource): Cursor[] =>
  origin.build
    ? outdatedSelectors(workspace).filter(
        (at) => at.get('kind').is(kind) && origin.build?.inputs.has(at.key.source.path),
      )
    : [];

export const planFor = (resource: Resource): Plan => planOfFirstCopy(resource.copies[0] ?? resource);

const planOfFirstCopy = memoized((resource: Resource): Plan => {
  const applied = resource.copies;
  const stepsOf = (root: Cursor, isPatch: boolean): Step[] =>
    CONVERTERS.get(resource.type)?.({ resource, root, spec: root.get('spec'), isPatch, applied }) ?? [];
  const patches = applied.flatMap(({ origin }) => origin.patches ?? []);
  const distinct = (partOf: (patch: AppliedPatch) => Cursor): Cursor[] =>
    uniqueBy(patches.map(partOf), ({ key }) => `${key.source.path}:${key.source.offset + key.start}`);
  const bodies = distinct(({ body }) => body);
  const roots = [resource.asWritten, ...bodies];
  const operations = bodies.flatMap(({ items }) => items);
  const own = stepsOf(resource.asWritten, false);
  const moving = operations.length > 0 ? [...applied.flatMap(({ root }) => stepsOf(root, false)), ...own] : [];
  const steps = [
    ...own,
    ...bodies.filter(({ isMap }) => isMap).flatMap((body) => stepsOf(body, true)),
    ...operations.flatMap((operation) => operationSteps(operation, moving, resource)),
  ];

  const versions = [
    ...roots
      .map((root) => root.get('apiVersion'))
      .filter(isOutdated)
      .map((at) => set(at, `${resource.group}/v1`)),
    ...distinct(({ target }) => target)
      .filter((target) => isOutdated(target.get('version')))
      .map(retarget),
    remove(...applied.flatMap(selectorsOf).map((selector) => selector.get('version'))),
  ];
  return {
    steps,
    roots,
    obstacle: steps.find(({ change }) => !change),
    change: together(...versions, ...steps.map(({ change }) => change)),
  };
});

/** A target with no name also selects other objects, which may convert later or never. */
const retarget = (target: Cursor): Change =>
  /^[\w.-]+$/.test(target.get('name').text ?? '') ? set(target.get('version'), 'v1') : remove(target.get('version'));

const pointerTo = ({ path }: Cursor): string => path.map((name) => `/${name}`).join('');

/** A JSON patch that reaches a field which moves. Only Connect's identity has a plain new path. */
function operationSteps(operation: Cursor, moving: readonly Step[], resource: Resource): Step[] {
  const path = operation.get('path');
  const identity = resource.type === CONNECT ? identityOf(resource, resource.spec) : [];
  const part = identity.find(({ option }) => path.is(pointerTo(option)));
  if (part && operation.get('op').is('add', 'replace'))
    return [
      {
        at: path,
        difference: `v1 has ${part.field.name} in place of ${part.option.name}.`,
        change: set(path, pointerTo(part.field)),
      },
    ];

  const overlaps = (at: Cursor): boolean =>
    `${path.text}/`.startsWith(`${pointerTo(at)}/`) || pointerTo(at).startsWith(`${path.text}/`);
  const step = moving.find(({ at, covers = [] }) =>
    [at, ...covers].some((place) => place.isPresent && overlaps(place)),
  );
  return step ? forAPerson([path], `${step.difference} Rewrite the JSON patch that reaches ${path.text}.`) : [];
}
