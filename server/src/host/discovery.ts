// Which files on disk belong to a workspace.
import { type Dirent, existsSync, readdirSync, type Stats, statSync } from 'node:fs';
import { posix } from 'node:path';
import ignore from 'ignore';
import { CONFIG_FILE } from '../model/settings';
import { ancestorsOf } from '../workspace/paths';
import { systemPath } from './paths';
import { readText } from './text-files';

export const NEVER_ENTERED = ['.git', 'node_modules'];

export const isCandidate = (path: string): boolean => /\.(ya?ml|json)$|\/Kustomization$/.test(path);

export type OnUnreadable = (path: string, error: unknown) => void;

/** Undefined for a path that is missing, a dangling link or a loop of links. */
export function statOf(path: string): Stats | undefined {
  return existsSync(systemPath(path)) ? statSync(systemPath(path), { throwIfNoEntry: false }) : undefined;
}

/** A folder's path ends in a slash. */
type Exclusion = (path: string) => boolean;

const NOTHING: Exclusion = () => false;

function withGitignore(folder: string, isExcludedAbove: Exclusion): Exclusion {
  const patterns = ignore({ allowRelativePaths: true }).add(readText(posix.join(folder, '.gitignore')));
  return (path) => {
    const { ignored, unignored } = patterns.test(path.slice(folder.length + 1));
    return ignored || (!unignored && isExcludedAbove(path));
  };
}

/** What the repository's `.gitignore` files above a folder exclude. Nothing, if that is the folder itself: it was asked for. */
export function exclusionAbove(folder: string): Exclusion {
  const above = ancestorsOf(folder)
    .slice(0, ancestorsOf(folder).indexOf(repositoryOf(folder) ?? folder) + 1)
    .slice(1);
  const isExcluded = above
    .filter((at) => statOf(posix.join(at, '.gitignore'))?.isFile())
    .reduceRight((outer, at) => withGitignore(at, outer), NOTHING);
  return isExcluded(`${folder}/`) ? NOTHING : isExcluded;
}

/** The YAML and JSON files below a folder that no `.gitignore` there excludes. Links to folders are not followed. */
export function* filesBelow(
  folder: string,
  onUnreadable: OnUnreadable,
  isExcludedAbove: Exclusion = NOTHING,
): Generator<string> {
  let entries: Dirent[];
  let isExcluded = isExcludedAbove;
  try {
    entries = readdirSync(systemPath(folder), { withFileTypes: true });
    if (entries.some((entry) => entry.name === '.gitignore' && entry.isFile()))
      isExcluded = withGitignore(folder, isExcludedAbove);
  } catch (error) {
    return onUnreadable(folder, error);
  }
  for (const entry of entries) {
    const path = `${folder === '/' ? '' : folder}/${entry.name}`;
    if (entry.isDirectory()) {
      if (!NEVER_ENTERED.includes(entry.name) && !isExcluded(`${path}/`))
        yield* filesBelow(path, onUnreadable, isExcluded);
    } else if (isCandidate(path) && (entry.isFile() || statOf(path)?.isFile())) {
      if (entry.name === CONFIG_FILE || !isExcluded(path)) yield path;
    }
  }
}

/** The `.oplint.yaml` files at and above a folder, nearest first. */
export const configFilesAbove = (folder: string): string[] =>
  ancestorsOf(folder)
    .map((at) => posix.join(at, CONFIG_FILE))
    .filter((path) => statOf(path)?.isFile());

export const repositoryOf = (folder: string): string | undefined =>
  ancestorsOf(folder).find((at) => statOf(posix.join(at, '.git')));
