import type { Crash, Finding, Sieve } from '../engine/finding';
import { messageOf } from '../host/load';
import { rankOf } from '../model/rule';
import { type BaselineOptions, openBaselines } from './baselining';
import { diffOfFixes, writeFixes } from './fixing';
import { FORMATS, type Outcome } from './formats/index';
import { select, type Selection } from './selection';
import { parseTarget } from './targets';
import { EXIT, relativeTo, type Terminal, UsageError, warn } from './terminal';

export interface CheckOptions extends BaselineOptions {
  readonly format: keyof typeof FORMATS;
  readonly failOn: 'error' | 'warning' | 'never';
  readonly fix?: boolean;
  readonly unsafeFixes?: boolean;
  readonly diff?: boolean;
  readonly target?: readonly string[];
  readonly stdinFilename?: string;
}

export async function check(paths: readonly string[], options: CheckOptions, terminal: Terminal): Promise<number> {
  refuseContradictions(paths, options);
  const targets = (options.target ?? []).map(parseTarget);
  const troubles = new Set<string>();
  const selections = await select(
    paths,
    {
      targets: new Map(targets.map(({ product, release }) => [product.id, release])),
      stdinFilename: options.stdinFilename,
      onCrash: ({ rule, path, error }: Crash) =>
        troubles.add(`the rule ${rule} failed on ${relativeTo(terminal, path)}: ${messageOf(error)}`),
      onUnreadable: (path, error) => troubles.add(`could not read ${relativeTo(terminal, path)}: ${messageOf(error)}`),
    },
    terminal,
  );
  const applyBaselines = openBaselines(selections, options, terminal);
  // What a baseline has accepted is left alone, unless that baseline is about to be rewritten.
  const fresh: Sieve = options.updateBaseline ? (some) => some : (some) => applyBaselines(some).fresh;
  const wanted = { unsafe: Boolean(options.unsafeFixes), fresh };
  const writes = options.fix && !options.diff;
  const fixed = writes
    ? selections.reduce((count, selection) => count + writeFixes(selection, wanted, terminal), 0)
    : undefined;
  const all = selections.flatMap(findingsOf);
  if (troubles.size > 0 && options.updateBaseline)
    throw new UsageError(`the baseline was not updated: ${[...troubles].join('; ')}`);
  const { fresh: findings, accepted, stale } = applyBaselines(all);

  if (options.diff) terminal.write(selections.map((selection) => diffOfFixes(selection, wanted, terminal)).join(''));
  else {
    const nextSteps = writes ? targets.flatMap(({ product, release }) => product.nextSteps?.(release) ?? []) : [];
    const outcome: Outcome = { findings, selections, fixed, accepted, nextSteps };
    terminal.write(FORMATS[options.format](outcome, terminal));
  }
  for (const { path, rule, place } of stale) {
    warn(
      terminal,
      `a baseline entry no longer applies: ${relativeTo(terminal, path)} ${rule} at ${place}. --update-baseline drops it.`,
    );
  }
  for (const trouble of troubles) warn(terminal, trouble);

  const { failOn } = options;
  if (troubles.size > 0) return EXIT.couldNotRun;
  return failOn !== 'never' && findings.some(({ severity }) => rankOf(severity) >= rankOf(failOn))
    ? EXIT.findings
    : EXIT.clean;
}

function refuseContradictions(paths: readonly string[], options: CheckOptions): void {
  const readsInput = paths.includes('-');
  if (options.unsafeFixes && !options.fix && !options.diff)
    throw new UsageError('--unsafe-fixes needs --fix or --diff.');
  if (readsInput && options.fix && !options.diff)
    throw new UsageError('--fix cannot rewrite standard input. Use --diff.');
  if (options.stdinFilename && !readsInput) throw new UsageError('--stdin-filename needs - among the paths.');
}

/** The selected files' own findings, and those that cite one of them as evidence. */
function findingsOf({ engine, includes }: Selection): Finding[] {
  return engine.check().filter(({ path, related }) => includes(path) || related.some((note) => includes(note.path)));
}
