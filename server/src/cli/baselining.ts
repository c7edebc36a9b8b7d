// `--baseline`, `--update-baseline` and `baseline:` in `.oplint.yaml`.
import { Baseline, type BaselineEntry, BaselineError } from '../engine/baseline';
import type { Finding } from '../engine/finding';
import { readBaseline } from '../host/load';
import { writeText } from '../host/text-files';
import { defined, unique } from '../model/collections';
import { resolveArgument, type Selection } from './selection';
import { relativeTo, type Terminal, UsageError } from './terminal';

export interface BaselineOptions {
  readonly baseline?: string;
  readonly updateBaseline?: boolean;
}

export interface Baselined {
  readonly fresh: readonly Finding[];
  readonly accepted: number;
  readonly stale: readonly (BaselineEntry & { readonly path: string })[];
}

/** Reads the baselines at once, so that a damaged one stops the run before anything is written. */
export function openBaselines(
  selections: readonly Selection[],
  options: BaselineOptions,
  terminal: Terminal,
): (findings: readonly Finding[]) => Baselined {
  const given = options.baseline && resolveArgument(options.baseline, terminal);
  const baselineFor = (path: string): string | undefined =>
    given || selections.find(({ engine }) => engine.textOf(path) !== undefined)?.engine.settingsFor(path).baseline;
  const paths = given
    ? [given]
    : unique(defined(selections.flatMap(({ engine, includes }) => engine.paths().filter(includes).map(baselineFor))));
  if (options.updateBaseline && paths.length === 0) {
    throw new UsageError('--update-baseline needs --baseline FILE, or baseline: in .oplint.yaml.');
  }
  const baselines = paths.map((path) => open(path, Boolean(options.updateBaseline), terminal));
  const wasChecked = (path: string): boolean => selections.some(({ includes }) => includes(path));

  return (findings) => {
    const fresh = new Set(findings);
    const stale = baselines.flatMap((stored) => {
      const own = findings.filter(({ path }) => baselineFor(path) === stored.path);
      const baseline = options.updateBaseline ? stored.updated(own, wasChecked) : stored;
      if (options.updateBaseline) writeText(baseline.path, baseline.toString());
      const compared = baseline.compare(own, wasChecked);
      const kept = new Set(compared.fresh);
      for (const finding of own) if (!kept.has(finding)) fresh.delete(finding);
      return compared.stale.map((entry) => ({ ...entry, path: baseline.pathOf(entry) }));
    });
    return { fresh: [...fresh], accepted: findings.length - fresh.size, stale };
  };
}

function open(path: string, mayBeNew: boolean, terminal: Terminal): Baseline {
  const name = relativeTo(terminal, path);
  try {
    const baseline = readBaseline(path) ?? (mayBeNew ? new Baseline(path) : undefined);
    if (!baseline) throw new UsageError(`the baseline ${name} does not exist. Create it with --update-baseline.`);
    return baseline;
  } catch (error) {
    throw error instanceof BaselineError ? new UsageError(`${name} ${error.message}.`) : error;
  }
}
