import { type Baseline, BaselineError } from '../engine/baseline';
import { Engine } from '../engine/engine';
import type { Finding } from '../engine/finding';
import { isCandidate, NEVER_ENTERED, type OnUnreadable, statOf } from '../host/discovery';
import { loadFile, messageOf, readBaseline, workspaceFiles } from '../host/load';
import { CONFIG_FILE } from '../model/settings';
import { isWithin } from '../workspace/paths';
import { type EditorSettings, isSyntaxOrSchema } from './settings';
import { inSlices } from './slices';

export interface ProjectHost {
  readonly readData: (name: string) => string;
  /** Gives every finding of the project. A file that is left out has none. */
  onSurvey(project: Project, findings: ReadonlyMap<string, readonly Finding[]>): void;
  onLoaded(project: Project): void;
  log(message: string): void;
  warn(message: string): void;
}

/** The other files wait for a pause in the typing. */
const SURVEY_DELAY_MS = 120;

/** One workspace folder, or the surroundings of one file outside them all. */
export class Project {
  readonly engine: Engine;
  /** Until then a patch could be taken for a whole resource, so nothing is reported. */
  isLoaded = false;
  /** Resolves when every load that has begun is done. */
  loading: Promise<void> = Promise.resolve();
  private readonly buffers = new Set<string>();
  private readonly baselines = new Map<string, Baseline | undefined>();
  private onDisk = new Set<string>();
  private rescanIsQueued = false;
  private survey: NodeJS.Timeout | undefined;
  private isDisposed = false;
  private readonly onUnreadable: OnUnreadable;

  constructor(
    root: string,
    readonly settings: EditorSettings,
    private readonly host: ProjectHost,
    /** False where only the open files and their settings are read. */
    private readonly withTree: boolean,
  ) {
    this.onUnreadable = (path, error) => host.log(`Could not read ${path}: ${messageOf(error)}`);
    this.engine = new Engine({
      root,
      readData: host.readData,
      fallback: settings,
      isLeftOut: (rule) => settings.leaveSchemaToYamlExtension && isSyntaxOrSchema(rule),
      onCrash: ({ rule, path, error }) =>
        host.log(`The rule ${rule} failed on ${path}: ${error instanceof Error ? error.stack : String(error)}`),
    });
    this.rescan();
  }

  /** An unsaved buffer wins over its file. `undefined` closes the buffer. */
  setBuffer(path: string, text: string | undefined): void {
    if (text !== undefined) {
      this.buffers.add(path);
      this.engine.setFile(path, text);
    } else if (this.buffers.delete(path)) this.reload(path);
    this.scheduleSurvey();
  }

  noteChangeOnDisk(path: string): void {
    const isConfig = path.endsWith(`/${CONFIG_FILE}`);
    if (this.baselines.delete(path)) this.scheduleSurvey();
    if (this.onDisk.has(path)) {
      this.reload(path);
      this.scheduleSurvey();
      if (!isConfig) return;
    }
    const { root } = this.engine;
    const steps = path.slice(root.length).split('/');
    if (!isWithin(path, root) || steps.some((name) => NEVER_ENTERED.includes(name))) return;
    // A folder that is moved or deleted comes as one event.
    const isFolder = (): boolean =>
      statOf(path)?.isDirectory() ?? [...this.onDisk].some((file) => isWithin(file, path));
    if (isCandidate(path) || path.endsWith('/.gitignore') || isFolder()) this.rescan();
  }

  findingsIn(path: string, isTyping = false): Finding[] {
    return this.isLoaded ? this.withoutAccepted(path, this.engine.findingsIn(path, isTyping)) : [];
  }

  withSafeFixes(path: string): string | undefined {
    return this.engine.withSafeFixes(path, (findings) => this.withoutAccepted(path, findings));
  }

  dispose(): void {
    this.isDisposed = true;
    clearTimeout(this.survey);
    this.survey = undefined;
  }

  private reload(path: string): void {
    if (!statOf(path)) this.onDisk.delete(path);
    if (this.buffers.has(path)) return;
    if (this.onDisk.has(path)) loadFile(this.engine, path, this.onUnreadable);
    else this.engine.setFile(path, undefined);
  }

  private rescan(): void {
    if (this.rescanIsQueued) return;
    this.rescanIsQueued = true;
    this.loading = this.loading.then(async () => {
      this.rescanIsQueued = false;
      await inSlices(this.scanSteps(), () => this.isDisposed);
      if (this.isDisposed) return;
      this.isLoaded = true;
      this.host.onLoaded(this);
      this.scheduleSurvey();
    });
  }

  private *scanSteps(): Generator<void, void> {
    const gone = new Set(this.onDisk);
    for (const path of workspaceFiles(this.engine, this.onUnreadable, this.withTree)) {
      gone.delete(path);
      if (!this.onDisk.has(path)) {
        this.onDisk.add(path);
        this.reload(path);
        this.engine.prepare(path);
      }
      yield;
    }
    for (const path of gone) {
      this.onDisk.delete(path);
      this.reload(path);
    }
  }

  private scheduleSurvey(): void {
    clearTimeout(this.survey);
    if (this.isDisposed || !this.isLoaded) return;
    const survey = setTimeout(() => {
      const { generation } = this.engine;
      inSlices(this.engine.survey(), () => this.survey !== survey || this.engine.generation !== generation)
        .then((all) => {
          if (all) this.host.onSurvey(this, this.allWithoutAccepted(all));
          else if (this.survey === survey) this.scheduleSurvey();
        })
        .catch((error: unknown) => this.host.log(`Checking ${this.engine.root} failed: ${messageOf(error)}`));
    }, SURVEY_DELAY_MS);
    this.survey = survey;
  }

  private allWithoutAccepted(byPath: ReadonlyMap<string, Finding[]>): Map<string, Finding[]> {
    return new Map([...byPath].map(([path, findings]) => [path, this.withoutAccepted(path, findings)]));
  }

  private withoutAccepted(path: string, findings: Finding[]): Finding[] {
    const file = findings.length > 0 ? this.engine.settingsFor(path).baseline : undefined;
    if (!file) return findings;
    if (!this.baselines.has(file)) this.baselines.set(file, this.openBaseline(file));
    return this.baselines.get(file)?.compare(findings, () => false).fresh ?? findings;
  }

  private openBaseline(path: string): Baseline | undefined {
    try {
      return readBaseline(path);
    } catch (error) {
      this.host.warn(
        error instanceof BaselineError ? `The baseline ${error.message}.` : 'The baseline could not be read.',
      );
      this.host.log(`${path}: ${messageOf(error)}`);
      return undefined;
    }
  }
}
