import semver from 'semver';
import { capture, type Clone } from '../clone';
import { readCrds } from '../crds';
import { withDeprecationsFromDescriptions } from '../deprecations';
import { DRUID_NAMES } from '../type-names';
import type { Upstream } from '../upstream';

const CHART = 'chart/Chart.yaml';

/** By chart version, the operator that it installs. A chart is often bumped after the tag, so this reads the history. */
function operatorsByChart(clone: Clone): Map<string, string> {
  const commits = clone.git('log', '--reverse', '--diff-filter=AM', '--format=%H', 'HEAD', '--tags', '--', CHART);
  const operators = new Map<string, string>();
  for (const commit of commits.trim().split('\n')) {
    const chart = clone.read(commit, CHART);
    const operator = capture(chart, /^appVersion: v?(\S+)/m);
    if (!operator.includes('-')) operators.set(capture(chart, /^version: (\S+)/m), operator);
  }
  return operators;
}

export const druid: Upstream = {
  firstRelease: '0.0.9',
  typeNames: DRUID_NAMES,
  kinds(clone, tag) {
    const folder = semver.gt(tag.version, '1.0.0') ? 'config/crd/bases' : 'deploy/crds';
    // The `_crd` file is a stub without a schema.
    const kinds = readCrds(
      clone,
      clone.files(tag.name, folder).filter(({ path }) => !path.endsWith('_crd.yaml')),
    );
    return withDeprecationsFromDescriptions(kinds);
  },
  release(clone, tag) {
    const charts = [...operatorsByChart(clone)].filter(([, operator]) => operator === tag.version);
    return { charts: semver.sort(charts.map(([chart]) => chart)) };
  },
};
