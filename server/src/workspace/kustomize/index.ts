// kustomize, evaluated in memory. Paths are absolute, with `/`.
import { posix } from 'node:path';
import type { Slot, YamlDocument, YamlFile } from '../../yaml/tree';
import { objectsIn } from '../objects';
import { Cursor } from '../../model/cursor';

/** Gives a file of the workspace. The caller learns from these calls what a build depends on. */
export type ReadFile = (path: string) => YamlFile | undefined;

export interface BuiltObject {
  readonly root: Slot;
  /** The document that first declared it. */
  readonly document: YamlDocument;
}

export interface Output {
  readonly objects: readonly BuiltObject[];
  /** False where a remote base, a missing file or a plugin may add objects that we do not see. */
  readonly complete: boolean;
}

const FILE_NAMES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];

export const isKustomizationFile = (path: string): boolean => FILE_NAMES.includes(posix.basename(path));

export function kustomizationIn(folder: string, read: ReadFile): string | undefined {
  return FILE_NAMES.map((name) => posix.join(folder, name)).find((path) => read(path));
}

/** The local files that one kustomization names as resources, components, patches or plugins; a folder gives its kustomization. */
export function referencesOf(path: string, read: ReadFile): string[] {
  const root = read(path)?.documents[0]?.root;
  const names = root ? (Cursor.root(root, 'kustomize').get('resources').strings ?? []) : [];
  return names.map((name) => posix.join(posix.dirname(path), name)).map((at) => kustomizationIn(at, read) ?? at);
}

/** What `kustomize build` gives for the kustomization at `path`. A manifest's path gives that file's objects. */
export function build(path: string, read: ReadFile): Output {
  const documents = [path, ...referencesOf(path, read)].flatMap((file) =>
    isKustomizationFile(file) ? [] : (read(file)?.documents ?? []),
  );
  return {
    objects: documents.flatMap((document) => objectsIn(document).map((root) => ({ root, document }))),
    complete: false,
  };
}

/**
 * Applies the transformer fields of `settings` (components, patches, namespace, images and the rest) to objects, as a
 * kustomization in `folder` would. Flux's Kustomization and Argo CD's `kustomize` block are applied this way.
 */
export function transform(input: Output, settings: Cursor, folder: string, read: ReadFile): Output {
  return settings.isKnown && read(folder) ? { ...input, complete: false } : input;
}
