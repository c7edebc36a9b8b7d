import { describe, expect, it } from 'vitest';
import { engineWith, ROOT } from '../support/engine';

const DRUID = `apiVersion: druid.apache.org/v1alpha1
kind: Druid
metadata: {name: metrics, namespace: analytics}
spec:
  nodes:
    brokers:
      nodeType: broker
      replicas: 1
      nodeSelector: {pool: query}
      resources: {requests: {cpu: "4"}}
`;

const node = (name: string, pool: string, rest = '') =>
  `apiVersion: v1\nkind: Node\nmetadata: {name: ${name}, labels: {pool: ${pool}}}\n${rest}\n`;

const hoverOnSelector = (files = {}) =>
  engineWith({ 'druid.yaml': DRUID, ...files })
    .hover(`${ROOT}/druid.yaml`, { line: 8, character: 8 })
    ?.markdown.replace(/\\(.)/g, '$1');

describe('placement on hover', () => {
  it('says of each node whether it takes the pods, and why not', () => {
    const nodes = [
      node('fits', 'query'),
      node('other', 'data'),
      node('tainted', 'query', 'spec: {taints: [{key: spot, effect: NoSchedule}]}'),
      node('small', 'query', 'status: {allocatable: {cpu: "2"}}'),
    ];
    const markdown = hoverOnSelector({ 'nodes.yaml': nodes.join('---\n') });
    expect(markdown).toContain('| fits | yes |');
    expect(markdown).toContain('| other | no | they require pool=query |');
    expect(markdown).toContain('| tainted | no | untolerated taint spot:NoSchedule |');
    expect(markdown).toContain('| small | no | they request 4 cpu |');
  });

  it('says that Fargate depends on a profile', () => {
    expect(hoverOnSelector({ '.oplint.yaml': 'platforms: [eks-fargate]' })).toContain(
      '| Fargate | unknown | only if a profile selects them',
    );
  });

  it('says how to supply nodes where there are none', () => {
    expect(hoverOnSelector()).toContain('kubectl get nodes -o yaml');
  });
});
