// Strimzi's CRDs do not say what is deprecated; its API reference does. Go projects say it in a field's description.
import type { OpenApi, ServedKind } from './upstream';

interface ReferenceField {
  /** The names of the types that its value may have. */
  readonly types: readonly string[];
  readonly deprecated: boolean;
  readonly replacement?: string;
}

type Reference = ReadonlyMap<string, ReadonlyMap<string, ReferenceField>>;

function parseReference(asciidoc: string): Reference {
  const sections = asciidoc.split(/^\[id='type-/m).slice(1);
  return new Map(sections.map((section) => [section.slice(0, section.indexOf('-')), parseFields(section)]));
}

function parseFields(section: string): Map<string, ReferenceField> {
  // Older releases put a row's cells in another order and on fewer lines.
  const rows = section
    .split(/^\|(?=(?!(?:string|integer|boolean|number|map|object)$)[a-z]\w*(?:$| +1\.2\+))/m)
    .slice(1);
  return new Map(
    rows.map((row) => {
      const name = row.slice(0, row.search(/\W/));
      const notice = new RegExp(
        `The \`${name}\` property has been deprecated(?:, and should now be configured using \`(.+?)\`)?`,
      ).exec(row);
      const types = [...row.matchAll(/xref:type-(\w+)-/g)].map(([, type = '']) => type);
      return [name, { types, deprecated: notice !== null, replacement: notice?.[1] }];
    }),
  );
}

/** A copy of the schema in which `mark` has had its say on every field. What it returns is handed to the fields below. */
function mapFields<T>(
  schema: OpenApi,
  state: T,
  mark: (field: string, schema: OpenApi, state: T) => [OpenApi, T],
): OpenApi {
  const { items, additionalProperties: values, properties } = schema;
  if (items) return { ...schema, items: mapFields(items, state, mark) };
  if (typeof values === 'object') return { ...schema, additionalProperties: mapFields(values, state, mark) };
  if (!properties) return schema;
  const marked = Object.entries(properties).map(([field, child]) => [
    field,
    mapFields(...mark(field, child, state), mark),
  ]);
  return { ...schema, properties: Object.fromEntries(marked) as Record<string, OpenApi> };
}

export function withDeprecationsFromReference(kinds: readonly ServedKind[], asciidoc: string): ServedKind[] {
  const reference = parseReference(asciidoc);
  function mark(field: string, schema: OpenApi, owners: readonly string[]): [OpenApi, readonly string[]] {
    const rows = owners.flatMap((owner) => reference.get(owner)?.get(field) ?? []);
    // Where several types share one object, a field is deprecated only if it is so in all that have it.
    const deprecated = rows.length > 0 && rows.every((row) => row.deprecated);
    const marked = deprecated ? { ...schema, deprecated, replacement: rows[0]?.replacement } : schema;
    return [marked, rows.flatMap((row) => row.types)];
  }
  return kinds.map((served) => ({ ...served, schema: mapFields(served.schema, [served.kind], mark) }));
}

export function withDeprecationsFromDescriptions(kinds: readonly ServedKind[]): ServedKind[] {
  function mark(_field: string, schema: OpenApi, siblings: readonly string[]): [OpenApi, readonly string[]] {
    const below = Object.keys((schema.items ?? schema).properties ?? {});
    const notice = /(?:Deprecated|DEPRECATED):([^]*)|is now deprecated/.exec(schema.description ?? '');
    if (!notice) return [schema, below];
    const successors = /(?:in favor of|please use the) ([\w/]+)/.exec(notice[1] ?? '')?.[1]?.toLowerCase();
    const replacement = successors?.includes('/')
      ? undefined
      : siblings.find((name) => name.toLowerCase() === successors);
    return [{ ...schema, deprecated: true, replacement }, below];
  }
  return kinds.map((served) => ({ ...served, schema: mapFields(served.schema, [], mark) }));
}
