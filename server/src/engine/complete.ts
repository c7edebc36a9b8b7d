import type { Workspace } from '../workspace/workspace';
import type { Location } from './finding';
import { locationOf } from './locations';
import { targetAt } from './target';

export interface Completion {
  readonly label: string;
  readonly kind: 'key' | 'value';
  /** Replaces `range`. */
  readonly text: string;
  readonly range: Location['range'];
  /** Markdown. */
  readonly documentation?: string | undefined;
  readonly deprecated?: boolean;
}

export function completionsAt(workspace: Workspace, path: string, offset: number): Completion[] {
  const target = targetAt(workspace, path, offset);
  if (!target || target.onKey) return [];
  const { resource, at } = target;
  const { range } = locationOf(at.span, workspace);
  const suggestions = resource.product?.completions?.(resource, at, 'value') ?? [];
  return suggestions.map((suggestion) => ({ ...suggestion, kind: 'value', text: suggestion.label, range }));
}
