import type { Cursor } from '../model/cursor';
import type { Details } from '../model/rule';
import { CONFIG_FILE } from '../model/settings';
import { shortened } from '../model/text';
import type { IssueId } from './rule-texts';
import type { Mask } from './schema';

/** What validation finds, before it is known which releases count. */
export interface Issue extends Pick<Details, 'fixes' | 'related' | 'severity'> {
  readonly id: IssueId;
  readonly at: Cursor;
  readonly onKey?: boolean;
  readonly message: string;
  /** The place that the fix fills, whose being empty is therefore no second mistake. */
  readonly fills?: Cursor;
}

export interface BoundedIssue extends Issue {
  /** The releases that have the fields on the way to it. The user evidently runs one of them. */
  readonly reach: Mask;
  /** Those of them in which it holds. */
  readonly holds: Mask;
}

/** For messages: "replicas", or "an item of roles". */
export function nameOf(at: Cursor): string {
  if (!at.parent) return 'the document';
  return at.parent.isList ? `an item of ${nameOf(at.parent)}` : shortened(at.name);
}

/** For messages: "spec.kafka.listeners[0]". */
export function pathOf({ parent, name }: Cursor): string {
  if (!parent) return 'the top level';
  if (parent.isList) return `${pathOf(parent)}[${name}]`;
  return parent.parent ? `${pathOf(parent)}.${shortened(name)}` : shortened(name);
}

export const shown = (at: Cursor): string => shortened(at.text || '""');

/** What follows from an error, by who reads the file. */
export function refusal(at: Cursor): string {
  if (at.dialect !== 'kind') return 'The API server refuses the resource.';
  return at.key.source.path.endsWith(`/${CONFIG_FILE}`) ? 'oplint cannot use this setting.' : 'The file is refused.';
}
