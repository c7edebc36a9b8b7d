import { posix } from 'node:path';
import type { YamlDocument, YamlFile } from '../yaml/tree';
import { getOrAdd } from './collections';
import type { Cursor } from './cursor';
import type { Product } from './product';
import type { ReleaseSet } from './releases';
import type { Settings } from './settings';

/** An API group and a kind, such as `apps/Deployment`. The group of `v1` objects is `core`. */
export type ResourceType = `${string}/${string}`;

/** The types of documents that no API server reads. */
export const KUSTOMIZATION = 'kustomize.config.k8s.io/Kustomization';
export const HELM_CHART = 'helm/Chart';
export const HELM_VALUES = 'helm/Values';
export const CONFIG = 'oplint/Config';

/** Resources that are applied together: a kustomization's output, or what Flux or Argo CD takes from a folder. */
export interface Build {
  readonly folder: string;
  /** Equal for the builds that Flux or Argo CD send to one cluster. */
  readonly cluster?: string;
  /** For the objects that state none. */
  readonly defaultNamespace?: string;
  /** The files that it reads, or would read if they existed. */
  readonly inputs: ReadonlySet<string>;
  /** False where a remote base, a missing file or a plugin may add objects that we do not see. */
  readonly complete: boolean;
}

export interface Query {
  readonly name?: string;
  /** An unknown namespace, on either side, matches any. */
  readonly namespace?: string | undefined;
  readonly where?: (candidate: Resource) => boolean;
}

/** A way to look resources up without a scan. The key must depend on the resource alone. Define each one once. */
export interface Index {
  readonly type: ResourceType;
  keyOf(resource: Resource): string | undefined;
}

export interface Members {
  readonly resources: readonly Resource[];
  /** False where a template, a placeholder or a tie may add or take away one. Do not count them then. */
  readonly complete: boolean;
}

/** What a resource can ask of its workspace. docs/workspaces.md says who sees whom. */
export interface Surroundings {
  /** For `memoized`. Every edit empties it. */
  readonly memory: Map<object, Map<unknown, unknown>>;
  readonly root: string;
  readonly products: readonly Product[];
  /** Every match that may share a cluster with `from`, however far away. */
  visible(from: Resource, type: ResourceType, query?: Query): Resource[];
  /** The closest matches. Several are alternatives, and a finding must hold for all of them. */
  nearest(from: Resource, type: ResourceType, query?: Query): Resource[];
  /** The closest of any things, by the same measure. */
  closest<Thing>(from: Resource, things: Iterable<Thing>, resourceOf: (thing: Thing) => Resource): Thing[];
  /** The resources whose label names `owner`, in its namespace, and that have no closer owner. */
  members(owner: Resource, type: ResourceType, label: string): Members;
  /** Those under the key that are applied with `from`: in its build, or loose in its folder. `from` may be among them. */
  peers(from: Resource, index: Index, key: string): Resource[];
  /** All under the key, anywhere. */
  lookUp(index: Index, key: string): Resource[];
  /** All of a type, anywhere. */
  ofType(type: ResourceType): Resource[];
  /** As `ofType`, but only from the files that mention one of our products, so that no other file has to be parsed. */
  mentioning(type: ResourceType): Resource[];
  /** The type of every object in the workspace, other people's too. The first call parses every manifest. */
  types(): ResourceType[];
  file(path: string): YamlFile | undefined;
  /** The YAML and JSON files directly in a folder, sorted. */
  filesIn(folder: string): string[];
  settingsFor(folder: string): Settings;
  releasesOf(resource: Resource, product: Product): ReleaseSet;
  /** The text of a file that ships in `schemas/`, such as `strimzi/facts.json`. */
  readonly readData: (name: string) => string;
}

/** A kustomize patch that went into an object. */
export interface AppliedPatch {
  /** A partial object, or a list of JSON operations. */
  readonly body: Cursor;
  /** The selector of its entry in the kustomization, if that has one. */
  readonly target: Cursor;
}

export interface Origin {
  readonly document: YamlDocument;
  readonly patches?: readonly AppliedPatch[] | undefined;
  readonly build?: Build | undefined;
  /** A template, or a patch that nothing applies: only what is written in it is known. */
  readonly partial: boolean;
}

/** One object as it will be applied: a document within one build, after its patches. */
export class Resource {
  readonly group: string;
  readonly kind: string;
  /** The version part of `apiVersion`. */
  readonly version: string | undefined;
  readonly name: string | undefined;
  /** Undefined where it is given only when the file is applied. */
  readonly namespace: string | undefined;
  /** The product whose API group this is. */
  readonly product: Product | undefined;
  /** Where it is applied from: its build's folder, or else its file's. */
  readonly folder: string;
  readonly metadata: Cursor;
  /** Unknown while the document does not parse, so that a half-typed line raises no alarm in other files. */
  readonly spec: Cursor;

  constructor(
    readonly type: ResourceType,
    readonly root: Cursor,
    readonly origin: Origin,
    readonly workspace: Surroundings,
  ) {
    const slash = type.indexOf('/');
    this.group = type.slice(0, slash);
    this.kind = type.slice(slash + 1);
    this.version = root.get('apiVersion').string?.split('/').at(-1);
    this.metadata = root.get('metadata');
    this.spec = origin.document.broken ? root.get('spec').asUnknown() : root.get('spec');
    const namespace = this.metadata.get('namespace');
    this.name = this.metadata.get('name').string;
    this.namespace = namespace.isAbsent ? origin.build?.defaultNamespace : namespace.string || undefined;
    this.product = workspace.products.find(({ groups }) => groups.includes(this.group));
    this.folder = origin.build?.folder ?? posix.dirname(this.path);
  }

  /** The file that its document stands in. */
  get path(): string {
    return this.origin.document.source.path;
  }

  /** The object in its own document, before any patch. */
  get asWritten(): Cursor {
    const written = this.root.get('kind').slot?.container;
    return this.origin.build && written ? this.root.holding({ ...written, value: written }) : this.root;
  }

  /** What each build makes of the same written object. This one is among them. */
  get copies(): Resource[] {
    if (!this.origin.build) return [this];
    const index = getOrAdd(indexesByWrittenObject, this.type, () => ({ type: this.type, keyOf: writtenIdentityOf }));
    return this.workspace
      .lookUp(index, writtenIdentityOf(this))
      .filter(({ origin }) => origin.document === this.origin.document);
  }

  get labels(): Cursor {
    return this.metadata.get('labels');
  }

  get annotations(): Cursor {
    return this.metadata.get('annotations');
  }

  get settings(): Settings {
    return this.workspace.settingsFor(this.folder);
  }

  /** The candidate releases of its own product. For a Deployment or a chart, ask `workspace.releasesOf`. */
  get releases(): ReleaseSet {
    if (!this.product) throw new Error(`${this.type} belongs to no product, so it has no release.`);
    return this.workspace.releasesOf(this, this.product);
  }

  nearest(type: ResourceType, query?: Query): Resource[] {
    return this.workspace.nearest(this, type, query);
  }

  visible(type: ResourceType, query?: Query): Resource[] {
    return this.workspace.visible(this, type, query);
  }

  members(type: ResourceType, label: string): Members {
    return this.workspace.members(this, type, label);
  }

  /** The other objects under the index's key that are applied with this one. A second copy of it is not among them. */
  peers(index: Index, key = index.keyOf(this)): Resource[] {
    if (key === undefined) return [];
    const isSameObject = (other: Resource): boolean =>
      other.type === this.type && other.name === this.name && namespacesMatch(other.namespace, this.namespace);
    return this.workspace.peers(this, index, key).filter((other) => !isSameObject(other));
  }

  /** For messages: "Deployment web". */
  toString(): string {
    return this.name ? `${this.kind} ${this.name}` : this.kind;
  }
}

const indexesByWrittenObject = new Map<ResourceType, Index>();

const writtenIdentityOf = ({ path, asWritten }: Resource): string =>
  `${path} ${asWritten.slot?.start} ${asWritten.get('metadata', 'name').text}`;

export function namespacesMatch(a: string | undefined, b: string | undefined): boolean {
  return a === undefined || b === undefined || a === b;
}

/** Remembers what is worked out from a resource, or from the whole workspace, until the next edit. */
export function memoized<Owner extends Resource | Surroundings, Value>(
  compute: (owner: Owner) => Value,
): (owner: Owner) => Value {
  return (owner) => {
    const known: Resource | Surroundings = owner;
    const { memory } = known instanceof Resource ? known.workspace : known;
    const values = getOrAdd(memory, compute, newMemo) as Map<Owner, Value>;
    const remembered = values.get(owner);
    if (remembered !== undefined || values.has(owner)) return remembered as Value;
    const value = compute(owner);
    values.set(owner, value);
    return value;
  };
}

const newMemo = (): Map<unknown, unknown> => new Map();
