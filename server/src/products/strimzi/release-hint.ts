// What a resource says about its release, where nothing states one.
import compare from 'semver/functions/compare';
import { unique } from '../../model/collections';
import type { ReleaseHint } from '../../model/product';
import { NEWER, OLDER, releaseIn } from '../../model/releases';
import type { Resource } from '../../model/resource';
import { CONNECTOR, KAFKA, NODE_POOL, REBALANCE, USER } from './kinds';
import { ownersOf } from './owners';
import { checkedVersionOf, KAFKA_VERSIONS, supports } from './versions';

/** They run on the release of their owner. So do topics, but hardly a rule of theirs depends on it. */
const MEMBERS: readonly string[] = [NODE_POOL, USER, CONNECTOR, REBALANCE];

export function releaseHint(resource: Resource): ReleaseHint | undefined {
  const { type, spec } = resource;
  if (type === KAFKA && spec.get('kafka', 'version').isAbsent && spec.get('zookeeper').isAbsent)
    return { releases: '>=0.40', phrase: 'a Kafka without ZooKeeper' };

  const isMember = MEMBERS.includes(type);
  const versions = unique(
    (isMember ? ownersOf(resource) : [resource]).map((holder) => checkedVersionOf(holder)?.string),
  );
  const [kafka] = versions;
  if (versions.length !== 1 || kafka === undefined || releaseIn(kafka) !== kafka) return undefined;
  const phrase = `Kafka ${kafka}`;
  // A version beyond our data makes a pool's fields unknown too. The other members are still judged.
  if (!isMember || type === NODE_POOL) {
    if (KAFKA_VERSIONS.every((known) => compare(kafka, known) < 0)) return { releases: OLDER, phrase };
    if (KAFKA_VERSIONS.every((known) => compare(kafka, known) > 0)) return { releases: NEWER, phrase };
  }
  return { releases: (release) => supports(release, kafka) === true, phrase };
}
