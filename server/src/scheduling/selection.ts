// Which nodes a pod asks for: its nodeSelector, and its required node affinity.
import type { Cursor } from '../model/cursor';
import { expressionFault } from '../model/labels';
import type { NodeGroup, PodGroup } from '../model/pod';

export interface Requirement {
  readonly key: string;
  readonly operator: string;
  readonly values: readonly string[];
  /** The selector's entry, the expression, or the setting that implies it. */
  readonly at: Cursor;
}

export interface Selection {
  /** All of these must hold. */
  readonly always: readonly Requirement[];
  /** Of these one must hold whole, if there are any. */
  readonly terms: readonly (readonly Requirement[])[];
  /** False where an unknown or invalid part was left out, so that it selects more nodes than the real one. */
  readonly isExact: boolean;
}

export const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';
export const PREFERRED = 'preferredDuringSchedulingIgnoredDuringExecution';

export function selectionOf({ nodeSelector, affinity, requiredLabel }: PodGroup): Selection {
  const terms = affinity?.get('nodeAffinity', REQUIRED, 'nodeSelectorTerms');
  let isExact = nodeSelector?.isComplete !== false && terms?.isComplete !== false;
  const known = (requirement: Requirement | undefined): Requirement[] => {
    isExact &&= requirement !== undefined;
    return requirement ? [requirement] : [];
  };
  const always = (nodeSelector?.entries ?? []).flatMap((at) =>
    known(at.string === undefined ? undefined : { key: at.name, operator: 'In', values: [at.string], at }),
  );
  if (requiredLabel?.string)
    always.push({ key: requiredLabel.string, operator: 'Exists', values: [], at: requiredLabel });
  const read = (terms?.isComplete ? terms.items : []).map((term) => {
    isExact &&= term.get('matchExpressions').isComplete && term.get('matchFields').isAbsent;
    return term.get('matchExpressions').items.flatMap((expression) => known(requirementAt(expression)));
  });
  return { always, terms: read, isExact };
}

function requirementAt(at: Cursor): Requirement | undefined {
  const [key, operator, values] = [at.get('key').string, at.get('operator').string, at.get('values').strings];
  return key && operator && values && !expressionFault(at, ['Gt', 'Lt']) ? { key, operator, values, at } : undefined;
}

/** False only where the node certainly does not meet it. */
export function mayMeet(node: NodeGroup, { key, operator, values }: Requirement): boolean {
  const possible = node.label(key);
  if (possible === 'any') return true;
  switch (operator) {
    case 'In':
      return possible.some((value) => values.includes(value));
    case 'NotIn':
      return possible.length === 0 || possible.some((value) => !values.includes(value));
    case 'Exists':
      return possible.length > 0;
    case 'DoesNotExist':
      return possible.length === 0;
    default:
      return possible.some(
        (value) =>
          /^-?\d+$/.test(value) && Math.sign(Number(value) - Number(values[0])) === (operator === 'Gt' ? 1 : -1),
      );
  }
}

/** The first requirement that keeps the pod off the node. */
export function unmetBy(node: NodeGroup, { always, terms }: Selection): Requirement | undefined {
  const unmetIn = (requirements: readonly Requirement[]): Requirement | undefined =>
    requirements.find((one) => !mayMeet(node, one));
  const ofTerms = terms.map(unmetIn);
  return unmetIn(always) ?? (ofTerms.includes(undefined) ? undefined : ofTerms[0]);
}

export function describeRequirement({ key, operator, values }: Requirement): string {
  if (operator === 'In' && values.length === 1) return `${key}=${values[0] || '""'}`;
  if (operator === 'Exists' || operator === 'DoesNotExist')
    return `${operator === 'Exists' ? 'the' : 'no'} label ${key}`;
  return `${key} ${operator} (${values.toSorted().join(', ')})`;
}

/** What holds on every node that the pod can go to. */
export function requirementsOf({ always, terms: [first = [], ...rest] }: Selection): Requirement[] {
  const isIn = (term: readonly Requirement[], one: Requirement): boolean =>
    term.map(describeRequirement).includes(describeRequirement(one));
  return [...always, ...first.filter((one) => rest.every((term) => isIn(term, one)))];
}

/** The requirement for exactly this label. */
export function requirementFor(selection: Selection, key: string, value: string): Requirement | undefined {
  return requirementsOf(selection).find(
    (one) => one.key === key && one.operator === 'In' && one.values.length === 1 && one.values[0] === value,
  );
}
