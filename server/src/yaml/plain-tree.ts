// A short cut from the parser's tokens to our tree, for the most common shape of document: block collections of
// one-line scalars. It skips the composer, which costs as much as the parser. At anything else it gives up, and the
// composer reads the same tokens. test/yaml-reading.test.ts holds the two paths to one result.
import type { CST } from 'yaml';
import { interned } from './intern';
import type { Draft, MapNode, ScalarNode, SeqNode, Slot, Source, YamlNode } from './tree';

const QUOTED = new Map<string, ScalarNode['style']>([
  ['single-quoted-scalar', 'single'],
  ['double-quoted-scalar', 'double'],
]);

/** With no escape, no line break, and nothing that any reader treats specially. */
const SIMPLE_PLAIN = /^(?:[\w/]|-(?=[\w-]))[^\r\n\t]*$/;
const SIMPLE_QUOTED = /^(?:'[^'\r\n]*'|"[^"\\\r\n]*")$/;

const isBlank = ({ type, source }: CST.SourceToken): boolean =>
  type === 'newline' || type === 'comment' || (type === 'space' && !source.includes('\t'));

const isNewline = ({ type }: CST.SourceToken): boolean => type === 'newline';

export function plainTree(tokens: readonly CST.Token[], source: Source): Slot | undefined {
  const document = tokens.at(-1);
  if (document?.type !== 'document' || document.value?.type !== 'block-map') return undefined;
  const around = [...(tokens.slice(0, -1) as CST.SourceToken[]), ...document.start, ...(document.end ?? [])];
  const value = around.every(isBlank) ? mapOf(document.value, source) : undefined;
  return value && { source, start: document.value.offset, end: value.end, key: undefined, value, container: undefined };
}

function nodeOf(token: CST.Token | undefined, source: Source): YamlNode | undefined {
  if (token?.type === 'block-map') return mapOf(token, source);
  return token?.type === 'block-seq' ? seqOf(token, source) : scalarOf(token, source);
}

function scalarOf(token: CST.Token | null | undefined, source: Source): Draft<ScalarNode> | undefined {
  const style = token?.type === 'scalar' ? 'plain' : QUOTED.get(token?.type ?? '');
  if (!style) return undefined;
  const { offset: start, source: written, end: after } = token as CST.FlowScalar;
  if (!(style === 'plain' ? SIMPLE_PLAIN : SIMPLE_QUOTED).test(written) || after?.every(isBlank) === false)
    return undefined;
  const text = style === 'plain' ? written : written.slice(1, -1);
  return { kind: 'scalar', source, start, end: start + written.length, text, style };
}

function mapOf({ items, indent }: CST.BlockMap, source: Source): MapNode | undefined {
  const written: Slot[] = [];
  const entries = new Map<string, Slot>();
  const map: Draft<MapNode> = { kind: 'map', source, start: 0, end: 0, flow: false, open: false, written, entries };
  for (const item of items) {
    if (!item.start.every(isBlank)) return undefined;
    if (!item.sep && !item.key) continue;
    const key = scalarOf(item.key, source);
    if (key) key.text = interned(key.text);
    const sep = item.sep ?? [];
    const isSeparated =
      sep.length > 1 && sep.every((token, index) => (index === 0 ? token.type === 'map-value-ind' : isBlank(token)));
    if (!key || !isSeparated || (item.key as CST.FlowScalar).indent !== indent || entries.has(key.text))
      return undefined;
    const value = nodeOf(item.value, source);
    if (!value || sep.some(isNewline) === (value.kind === 'scalar')) return undefined;
    const slot = { source, start: key.start, end: value.end, key, value, container: map };
    written.push(slot);
    entries.set(key.text, slot);
  }
  return spanning(map);
}

function seqOf(token: CST.BlockSequence, source: Source): SeqNode | undefined {
  const items: Slot[] = [];
  const seq: Draft<SeqNode> = {
    kind: 'seq',
    source,
    start: 0,
    end: 0,
    flow: false,
    open: false,
    written: items,
    items,
  };
  for (const item of token.items) {
    const [dash, other] = item.start.filter((part) => !isBlank(part));
    if (!dash && !item.value) continue;
    const value = dash?.type === 'seq-item-ind' && !other ? nodeOf(item.value, source) : undefined;
    if (!dash || !value) return undefined;
    items.push({ source, start: dash.offset, end: value.end, key: undefined, value, container: seq });
  }
  return spanning(seq);
}

function spanning<Collection extends Draft<MapNode | SeqNode>>(collection: Collection): Collection | undefined {
  const first = collection.written[0];
  const last = collection.written.at(-1);
  if (!first || !last) return undefined;
  collection.start = first.start;
  collection.end = last.end;
  return collection;
}
