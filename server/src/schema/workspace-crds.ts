// A CRD in the workspace may be newer than our data, or a fork's. What it declares is never called unknown.
import type { Cursor } from '../model/cursor';
import type { Resource } from '../model/resource';
import type { Index } from '../model/surroundings';

export const CRDS_BY_TYPE: Index = {
  type: 'apiextensions.k8s.io/CustomResourceDefinition',
  keyOf: ({ spec }) => `${spec.get('group').string}/${spec.get('names', 'kind').string}`,
};

/** The entries of `spec.versions` in the workspace's CRDs for the resource's kind and API version. */
export function declaredVersions(resource: Resource): Cursor[] {
  return resource.workspace
    .lookUp(CRDS_BY_TYPE, resource.type)
    .flatMap(({ spec }) => spec.get('versions').items)
    .filter((version) => version.get('name').is(resource.version ?? ''));
}

export function schemaAt(root: Cursor, { parent, name }: Cursor): Cursor {
  if (!parent) return root;
  const above = schemaAt(root, parent);
  return parent.isList ? above.get('items') : above.get('properties', name).or(above.get('additionalProperties'));
}

export const isDeclared = (resource: Resource, field: Cursor): boolean =>
  declaredVersions(resource).some((version) => schemaAt(version.get('schema', 'openAPIV3Schema'), field).isMap);
