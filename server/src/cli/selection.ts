// From the paths on the command line to loaded workspaces.
import { posix } from 'node:path';
import { Engine, type EngineOptions } from '../engine/engine';
import { configFilesAbove, filesBelow, type OnUnreadable, repositoryOf, statOf } from '../host/discovery';
import { dataReader, loadFile, workspaceFiles } from '../host/load';
import { enginePath, systemPath } from '../host/paths';
import { decode } from '../host/text-files';
import { groupBy } from '../model/collections';
import { ancestorsOf, isWithin } from '../workspace/paths';
import { relativeTo, type Terminal, UsageError } from './terminal';

/** One workspace, and the part of it that the user asked about. */
export interface Selection {
  readonly engine: Engine;
  readonly includes: (path: string) => boolean;
}

interface Request {
  readonly path: string;
  readonly root: string;
  readonly isFolder: boolean;
  /** From standard input. */
  readonly text?: string;
  /** Standard input with no file name takes only the settings from its surroundings. */
  readonly alone?: boolean;
}

export interface Loading extends Pick<EngineOptions, 'targets' | 'onCrash'> {
  readonly stdinFilename: string | undefined;
  readonly onUnreadable: OnUnreadable;
}

export const resolveArgument = (argument: string, { cwd }: Terminal): string => enginePath(systemPath(cwd), argument);

export async function select(args: readonly string[], loading: Loading, terminal: Terminal): Promise<Selection[]> {
  const requests = await Promise.all(
    (args.length > 0 ? args : ['.']).map((argument) =>
      argument === '-' ? inputRequest(loading.stdinFilename, terminal) : pathRequest(argument, terminal),
    ),
  );
  const outermost = ({ root }: Request): string =>
    ancestorsOf(root).findLast((folder) => requests.some((other) => other.root === folder)) ?? root;
  return [...groupBy(requests, outermost)].map(([root, ofRoot]) => load(root, ofRoot, loading, terminal));
}

async function inputRequest(name: string | undefined, terminal: Terminal): Promise<Request> {
  const path = resolveArgument(name ?? '<stdin>', terminal);
  const root = name ? workspaceOfFile(path, terminal) : terminal.cwd;
  return { path, root, isFolder: false, text: decode(await terminal.readInput()), alone: !name };
}

function pathRequest(argument: string, terminal: Terminal): Request {
  const path = resolveArgument(argument, terminal);
  const stats = statOf(path);
  if (stats?.isFile()) return { path, root: workspaceOfFile(path, terminal), isFolder: false };
  // The working folder is the workspace, as the opened folder is in the editor.
  if (stats?.isDirectory()) return { path, root: isWithin(path, terminal.cwd) ? terminal.cwd : path, isFolder: true };
  throw new UsageError(
    `${argument}: ${stats ? 'not a file or a folder; use - to read a pipe' : 'no such file or folder'}.`,
  );
}

function workspaceOfFile(path: string, { cwd }: Terminal): string {
  const folder = posix.dirname(path);
  const configured = posix.dirname(configFilesAbove(folder)[0] ?? path);
  return repositoryOf(folder) ?? (isWithin(path, cwd) && isWithin(configured, cwd) ? cwd : configured);
}

function load(root: string, requests: readonly Request[], loading: Loading, terminal: Terminal): Selection {
  const named = new Set(requests.filter(({ isFolder }) => !isFolder).map(({ path }) => path));
  const folders = requests.filter(({ isFolder }) => isFolder).map(({ path }) => path);
  const includes = (path: string): boolean => named.has(path) || folders.some((folder) => isWithin(path, folder));
  const onUnreadable: OnUnreadable = (path, error) => {
    if (includes(path)) loading.onUnreadable(path, error);
  };
  const { targets, onCrash } = loading;
  const engine = new Engine({ root, named, targets, onCrash, readData: dataReader(terminal.home) });
  const loadOnce = (path: string): void => {
    if (!engine.textOf(path)) loadFile(engine, path, onUnreadable);
  };
  const withTree = requests.some(({ alone }) => !alone);
  for (const path of workspaceFiles(engine, onUnreadable, withTree)) loadOnce(path);
  // What is asked for by name is checked even if git ignores it.
  const loaded = engine.paths();
  for (const { path, isFolder, text } of requests) {
    if (text !== undefined) engine.setFile(path, text);
    else if (!isFolder) loadOnce(path);
    else if (path !== root && !loaded.some((file) => isWithin(file, path)))
      [...filesBelow(path, onUnreadable)].forEach(loadOnce);
  }
  const [fault] = engine.configFaults();
  if (fault)
    throw new UsageError(`${relativeTo(terminal, fault.path)}:${fault.range.start.line + 1}: ${fault.message}`);
  return { engine, includes };
}
