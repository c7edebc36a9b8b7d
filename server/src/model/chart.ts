import type { Json, YamlDocument } from '../yaml/tree';
import type { Cursor } from './cursor';
import type { Resource } from './resource';

/** A Helm chart of one of our products. */
export interface Chart {
  readonly name: string;
  /** Whether a file that nothing refers to holds this chart's values. */
  isLooseValues(values: Cursor, path: string): boolean;
  /** The defaults that our rules read. Leave out one that depends on what is not known. */
  defaults(install: Pick<ChartInstall, 'version' | 'from'>): Json;
  /** Further values that go into a manifest as they are, where it takes only a string. `*` is every entry or item. */
  readonly strings?: readonly string[];
  /** The operator's tag, where the user's values set it. */
  imageTag?(written: Cursor): Cursor;
  /** The product's release that a chart version installs, where the two are numbered apart. */
  releaseOf?(chartVersion: string): string | undefined;
}

/** One use of a chart: a values file, a dependency, a HelmRelease, an Application or a `helmCharts` entry. */
export interface ChartInstall {
  readonly chart: Chart;
  readonly resource: Resource;
  /** Absent for a loose values file. It may be a range. */
  readonly version: Cursor;
  /** A published package, a git checkout, or (for a loose values file) either. */
  readonly from: 'package' | 'git' | 'unknown';
  readonly namespace: string | undefined;
  readonly releaseName: string | undefined;
  /** The files and strings that the resource takes values from. */
  readonly documents: readonly YamlDocument[];
  /** What the user set. With further values out of view, the rest is unknown rather than absent. */
  readonly written: Cursor;
  /** `written`, laid over the chart's defaults. */
  readonly values: Cursor;
}
