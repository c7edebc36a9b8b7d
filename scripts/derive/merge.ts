// Turns the schemas of every release and API version into one set of named types.
import semver from 'semver';
import type {
  Constraint,
  Facts,
  FieldForm,
  KindFacts,
  ObjectType,
  Shape,
  ValueType,
} from '../../server/src/schema/facts';
import { availabilityOf, rangeOf, type Edition } from './availability';
import { constraintsOf } from './constraints';
import { groups, sortedGroups, tabulate } from './layout';
import { typeName, type NameTable } from './type-names';
import type { OpenApi, ServedKind } from './upstream';

/** What stands at one place of a kind in one edition. */
interface Occurrence extends Edition {
  readonly schema: OpenApi;
}

/** An object type as one edition has it. */
interface Snapshot extends Edition {
  readonly fields: Readonly<Record<string, FieldForm>>;
  readonly constraints: readonly Constraint[];
}

const COMMON_ROOT_FIELDS = ['apiVersion', 'kind', 'metadata', 'status'];

const editionKey = ({ release, api }: Edition): string => `${release} ${api}`;

/** What a list or map holds in the end, or the schema itself. */
function elementOf(schema: OpenApi): OpenApi {
  const inner = schema.items ?? schema.additionalProperties;
  return typeof inner === 'object' ? elementOf(inner) : schema;
}

function valueTypeOf(schema: OpenApi): ValueType {
  if (schema['x-kubernetes-int-or-string']) return 'int-or-string';
  if (schema.type !== 'object') return (schema.type ?? 'any') as ValueType;
  return schema.additionalProperties || schema['x-kubernetes-preserve-unknown-fields'] ? 'map' : 'object';
}

function shapeOf(schema: OpenApi, objectType: string | undefined, place: string): Shape {
  const type = valueTypeOf(schema);
  if (type !== 'object' && (schema.properties || constraintsOf(schema, place).length > 0)) {
    throw new Error(`${place} has fields or conditions but is no plain object, which the facts cannot express.`);
  }
  const { items, additionalProperties: values, format, pattern, anyCase, nullable } = schema;
  const { minimum, maximum, minLength, maxLength, minItems, maxItems } = schema;
  return {
    type,
    of: schema.properties && objectType,
    items: items && shapeOf(items, objectType, place),
    values: typeof values === 'object' ? shapeOf(values, objectType, place) : undefined,
    enum: schema.enum,
    ...{ anyCase, format, pattern, minimum, maximum, minLength, maxLength, minItems, maxItems, nullable },
    uniqueBy: schema['x-kubernetes-list-type'] === 'set' ? [] : schema['x-kubernetes-list-map-keys'],
    default: schema.default,
  };
}

/** Each distinct fact, with where it holds. */
function overEditions<T extends object>(
  snapshots: readonly Snapshot[],
  factsOf: (snapshot: Snapshot) => readonly T[],
): T[] {
  const stated = snapshots.flatMap((snapshot) => factsOf(snapshot).map((fact) => ({ snapshot, fact })));
  return [...groups(stated, ({ fact }) => JSON.stringify(fact))].flatMap(([json, alike]) => {
    const editions = alike.map(({ snapshot }) => snapshot);
    return availabilityOf(editions, snapshots).map((availability) => ({ ...(JSON.parse(json) as T), ...availability }));
  });
}

function objectTypeOf(unordered: Iterable<Snapshot>): ObjectType {
  const snapshots = [...unordered].sort((a, b) => semver.compare(a.release, b.release));
  const names = snapshots.flatMap((snapshot) => Object.keys(snapshot.fields));
  const constraints = overEditions(snapshots, (snapshot) => snapshot.constraints);
  const formsOf = (name: string): FieldForm | FieldForm[] => {
    const forms = overEditions(snapshots, ({ fields }) => (fields[name] ? [fields[name]] : []));
    return forms.length === 1 && forms[0] ? forms[0] : forms;
  };
  return {
    fields: tabulate(names, String, (_, name) => formsOf(name)),
    constraints: constraints.length > 0 ? constraints : undefined,
  };
}

class TypeTable {
  private readonly snapshotsByType = new Map<string, Map<string, Snapshot>>();

  constructor(private readonly names: NameTable) {}

  /** Records the object type at one place, with all below it, and returns its key. */
  add(name: string, place: string, occurrences: readonly Occurrence[], without: readonly string[] = []): string {
    const members = occurrences.flatMap((parent) =>
      Object.entries(parent.schema.properties ?? {})
        .filter(([field]) => !without.includes(field))
        .map(([field, schema]) => ({ field, parent, schema: field === 'status' && schema.properties ? {} : schema })),
    );
    const fieldsByParent = new Map(occurrences.map((parent) => [parent, {} as Record<string, FieldForm>]));
    for (const [field, ofField] of sortedGroups(members, (member) => member.field)) {
      const below = ofField.map(({ parent: { release, api }, schema }) => ({ release, api, schema }));
      const objectType = this.addField(name, field, `${place}.${field}`, below);
      for (const { parent, schema } of ofField) {
        const { deprecated, replacement } = schema;
        const required = parent.schema.required?.includes(field) || undefined;
        const form = { ...shapeOf(schema, objectType, `${place}.${field}`), required, deprecated, replacement };
        Object.assign(fieldsByParent.get(parent) ?? {}, { [field]: form });
      }
    }
    const snapshots = [...fieldsByParent].map(([{ release, api, schema }, fields]) => ({
      release,
      api,
      fields,
      constraints: constraintsOf(schema, place),
    }));
    return this.store(name, place, snapshots);
  }

  toFacts(): Facts['types'] {
    const sorted = [...this.snapshotsByType].sort(([a], [b]) => (a < b ? -1 : 1));
    return Object.fromEntries(sorted.map(([key, snapshots]) => [key, objectTypeOf(snapshots.values())]));
  }

  private addField(
    parent: string,
    field: string,
    place: string,
    occurrences: readonly Occurrence[],
  ): string | undefined {
    const objects = occurrences
      .map((each) => ({ ...each, schema: elementOf(each.schema) }))
      .filter(({ schema }) => schema.properties);
    if (!objects[0]) return undefined;
    const several = occurrences.some(({ schema }) => elementOf(schema) !== schema);
    return this.add(objects[0].schema.title ?? typeName(this.names, parent, field, several), place, objects);
  }

  /** Joins the first type of this name that agrees in every edition that both exist in. */
  private store(name: string, place: string, snapshots: readonly Snapshot[]): string {
    const agrees = (known: ReadonlyMap<string, Snapshot>): boolean =>
      snapshots.every(
        (snapshot) => JSON.stringify(known.get(editionKey(snapshot)) ?? snapshot) === JSON.stringify(snapshot),
      );
    const namesakes = [...this.snapshotsByType].filter(([key]) => key.split('@')[0] === name);
    const newKey = namesakes.length === 0 ? name : `${name}@${place.replace('.spec.', '.')}`;
    const [key, known] = namesakes.find(([, each]) => agrees(each)) ?? [newKey, new Map<string, Snapshot>()];
    for (const snapshot of snapshots) known.set(editionKey(snapshot), snapshot);
    this.snapshotsByType.set(key, known);
    return key;
  }
}

function statusOf(editions: readonly ServedKind[]): KindFacts['status'] {
  const statuses = editions.flatMap(({ schema }) => schema.properties?.status ?? []);
  if (statuses.length === 0) return undefined;
  if (statuses.some((status) => valueTypeOf(status) !== 'object')) return true;
  return [...new Set(statuses.flatMap(({ properties = {} }) => Object.keys(properties)))].sort();
}

export function mergeFacts(served: readonly (ServedKind & Edition)[], names: NameTable): Facts {
  const types = new TypeTable(names);
  const releasesOf = (editions: readonly Edition[]): string[] => editions.map(({ release }) => release);

  function kindFacts(editions: typeof served, kind: string): KindFacts {
    const deprecated = editions.filter((edition) => edition.deprecated);
    const rangeOfApi = (ofApi: readonly Edition[], api: string): string =>
      rangeOf(releasesOf(ofApi), releasesOf(editions.filter((edition) => edition.api === api)));
    return {
      type: types.add(kind, kind, editions, COMMON_ROOT_FIELDS),
      scope: editions.at(-1)?.scope ?? 'namespace',
      status: statusOf(editions),
      deprecatedApis: deprecated.length > 0 ? tabulate(deprecated, ({ api }) => api, rangeOfApi) : undefined,
    };
  }

  const kinds = tabulate(
    served,
    ({ group }) => group,
    (ofGroup) => tabulate(ofGroup, ({ kind }) => kind, kindFacts),
  );
  return { kinds, types: types.toFacts() };
}
