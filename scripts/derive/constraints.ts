import { createHash } from 'node:crypto';
import type { Constraint } from '../../server/src/schema/facts';
import type { OpenApi } from './upstream';

const BUDGET = ['minAvailable', 'maxUnavailable'];
const LIFETIME = ['renewalDays', 'validityDays'];

/** What each of upstream's CEL rules demands, by the start of the SHA-256 of its text. */
const CEL_RULES: Record<string, Constraint> = {
  '13fb5ffd4d58': { rule: 'all', fields: ['valueFrom'], when: { field: 'type', is: 'jmxPrometheusExporter' } },
  '698bbb41163d': { rule: 'other-than', fields: ['type'], value: 'strimziMetricsReporter' },
  b5a1c4335787: { rule: 'all', fields: ['topologyKey'], when: { field: 'type', is: 'topology-label', orAbsent: true } },
  eeb8f68d9e6d: { rule: 'all', fields: ['envVarName'], when: { field: 'type', is: 'environment-variable' } },
  '2b1a93bcb167': { rule: 'none', fields: LIFETIME, when: { field: 'type', isNot: 'tls' } },
  b6280101ef36: { rule: 'all-or-none', fields: LIFETIME, when: { field: 'type', is: 'tls' } },
  f052b3126950: { rule: 'ascending', fields: LIFETIME, when: { field: 'type', is: 'tls' } },
  '42af8187aa86': { rule: 'at-least-one', fields: BUDGET },
  fb781c62905a: { rule: 'at-most-one', fields: BUDGET },
};

function fromCel(rule: string, place: string): Constraint {
  const hash = createHash('sha256').update(rule).digest('hex').slice(0, 12);
  const known = CEL_RULES[hash];
  if (!known) throw new Error(`${place} has a new CEL rule. Say what it demands as ${hash} in CEL_RULES:\n${rule}`);
  return known;
}

function fromOneOf(alternatives: readonly OpenApi[], place: string): Constraint[] {
  const fields = alternatives.flatMap((alternative) => alternative.required ?? []);
  // A single alternative that requires nothing always holds.
  if (alternatives.length === 1 && fields.length === 0) return [];
  if (fields.length !== alternatives.length) throw new Error(`${place} has a oneOf that is no choice between fields.`);
  return [{ rule: 'exactly-one', fields }];
}

export function constraintsOf(schema: OpenApi, place: string): Constraint[] {
  return [
    ...(schema.oneOf ? fromOneOf(schema.oneOf, place) : []),
    ...(schema['x-kubernetes-validations'] ?? []).map(({ rule }) => fromCel(rule, place)),
  ];
}
