import { posix } from 'node:path';
import { unique } from '../model/collections';
import type { Product } from '../model/product';
import type { ReleaseSet } from '../model/releases';
import type { Resource } from '../model/resource';
import type { Rule } from '../model/rule';
import { CONFIG_FILE, type Settings } from '../model/settings';
import { PRODUCTS } from '../products/index';
import { installsIn } from '../workspace/charts/installs';
import { faultsIn } from '../workspace/settings';
import { Workspace, type WorkspaceOptions } from '../workspace/workspace';
import { Checker, finished } from './checker';
import { type Completion, completionsAt } from './complete';
import type { Assumption, Crash, Finding, FindingFix, Location, Position } from './finding';
import { applyFixes, type Fixed, type FixOptions } from './fixer';
import { type Hover, hoverAt } from './hover';
import { fileEditsOf, linesOf, locationOf, placeOf, startOf } from './locations';
import { withOneInfoPerRule } from './merge';
import { isOurFile } from './ownership';
import { type PinEdit, pinEdit } from './pin';
import { RULES } from './rules';
import { suppressionFixes } from './suppressions';
import { targetAt } from './target';
import type { Verdict } from './verdict';

export interface EngineOptions extends Omit<WorkspaceOptions, 'products'> {
  readonly onCrash: (crash: Crash) => void;
  /** Files that the user asked for by name. */
  readonly named?: ReadonlySet<string>;
  /** Rules whose findings another tool reports. */
  readonly isLeftOut?: (rule: string) => boolean;
  readonly rules?: readonly Rule[];
}

/** Of one file's findings, those that no baseline has accepted. */
export type Sieve = (findings: Finding[]) => readonly Finding[];

/** All that the CLI and the language server use: texts in, plain data out. Paths are absolute, with `/`. */
export class Engine {
  readonly root: string;
  private readonly workspace: Workspace;
  private readonly checker: Checker;

  constructor({ onCrash, named = new Set(), isLeftOut = () => false, rules = RULES, ...options }: EngineOptions) {
    this.root = options.root;
    this.workspace = new Workspace({ ...options, products: PRODUCTS });
    const isPreview = Boolean(options.targets?.size);
    this.checker = new Checker(this.workspace, { rules, onCrash, named, isLeftOut, isPreview });
  }

  /** `undefined` deletes the file. */
  setFile(path: string, text: string | undefined): void {
    this.workspace.setFile(path, text);
  }

  /** Changes with every edit. */
  get generation(): number {
    return this.workspace.generation;
  }

  /** Parses the file now if it will be needed, so that a large workspace loads in small steps. */
  prepare(path: string): void {
    if (this.workspace.concernsUs(path)) this.workspace.file(path);
  }

  textOf(path: string): string | undefined {
    return this.workspace.files.text(path);
  }

  paths(): string[] {
    return this.workspace.files.paths();
  }

  /** Every finding, by file and line. */
  check(): Finding[] {
    return [...finished(this.survey()).values()].flat();
  }

  /** As `check`, in small steps. Abandon it once a file has changed. */
  *survey(): Generator<void, Map<string, Finding[]>> {
    const findings = new Map<string, Finding[]>();
    for (const [path, verdicts] of yield* this.checker.survey()) {
      findings.set(path, this.toFindings(verdicts));
      yield;
    }
    return findings;
  }

  /** One file's findings, at once. What another file newly causes in it comes with the next survey. */
  findingsIn(path: string, isTyping = false): Finding[] {
    return this.toFindings(this.checker.verdictsIn(path, isTyping));
  }

  /** Fixes the whole workspace, and keeps the new texts. */
  fix(options: FixOptions, fresh: Sieve = (findings) => findings): Fixed {
    const check = (): Verdict[] =>
      [...finished(this.checker.survey()).values()].flatMap((ofFile) => this.fixable(ofFile, fresh));
    return applyFixes(this.workspace, check, options);
  }

  /** The file's text after its safe fixes. The workspace stays as it is. */
  withSafeFixes(path: string, fresh: Sieve): string | undefined {
    const before = this.textOf(path);
    const options = { unsafe: false, mayEdit: (other: string): boolean => other === path };
    const { texts } = applyFixes(this.workspace, () => this.fixable(this.checker.verdictsIn(path), fresh), options);
    this.setFile(path, before);
    return texts.get(path);
  }

  suppressionsFor(finding: Finding): FindingFix[] {
    const file = this.workspace.file(finding.path);
    return file ? suppressionFixes(finding, file) : [];
  }

  hover(path: string, position: Position): Hover | undefined {
    return hoverAt(this.workspace, this.checker.verdictsIn(path), path, this.offsetAt(path, position));
  }

  complete(path: string, position: Position): Completion[] {
    return completionsAt(this.workspace, path, this.offsetAt(path, position));
  }

  definition(path: string, position: Position): Location[] {
    const target = targetAt(this.workspace, path, this.offsetAt(path, position));
    const spans = target?.resource.product?.definition?.(target.resource, target.at) ?? [];
    return spans.map((span) => locationOf(span, this.workspace));
  }

  /** The releases assumed for the resources that these files go into. */
  assumptionsFor(paths: readonly string[]): Assumption[] {
    const { inventory } = this.workspace;
    const wanted = new Set(paths);
    const resources =
      paths.length > 1
        ? inventory.resources().filter(({ path }) => wanted.has(path))
        : paths.flatMap((path) => inventory.madeFrom(path));
    const sets = new Map<ReleaseSet, Product>();
    for (const resource of resources) {
      for (const product of productsOf(resource)) sets.set(this.workspace.releasesOf(resource, product), product);
    }
    return [...sets].map(([set, { id, title }]) => ({
      id,
      product: title,
      releases: set.toString(),
      reason: set.reason.phrase,
      candidates: set.isKnown ? set.candidates : [],
      evidence: set.reason.at && locationOf(set.reason.at, this.workspace),
    }));
  }

  /** What to write in `.oplint.yaml`, so that the file is judged for one release. */
  pin(path: string, id: string, release: string): PinEdit {
    return pinEdit(this.workspace, path, id, release);
  }

  /** Whether the file is judged, rather than ignored or somebody else's. */
  isOurs(path: string): boolean {
    const file = this.workspace.concernsUs(path) && this.workspace.file(path);
    return Boolean(file && !this.settingsFor(path).isIgnored(path) && isOurFile(file, this.workspace));
  }

  /** The settings that hold for a file. */
  settingsFor(path: string): Settings {
    return this.workspace.settingsFor(posix.dirname(path));
  }

  /** What keeps a `.oplint.yaml` from being read as it was meant. */
  configFaults(): (Location & { readonly message: string })[] {
    return this.paths()
      .filter((path) => path.endsWith(`/${CONFIG_FILE}`) && !this.settingsFor(path).isIgnored(path))
      .flatMap((path) => this.workspace.file(path) ?? [])
      .flatMap(faultsIn)
      .map(({ at, message }) => ({ ...locationOf(at, this.workspace), message }));
  }

  private offsetAt(path: string, position: Position): number {
    const file = this.workspace.file(path);
    return file ? linesOf(file).offsetAt(position) : 0;
  }

  /** One file's verdicts, in which the accepted ones have no fix. An accepted info stands for all of its rule. */
  private fixable(verdicts: readonly Verdict[], fresh: Sieve): Verdict[] {
    const findings = this.toFindings(verdicts);
    const kept = new Set(fresh(findings));
    const accepted = withOneInfoPerRule(verdicts).filter((_, index) => !kept.has(findings[index] as Finding));
    const keyOf = (verdict: Verdict): unknown => (verdict.severity === 'info' ? verdict.rule.id : verdict);
    const keys = new Set(accepted.map(keyOf));
    return verdicts.map((verdict) => (keys.has(keyOf(verdict)) ? { ...verdict, fixes: [] } : verdict));
  }

  private toFindings(verdicts: readonly Verdict[]): Finding[] {
    const { workspace } = this;
    return withOneInfoPerRule(verdicts).map(({ rule, severity, at, message, fixes, related, tag, command }) => {
      const file = workspace.file(at.source.path);
      return {
        ...locationOf(at, workspace),
        rule: rule.id,
        severity,
        message,
        fixes: fixes.map((fix) => ({
          ...fix,
          edits: fileEditsOf(fix.edits, workspace),
        })),
        related: related.map((note) => ({ ...locationOf(note.at, workspace), message: note.message })),
        place: file ? placeOf(file, startOf(at)) : '',
        tag,
        command,
      };
    });
  }
}

function productsOf(resource: Resource): Product[] {
  if (resource.product) return [resource.product];
  return unique(installsIn(resource).flatMap(({ chart }) => PRODUCTS.filter(({ charts }) => charts.includes(chart))));
}
