// Applies fixes until none is left, checking again after each round.
import { groupBy } from '../model/collections';
import type { Fix } from '../model/fix';
import { rankOf } from '../model/rule';
import type { Workspace } from '../workspace/workspace';
import { applyEdits } from '../yaml/edit';
import type { Span, YamlDocument } from '../yaml/tree';
import { documentAt, startOf } from './locations';
import type { Verdict } from './verdict';

export interface FixOptions {
  readonly unsafe: boolean;
  /** A fix that reaches into any other file is left out whole. */
  mayEdit(path: string): boolean;
}

export interface Fixed {
  /** The new text of each file that changed. */
  readonly texts: ReadonlyMap<string, string>;
  readonly count: number;
}

interface Choice {
  readonly verdict: Verdict;
  readonly fix: Fix;
}

/** Only two rules that undo each other could need more. */
const MOST_ROUNDS = 500;

const keyOf = ({ rule, at, message }: Verdict): string => `${at.source.path} ${rule.id} ${message}`;

/** Leaves the fixed texts in the workspace. */
export function applyFixes(workspace: Workspace, check: () => Verdict[], options: FixOptions): Fixed {
  const texts = new Map<string, string>();
  const refused = new Set<string>();
  let count = 0;
  let countAtRetry = 0;
  let verdicts = check();
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const chosen = onePerDocument(verdicts, refused, workspace, options);
    if (chosen.length === 0) {
      if (refused.size === 0 || count === countAtRetry) break;
      // Other fixes may have cleared the way for those that were taken back.
      countAtRetry = count;
      refused.clear();
      continue;
    }
    const editsByPath = groupBy(
      chosen.flatMap(({ fix }) => fix.edits),
      ({ source }) => source.path,
    );
    const changes = [...editsByPath].map(([path, edits]) => {
      const before = workspace.files.text(path) ?? '';
      return { path, before, after: applyEdits(before, edits), broken: countBroken(path, workspace) };
    });
    const findingsBefore = groupBy(verdicts, keyOf);
    for (const { path, after } of changes) workspace.setFile(path, after);
    verdicts = check();

    // A fix that breaks the syntax, or leaves its finding standing, is taken back.
    const findingsAfter = groupBy(verdicts, keyOf);
    const stillStands = (key: string): boolean =>
      (findingsAfter.get(key)?.length ?? 0) >= (findingsBefore.get(key)?.length ?? 0);
    const spoilt = new Set(
      changes.filter(({ path, broken }) => countBroken(path, workspace) > broken).map(({ path }) => path),
    );
    const failed = chosen.filter(
      ({ verdict, fix }) => fix.edits.some(({ source }) => spoilt.has(source.path)) || stillStands(keyOf(verdict)),
    );
    if (failed.length > 0) {
      for (const { verdict } of failed) refused.add(keyOf(verdict));
      for (const { path, before } of changes) workspace.setFile(path, before);
      verdicts = check();
    } else {
      for (const { path, after } of changes) texts.set(path, after);
      count += chosen.length;
    }
  }
  return { texts, count };
}

const countBroken = (path: string, workspace: Workspace): number =>
  workspace.file(path)?.documents.filter(({ broken }) => broken).length ?? 0;

/** Two fixes in one document may each create the same key, so the second waits for the next round. */
function onePerDocument(
  verdicts: readonly Verdict[],
  refused: ReadonlySet<string>,
  workspace: Workspace,
  { unsafe, mayEdit }: FixOptions,
): Choice[] {
  const documentOf = (span: Span): YamlDocument | undefined => {
    const file = workspace.file(span.source.path);
    return file && documentAt(file, startOf(span));
  };
  const reserved = new Set(verdicts.flatMap(({ reserves }) => reserves.map(documentOf)));
  const taken = new Set<YamlDocument | undefined>();
  return verdicts
    .filter((verdict) => !refused.has(keyOf(verdict)))
    .sort((a, b) => rankOf(b.severity) - rankOf(a.severity))
    .flatMap((verdict) => {
      const fix = verdict.fixes.find(({ safe }) => safe) ?? (unsafe ? verdict.fixes[0] : undefined);
      if (!fix?.edits.every(({ source }) => mayEdit(source.path))) return [];
      const documents = fix.edits.map(documentOf);
      const isBarred = (document: YamlDocument | undefined): boolean =>
        taken.has(document) || (reserved.has(document) && verdict.reserves.length === 0);
      if (documents.some(isBarred)) return [];
      for (const document of documents) taken.add(document);
      return { verdict, fix };
    });
}
