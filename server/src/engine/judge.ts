// Runs the rules on one resource.
import { best, getOrAdd, groupBy } from '../model/collections';
import { includes, type ReleaseSet } from '../model/releases';
import type { Resource, ResourceType } from '../model/resource';
import { rankOf, type Rule, SEVERITIES } from '../model/rule';
import { accepts, type Subject } from '../model/subject';
import { isWritten } from '../yaml/tree';
import type { Crash } from './finding';
import { identityOf, slotsAround, startOf } from './locations';
import { areaOf, type Verdict, verdictOf } from './verdict';

type Readings = ReturnType<Subject<unknown>['readings']>;

const isEmpty = ({ length }: readonly unknown[]): boolean => length === 0;

export class Judge {
  private readonly byType = new Map<ResourceType, [Subject<unknown>, Rule[]][]>();

  constructor(
    private readonly rules: readonly Rule[],
    private readonly onCrash: (crash: Crash) => void,
  ) {}

  verdictsOn(resource: Resource): Verdict[] {
    if (resource.origin.document.broken) return [];
    const verdicts: Verdict[] = [];
    for (const [subject, rules] of this.rulesFor(resource.type)) {
      let readings: Readings | undefined;
      for (const rule of rules) {
        if (resource.origin.partial && !rule.templates) continue;
        try {
          readings ??= subject.readings(resource);
          // A finding must hold in every reading, so one without models settles it for all of the subject's rules.
          if (readings.length === 0 || readings.some(isEmpty)) break;
          for (const verdict of inEveryReading(rule, readings, resource)) verdicts.push(verdict);
        } catch (error) {
          this.onCrash({ rule: rule.id, path: resource.path, error });
        }
      }
    }
    return verdicts;
  }

  private rulesFor(type: ResourceType): [Subject<unknown>, Rule[]][] {
    return getOrAdd(this.byType, type, () => [
      ...groupBy(
        this.rules.filter(({ on }) => accepts(on, type)),
        ({ on }) => on,
      ),
    ]);
  }
}

function inEveryReading(rule: Rule, readings: Readings, resource: Resource): Verdict[] {
  let agreed: Verdict[] | undefined;
  for (const models of readings) {
    const found: Verdict[] = [];
    for (const model of models) {
      rule.check(model, (at, message, details) => {
        const verdict = verdictOf(rule, at, message, details, resource.origin.build);
        if (isWritten(verdict.at)) found.push(verdict);
      });
    }
    if (found.length === 0) return found;
    agreed = agreed ? common(agreed, found) : found;
  }
  return agreed ?? [];
}

/** What both readings say, at the milder severity. */
function common(verdicts: readonly Verdict[], others: readonly Verdict[]): Verdict[] {
  const byPlace = groupBy(others, ({ at }) => identityOf(at));
  return verdicts.flatMap((verdict) => {
    const [twin] = best(byPlace.get(identityOf(verdict.at)) ?? [], ({ severity }) => rankOf(severity));
    if (!twin) return [];
    return rankOf(twin.severity) < rankOf(verdict.severity) ? twin : verdict;
  });
}

/** Keeps what holds for every candidate release: by itself, or together with other findings on its setting. */
export function forAllCandidates(verdicts: Verdict[], resource: Resource): Verdict[] {
  if (verdicts.length === 0) return verdicts;
  const certain: Verdict[] = [];
  const partial: { verdict: Verdict; candidates: ReleaseSet }[] = [];
  for (const verdict of verdicts) {
    const { releases } = verdict;
    const candidates = releases && candidatesFor(verdict, resource);
    if (!releases || !candidates) certain.push(verdict);
    else if (candidates.isCoveredBy([releases])) certain.push(citingRelease(verdict, candidates));
    else if (candidates.some(releases)) partial.push({ verdict: citingRelease(verdict, candidates), candidates });
  }
  const ofSchema = partial
    .map(({ verdict }) => verdict)
    .filter(({ rule, severity }) => areaOf(rule) === 'schema' && severity === 'error');
  for (const group of groupBy(partial, ({ verdict }) => verdict.setting).values()) {
    const own = group.map(({ verdict }) => verdict);
    const together = [...own, ...enclosing(own, ofSchema, resource)];
    const candidates = group[0]?.candidates;
    // The gravest that cover all candidates: a milder finding beside them takes nothing away.
    const enough = SEVERITIES.map((least) =>
      together.filter(({ severity }) => rankOf(severity) >= rankOf(least)),
    ).findLast(
      (some) =>
        candidates?.isCoveredBy(some.flatMap(({ releases }) => releases ?? [])) &&
        own.some((verdict) => some.includes(verdict)),
    );
    if (enough && candidates) certain.push(...asOne(enough, candidates));
  }
  return certain;
}

/** A mistake inside a field is no less of one on the releases that refuse the whole field. */
function enclosing(verdicts: readonly Verdict[], ofSchema: readonly Verdict[], { workspace }: Resource): Verdict[] {
  const inner = verdicts.find(({ rule }) => areaOf(rule) !== 'schema');
  const file = inner && ofSchema.length > 0 && workspace.file(inner.at.source.path);
  if (!file) return [];
  const keys = slotsAround(file, startOf(inner.at)).flatMap(({ key }) => (key ? identityOf(key) : []));
  return ofSchema.filter(({ setting }) => setting !== inner.setting && keys.includes(setting));
}

/** So that checking the file with a version bump shows what the bump breaks. */
function citingRelease(verdict: Verdict, candidates: ReleaseSet): Verdict {
  const { at } = candidates.reason;
  const holdsAnyway = candidates.known.every((release) => includes(verdict.releases ?? '*', release));
  if (!at || holdsAnyway || !isWritten(at) || identityOf(at) === identityOf(verdict.at)) return verdict;
  return {
    ...verdict,
    related: [...verdict.related, { at, message: `The release is taken to be ${candidates.toString()}.` }],
  };
}

function candidatesFor({ rule }: Verdict, resource: Resource): ReleaseSet | undefined {
  const { workspace } = resource;
  const product = workspace.products.find(({ area }) => area === areaOf(rule)) ?? resource.product;
  return product && workspace.releasesOf(resource, product);
}

/** A product's rule speaks before the schema's, and the newest release before older ones. */
function asOne(verdicts: readonly Verdict[], { candidates }: ReleaseSet): Verdict[] {
  const weight = ({ rule, releases = '*' }: Verdict): number =>
    (areaOf(rule) === 'schema' ? 0 : candidates.length) +
    candidates.findLastIndex((release) => includes(releases, release));
  const [speaker] = best(verdicts, weight);
  const [mildest] = best(verdicts, ({ severity }) => -rankOf(severity));
  if (!speaker || !mildest) return [];
  const others = verdicts
    .filter(({ message }) => message !== speaker.message)
    .map(({ at, message }) => ({ at, message: `On another release that may apply: ${message}` }));
  const isCommon = (title: string): boolean =>
    verdicts.every(({ fixes }) => fixes.some((fix) => fix.safe && fix.title === title));
  const fixes = speaker.fixes.map((fix) => ({ ...fix, safe: fix.safe && isCommon(fix.title) }));
  return [{ ...speaker, severity: mildest.severity, fixes, related: [...speaker.related, ...others] }];
}
