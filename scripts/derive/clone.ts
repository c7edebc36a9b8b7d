import { execFileSync } from 'node:child_process';
import semver from 'semver';

export interface Tag {
  readonly name: string;
  readonly version: string;
}

/** A local clone of an upstream. It needs no work tree. */
export class Clone {
  constructor(private readonly folder: string) {}

  git(...args: string[]): string {
    return execFileSync('git', ['-C', this.folder, ...args], { encoding: 'utf8', maxBuffer: 1 << 28 });
  }

  read(revision: string, path: string): string {
    return this.git('show', `${revision}:${path}`);
  }

  /** The files below some folders, each with the id of its content. */
  files(revision: string, ...folders: string[]): { path: string; blob: string }[] {
    const listing = this.git('ls-tree', '-r', revision, '--', ...folders);
    return [...listing.matchAll(/ blob (\w+)\t(.+)/g)].map(([, blob = '', path = '']) => ({ path, blob }));
  }

  /** Every stable release from `first` on, ascending. */
  stableTags(first: string): Tag[] {
    return [...this.git('tag').matchAll(/^(?:v|[a-z-]+-)?(\d+\.\d+\.\d+)$/gm)]
      .map(([name, version = '']) => ({ name, version }))
      .filter(({ version }) => semver.gte(version, first))
      .sort((a, b) => semver.compare(a.version, b.version));
  }
}

/** The pattern's first group. A miss means that upstream has moved the fact. */
export function capture(text: string, pattern: RegExp): string {
  const found = pattern.exec(text)?.[1];
  if (found === undefined) throw new Error(`Nothing matches ${pattern}: upstream has moved or reworded this fact.`);
  return found;
}

export const withoutLineComments = (code: string): string => code.replace(/^\s*\/\/.*$/gm, '');
