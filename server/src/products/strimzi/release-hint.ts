// What a resource says about its release, where nothing states one.
import compare from 'semver/functions/compare';
import { unique } from '../../model/collections';
import type { ReleaseHint } from '../../model/product';
import { includes, NEWER, OLDER, releaseIn } from '../../model/releases';
import type { Resource } from '../../model/resource';
import { clientsOf } from './client';
import { CONNECTOR, KAFKA, NODE_POOL, REBALANCE, USER } from './kinds';
import { ownersOf } from './owners';
import { checkedVersionOf, KAFKA_VERSIONS, RELEASES, supports } from './versions';

/** Before 0.40 the CRD requires `spec.zookeeper`, even under KRaft. */
const WITHOUT_ZOOKEEPER = '>=0.40';

/** Topics are left out: hardly a rule of theirs depends on the release. */
const OWNED: readonly string[] = [USER, CONNECTOR, REBALANCE];

export function releaseHint(resource: Resource): ReleaseHint | undefined {
  const { type, spec } = resource;
  const lacksZooKeeper = type === KAFKA && spec.get('zookeeper').isAbsent;
  if (lacksZooKeeper && spec.get('kafka', 'version').isAbsent)
    return { releases: WITHOUT_ZOOKEEPER, phrase: 'a Kafka without ZooKeeper' };

  const holders = type === NODE_POOL ? ownersOf(resource) : versionHolders(resource);
  const [kafka, another] = unique(holders.map((holder) => checkedVersionOf(holder)?.string ?? ''));
  if (!kafka || another !== undefined || releaseIn(kafka) !== kafka) return undefined;
  const phrase = `Kafka ${kafka}`;
  // Only the holder of a version beyond our data, and its pools, go unjudged.
  if (type === NODE_POOL || holders.includes(resource)) {
    if (KAFKA_VERSIONS.every((known) => compare(kafka, known) < 0)) return { releases: OLDER, phrase };
    if (KAFKA_VERSIONS.every((known) => compare(kafka, known) > 0)) return { releases: NEWER, phrase };
  }
  const supporting = [...RELEASES.keys()].filter((release) => supports(release, kafka));
  const accepting = lacksZooKeeper ? supporting.filter((release) => includes(WITHOUT_ZOOKEEPER, release)) : [];
  const fitting = accepting.length > 0 ? accepting : supporting;
  return { releases: (release) => fitting.includes(release), phrase };
}

/** The resource itself, or else its owner or the Kafka that it connects to. One in another folder may be of another age. */
function versionHolders(resource: Resource): Resource[] {
  if (resource.type === KAFKA || checkedVersionOf(resource)?.isAbsent === false) return [resource];
  const related = OWNED.includes(resource.type)
    ? ownersOf(resource)
    : clientsOf(resource).flatMap(({ clusters }) => clusters.map((cluster) => cluster.resource));
  return related.filter(({ folder }) => folder === resource.folder).flatMap(versionHolders);
}
