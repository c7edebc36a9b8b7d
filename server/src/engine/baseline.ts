// The baseline: findings that a team has accepted for now. docs/ci.md describes the format.
import { posix } from 'node:path';
import { groupBy } from '../model/collections';
import { isObject, parseJson, valueIn } from '../model/json';
import type { Finding } from './finding';

const FORMAT_VERSION = 1;

export interface BaselineEntry {
  /** Relative to the baseline's own folder. */
  readonly file: string;
  readonly rule: string;
  readonly place: string;
  readonly count: number;
}

export class BaselineError extends Error {}

const keyOf = ({ file, rule, place }: Omit<BaselineEntry, 'count'>): string => JSON.stringify([file, rule, place]);

export class Baseline {
  constructor(
    readonly path: string,
    private readonly entries: readonly BaselineEntry[] = [],
  ) {}

  static parse(path: string, text: string): Baseline {
    const data = parseJson(text);
    if (data === undefined) {
      throw new BaselineError('is not a baseline: it is not valid JSON. Restore it, or delete it to start afresh');
    }
    const version = valueIn(data, 'version');
    const entries = valueIn(data, 'findings');
    if (typeof version === 'number' && version > FORMAT_VERSION) {
      throw new BaselineError(`has format version ${version}, and this oplint reads ${FORMAT_VERSION}. Upgrade oplint`);
    }
    if (version !== FORMAT_VERSION || !Array.isArray(entries) || !entries.every(isEntry)) {
      throw new BaselineError('is not a baseline, or is damaged. Restore it, or delete it to start afresh');
    }
    return new Baseline(path, entries);
  }

  /** The findings that it does not hold, and its entries for the checked files that no longer apply. */
  compare(
    findings: readonly Finding[],
    wasChecked: (path: string) => boolean,
  ): { fresh: Finding[]; stale: BaselineEntry[] } {
    const left = new Map<string, BaselineEntry>();
    for (const entry of this.entries) {
      left.set(keyOf(entry), { ...entry, count: entry.count + (left.get(keyOf(entry))?.count ?? 0) });
    }
    const fresh = findings.filter((finding) => {
      const key = keyOf(this.identify(finding));
      const entry = left.get(key);
      if (!entry?.count) return true;
      left.set(key, { ...entry, count: entry.count - 1 });
      return false;
    });
    return { fresh, stale: [...left.values()].filter((entry) => entry.count > 0 && wasChecked(this.pathOf(entry))) };
  }

  /** Holds these findings for the checked files, and keeps its entries for the others. */
  updated(findings: readonly Finding[], wasChecked: (path: string) => boolean): Baseline {
    const identities = findings.filter(({ path }) => wasChecked(path)).map((finding) => this.identify(finding));
    const same = groupBy(identities, keyOf);
    const current = [...same.values()].flatMap(([first, ...rest]) =>
      first ? { ...first, count: 1 + rest.length } : [],
    );
    const kept = this.entries.filter((entry) => !wasChecked(this.pathOf(entry)));
    return new Baseline(
      this.path,
      [...kept, ...current].sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1)),
    );
  }

  pathOf({ file }: BaselineEntry): string {
    return posix.resolve(posix.dirname(this.path), file);
  }

  /** One entry a line, so that a diff shows what was accepted. */
  toString(): string {
    const lines = this.entries.map(
      ({ file, rule, place, count }) => `\n    ${JSON.stringify({ file, rule, place, count })}`,
    );
    return `{\n  "version": ${FORMAT_VERSION},\n  "findings": [${lines.join(',')}\n  ]\n}\n`;
  }

  private identify({ path, rule, place }: Finding): Omit<BaselineEntry, 'count'> {
    return { file: posix.relative(posix.dirname(this.path), path), rule, place };
  }
}

function isEntry(entry: unknown): entry is BaselineEntry {
  if (!isObject(entry)) return false;
  const { file, rule, place, count } = entry;
  return [file, rule, place].every((text) => typeof text === 'string') && Number.isInteger(count) && Number(count) > 0;
}
