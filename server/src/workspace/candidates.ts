// Which releases a resource is judged for. docs/workspaces.md gives the order.
import { posix } from 'node:path';
import compare from 'semver/functions/compare';
import { getOrAdd, unique } from '../model/collections';
import type { Product } from '../model/product';
import { includes, NEWER, OLDER, type Reason, type Releases, ReleaseSet } from '../model/releases';
import type { Resource } from '../model/resource';
import type { Pin } from '../model/settings';
import { describeEvidence, type Evidence, evidenceFor } from './evidence';

/** Works out one product's release sets. Equal sets are one object, so that what follows from a set can be cached. */
export class Candidates {
  private readonly known: readonly string[];
  private readonly sets = new Map<string, ReleaseSet>();
  private readonly setsByPin = new WeakMap<Pin, ReleaseSet>();

  constructor(
    private readonly product: Product,
    private readonly target: string | undefined,
  ) {
    this.known = product.table.releases.map(({ version }) => version);
  }

  for(resource: Resource): ReleaseSet {
    if (this.target) return this.setOf(this.named(this.target), { basis: 'target', phrase: 'from --target' });
    const pin = resource.settings.versions.get(this.product.id);
    if (pin) return getOrAdd(this.setsByPin, pin, () => this.pinned(pin, resource));
    return this.evidenced(resource) ?? this.fitting(resource);
  }

  /** The releases that a version stands for: itself, or every patch of a minor. */
  private named(version: string): string[] {
    if (version.split('.').length === 3) return [version];
    const patches = this.known.filter((release) => includes(version, release));
    return patches.length > 0 ? patches : [`${version}.0`];
  }

  private pinned({ version, at }: Pin, { workspace }: Resource): ReleaseSet {
    const where = at ? posix.relative(workspace.root, at.source.path) : 'the setting oplint.versions';
    return this.setOf(this.named(version), { basis: 'pinned', phrase: `pinned in ${where}`, at });
  }

  private evidenced(resource: Resource): ReleaseSet | undefined {
    const all = evidenceFor(this.product, resource.workspace);
    if (all.length === 0) return undefined;
    const closest = (weak: boolean): Evidence[] =>
      resource.workspace.closest(
        resource,
        all.filter((evidence) => Boolean(evidence.weak) === weak),
        (evidence) => evidence.resource,
      );
    const strong = closest(false);
    const found = strong.length > 0 ? strong : closest(true);
    const [first] = found;
    if (!first || found.some(({ release, bound }) => !release && !bound)) return undefined;

    const allowed = found.flatMap(
      ({ release, bound = '' }) => release ?? this.known.filter((known) => includes(bound, known)),
    );
    if (allowed.length === 0) return undefined;
    const reason: Reason = { basis: 'evidence', phrase: describeEvidence(first), at: first.at };
    const candidates = unique(allowed).sort(compare);
    if (found.every(({ release }) => release)) return this.setOf(candidates, reason);
    // A bound leaves room that the document may close.
    const fitting = this.fitting(resource);
    const both = candidates.filter((release) => fitting.candidates.includes(release));
    if (both.length > 0) return this.setOf(both, reason);
    return strong.length > 0 && fitting.isKnown ? this.setOf(candidates, reason) : fitting;
  }

  private fitting(resource: Resource): ReleaseSet {
    const own = resource.product === this.product;
    const served =
      own && resource.version
        ? this.product.table.apis[resource.group]?.[resource.kind]?.[resource.version]
        : undefined;
    const hint = own ? this.product.releaseHint?.(resource) : undefined;
    const within = (candidates: readonly string[], bound: Releases): string[] =>
      candidates.filter((release) => includes(bound, release));
    const fits = (candidates: readonly string[], ...phrases: string[]): ReleaseSet =>
      this.setOf(candidates, {
        basis: 'document',
        phrase: phrases.length > 0 ? `all that fit ${phrases.join(' and ')}` : 'all that are known',
      });

    if (hint?.releases === OLDER || hint?.releases === NEWER) return fits([hint.releases], hint.phrase);
    const serving = typeof served === 'string' ? within(this.known, served) : this.known;
    const phrases = serving.length < this.known.length ? [`${resource.group}/${resource.version}`] : [];
    const hinted = hint ? within(serving, hint.releases) : [];
    return hint && hinted.length > 0 ? fits(hinted, ...phrases, hint.phrase) : fits(serving, ...phrases);
  }

  private setOf(candidates: readonly string[], reason: Reason): ReleaseSet {
    const key = `${candidates[0]} ${candidates.length} ${reason.phrase}`;
    let set = this.sets.get(key);
    const same =
      set && set.reason.at === reason.at && set.candidates.every((release, index) => release === candidates[index]);
    if (!set || !same) this.sets.set(key, (set = new ReleaseSet(candidates, this.known, reason)));
    return set;
  }
}
