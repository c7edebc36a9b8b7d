import { capture } from './clone';
import type { OpenApi } from './upstream';

const BUILT_IN: Record<string, OpenApi> = {
  string: { type: 'string' },
  bool: { type: 'boolean' },
  int32: { type: 'integer', format: 'int32' },
  uint: { type: 'integer', minimum: 0 },
};

/** The schema of a Go type. `imported` describes the types that the file does not declare. */
export function schemaOfGoType(source: string, name: string, imported: Record<string, OpenApi> = {}): OpenApi {
  function schemaOf(type: string): OpenApi {
    if (type.startsWith('*')) return schemaOf(type.slice(1));
    if (type.startsWith('[]')) return { type: 'array', items: schemaOf(type.slice(2)) };
    if (type.startsWith('map[')) return { type: 'object', additionalProperties: schemaOf(capture(type, /\](.+)/)) };
    const known = BUILT_IN[type] ?? imported[type];
    if (known) return { ...known };
    return source.includes(`\ntype ${type} string`) ? enumOf(type) : structOf(type);
  }

  function enumOf(type: string): OpenApi {
    const values = [...source.matchAll(new RegExp(`^\\t\\w+ +${type} += "(.*)"`, 'gm'))].map(([, value = '']) => value);
    return values.length > 0 ? { type: 'string', enum: values } : { type: 'string' };
  }

  function structOf(type: string): OpenApi {
    const body = capture(source, new RegExp(`^type ${type} struct \\{([^]*?)^\\}`, 'm'));
    const fields = [...body.matchAll(/^\t\w+ +(\S+) +`.*?json:"(\w+)/gm)].filter(([, , key]) => key !== 'status');
    const properties = Object.fromEntries(fields.map(([, goType = '', key = '']) => [key, schemaOf(goType)]));
    return { type: 'object', title: type, properties };
  }

  return schemaOf(name);
}

/** The schema at a dotted path. Lists are stepped through. */
export function schemaAt(root: OpenApi, path: string): OpenApi {
  return path.split('.').reduce((schema, key) => {
    const child = (schema.items ?? schema).properties?.[key];
    if (!child) throw new Error(`There is no field ${path} any more.`);
    return child;
  }, root);
}
