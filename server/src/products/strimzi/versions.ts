// Which Kafka versions and feature gates each Strimzi release has.
import compare from 'semver/functions/compare';
import table from '../../../../schemas/strimzi/releases.json';
import { unique } from '../../model/collections';
import type { Cursor } from '../../model/cursor';
import type { ReleaseHint } from '../../model/product';
import { NEWER, OLDER, releaseIn, type Releases, type ReleaseSet } from '../../model/releases';
import type { Resource } from '../../model/resource';
import { CLUSTER_LABEL, CONNECT, KAFKA, MIRROR_MAKER, MIRROR_MAKER_2, NODE_POOL } from './kinds';

export interface Release {
  readonly version: string;
  readonly kafka: readonly string[];
  readonly defaultKafka: string;
  /** The oldest minor that it supports. */
  readonly kubernetes: string;
  /** Each gate, and whether it is on by default. */
  readonly gates: Readonly<Partial<Record<string, boolean>>>;
}

export const RELEASES = new Map<string, Release>(table.releases.map((row) => [row.version, row]));

const KAFKA_VERSIONS = unique(table.releases.flatMap(({ kafka }) => kafka)).sort(compare);

const supports = (release: string, kafka: string): boolean | undefined => RELEASES.get(release)?.kafka.includes(kafka);

export const notSupporting =
  (kafka: string): Releases =>
  (release) =>
    supports(release, kafka) === false;

/** Ascending: those that every candidate supports. */
export const kafkaVersionsOfAll = (releases: ReleaseSet): string[] =>
  KAFKA_VERSIONS.filter((kafka) => releases.all((release) => supports(release, kafka) === true));

export const kafkaVersionsOfSome = (releases: ReleaseSet): string[] =>
  KAFKA_VERSIONS.filter((kafka) => releases.some((release) => supports(release, kafka) === true));

/** The supported version to write in place of another: the same minor, else the next newer one, else the newest. */
export function nearestKafkaVersion(written: string, releases: ReleaseSet): string | undefined {
  const common = kafkaVersionsOfAll(releases);
  const supported = common.length > 0 ? common : kafkaVersionsOfSome(releases);
  const wanted = minorRank(written.replace(/^v/, '')) ?? Infinity;
  const rankOf = (kafka: string): number => minorRank(kafka) ?? 0;
  const minor = supported.map(rankOf).find((rank) => rank >= wanted);
  return supported.findLast((kafka) => minor === undefined || rankOf(kafka) === minor);
}

/** Orders versions by major and minor alone: `3.9`, `3.9.1` and `3.9-IV0` are equal. */
export function minorRank(version: string | undefined): number | undefined {
  const [, major, minor] = /^(\d+)\.(\d+)/.exec(version ?? '') ?? [];
  return major === undefined ? undefined : Number(major) * 1000 + Number(minor);
}

export function isOlderMinor(version: string | undefined, than: string | undefined): boolean {
  return (minorRank(version) ?? NaN) < (minorRank(than) ?? NaN);
}

/** The Kafka versions that may run: the written one, or each candidate's default. Empty where that is not known. */
export function kafkaVersionsFor(version: Cursor, releases: ReleaseSet): string[] {
  if (!version.isAbsent) return version.string ? [version.string] : [];
  return releases.isKnown
    ? unique(releases.candidates.flatMap((release) => RELEASES.get(release)?.defaultKafka ?? []))
    : [];
}

/** The Kafka version that the operator must support. Connect and MirrorMaker take any beside a custom image. */
export function checkedVersionOf({ type, spec }: Resource): Cursor | undefined {
  if (type === KAFKA) return spec.get('kafka', 'version');
  const takesVersion = type === CONNECT || type === MIRROR_MAKER_2 || type === MIRROR_MAKER;
  return takesVersion && spec.get('image').isAbsent ? spec.get('version') : undefined;
}

export function releaseHint(resource: Resource): ReleaseHint | undefined {
  const versions = unique(versionHolders(resource).map((holder) => checkedVersionOf(holder)?.string));
  const [kafka] = versions;
  if (versions.length !== 1 || kafka === undefined || releaseIn(kafka) !== kafka) return undefined;
  const phrase = `Kafka ${kafka}`;
  if (KAFKA_VERSIONS.every((known) => compare(kafka, known) < 0)) return { releases: OLDER, phrase };
  if (KAFKA_VERSIONS.every((known) => compare(kafka, known) > 0)) return { releases: NEWER, phrase };
  return { releases: (release) => supports(release, kafka) === true, phrase };
}

/** A pool runs on the release of its Kafka. */
function versionHolders(resource: Resource): Resource[] {
  if (resource.type !== NODE_POOL) return [resource];
  const name = resource.labels.get(CLUSTER_LABEL).text;
  return name === undefined ? [] : resource.nearest(KAFKA, { name, namespace: resource.namespace });
}
