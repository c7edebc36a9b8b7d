import type { Availability } from '../../server/src/schema/facts';

/** One API version in one release. Lists of them are in ascending order of release. */
export interface Edition {
  readonly release: string;
  readonly api: string;
}

const distinct = (values: readonly string[]): string[] => [...new Set(values)];

/** The semver range that picks `chosen` from the ascending list `all`. It is open where it reaches an end of the list. */
export function rangeOf(chosen: readonly string[], all: readonly string[]): string {
  const runs: string[][] = [];
  let inside = false;
  for (const [index, release] of all.entries()) {
    if (chosen.includes(release) === inside) continue;
    inside = !inside;
    if (inside) runs.push(index === 0 ? [] : [`>=${release}`]);
    else runs.at(-1)?.push(`<${release}`);
  }
  return runs.map((bounds) => bounds.join(' ')).join(' || ') || '*';
}

/** The shortest way to say "in `chosen`" of something that can exist only in `all`. */
export function availabilityOf(chosen: readonly Edition[], all: readonly Edition[]): Availability[] {
  const releasesOf = (editions: readonly Edition[]): string[] => distinct(editions.map(({ release }) => release));
  const releases = releasesOf(chosen);
  const apis = distinct(chosen.map(({ api }) => api)).sort();
  const inReleases = all.filter(({ release }) => releases.includes(release));
  const inApis = all.filter(({ api }) => apis.includes(api));

  if (all.length === chosen.length) return [{}];
  if (inApis.length === chosen.length) return [{ apis }];
  if (inReleases.length === chosen.length) return [{ releases: rangeOf(releases, releasesOf(all)) }];
  return apis.map((api) => {
    const ofApi = (editions: readonly Edition[]): string[] => releasesOf(editions.filter((each) => each.api === api));
    const range = rangeOf(ofApi(chosen), ofApi(all));
    return range === '*' ? { apis: [api] } : { releases: range, apis: [api] };
  });
}
