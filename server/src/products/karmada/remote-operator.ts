// Upstream's operator manifest, pulled into a kustomization by its address. It says `latest` at every git tag.
import { posix } from 'node:path';
import { groupBy } from '../../model/collections';
import type { Cursor } from '../../model/cursor';
import { append, set } from '../../model/fix';
import { KUSTOMIZATION, memoized, type Resource, type Surroundings } from '../../model/resource';
import { OPERATOR_IMAGE } from './charts';
import { isOfficialImage, type Tag } from './tag';

/** The first group is the git tag, where the address has one. */
export const MANIFEST_URL =
  /karmada-io\/karmada(?=[./].*\boperator\/config\/deploy(?:\/karmada-operator(?:-deployment)?\.yaml|\/?(?:\?|$)))(?:.*?[/=](v\d+\.\d+\.\d+[\w.-]*))?/;

const UPSTREAM_IMAGE = `docker.io/karmada/${OPERATOR_IMAGE}`;

/** Each may set the image of an object that we cannot see. */
const OPAQUE = ['patches', 'patchesStrategicMerge', 'patchesJson6902', 'components', 'replacements', 'transformers'];

const sourcesOf = ({ root }: Resource): Cursor[] => [...root.get('resources').items, ...root.get('bases').items];

const usersByFolder = memoized((workspace: Surroundings) => {
  const uses = workspace.mentioning(KUSTOMIZATION).flatMap((user) =>
    [...sourcesOf(user), ...user.root.get('components').items].map(({ string = '' }) => ({
      user,
      folder: posix.join(user.folder, string, '.'),
    })),
  );
  return groupBy(uses, ({ folder }) => folder);
});

/** Flux and Argo CD can set images too, from outside any kustomization. */
const isRetaggedOnDelivery = memoized((workspace: Surroundings) =>
  [
    ...workspace.mentioning('kustomize.toolkit.fluxcd.io/Kustomization').map(({ spec }) => spec),
    ...workspace
      .mentioning('argoproj.io/Application')
      .flatMap(({ spec }) => [spec.get('source'), ...spec.get('sources').items])
      .map((source) => source.get('kustomize')),
  ].some((settings) => settings.present('images', ...OPAQUE).length > 0),
);

/** The operator's tag in each overlay that ends up with the manifest. */
export function remoteOperatorsIn(kustomization: Resource): Tag[] {
  return sourcesOf(kustomization).flatMap((address) => {
    const match = MANIFEST_URL.exec(address.string ?? '');
    if (!match || isRetaggedOnDelivery(kustomization.workspace)) return [];
    const tag: Tag = {
      resource: kustomization,
      of: 'operator',
      owner: 'the operator',
      text: 'latest',
      implied: 'manifest',
      at: address,
      isOfficial: true,
      hints: [match[1]],
      retag: (newTag) => append(kustomization.root.get('images'), { name: UPSTREAM_IMAGE, newTag }),
    };
    return throughOverlays({ tag, repository: UPSTREAM_IMAGE }, kustomization, new Set());
  });
}

interface Named {
  readonly tag: Tag;
  readonly repository: string | undefined;
}

function throughOverlays(below: Named, kustomization: Resource, seen: Set<Resource>): Tag[] {
  if (seen.has(kustomization)) return [];
  seen.add(kustomization);
  const { root, workspace, folder } = kustomization;
  const isOpaque = root.present(...OPAQUE).length > 0 || !root.get('images').isComplete;
  const patched = isOpaque ? { ...below, tag: { ...below.tag, text: undefined } } : below;
  const { tag, repository } = root.get('images').items.reduce(withImagesEntry, patched);
  const users = usersByFolder(workspace).get(folder) ?? [];
  if (users.length === 0) return [{ ...tag, resource: kustomization, isOfficial: isOfficialImage(repository) }];
  return users.flatMap(({ user }) => throughOverlays({ tag, repository }, user, seen));
}

function withImagesEntry({ tag, repository }: Named, entry: Cursor): Named {
  if (repository === undefined || entry.get('name').isUnknown) return { tag: { ...tag, text: undefined }, repository };
  if (!entry.get('name').is(repository)) return { tag, repository };
  const newTag = entry.get('newTag');
  const renamed = entry.get('newName').stringOr(repository);
  const retag: Tag['retag'] = (text) => set(newTag, text);
  if (!entry.get('digest').isAbsent) return { tag: { ...tag, text: undefined }, repository: renamed };
  if (newTag.isAbsent) return { tag: tag.implied ? { ...tag, retag } : tag, repository: renamed };
  const hints = [tag.text, ...tag.hints];
  return { tag: { ...tag, text: newTag.text, implied: undefined, at: newTag, hints, retag }, repository: renamed };
}
