// The operator's manifest, pulled into a kustomization by its address. Upstream's says `latest` at every git tag.
import type { Cursor } from '../../model/cursor';
import { append } from '../../model/fix';
import { parseImage } from '../../model/image';
import { memoized } from '../../model/memoized';
import type { Resource } from '../../model/resource';
import type { Surroundings } from '../../model/surroundings';
import { argoSources } from '../../workspace/deliveries';
import { OPERATOR_IMAGE } from './charts';
import { mayPatchImages, sourcesOf, throughOverlays } from './overlays';
import { OPERATOR, type Tag } from './tag';

/** The first group is the git tag, where the address has one. */
export const MANIFEST_URL =
  /karmada-io\/karmada(?=[./].*\boperator\/config\/deploy(?:\/karmada-operator(?:-deployment)?\.yaml|\/?(?:\?|$)))(?:.*?[/=](v\d+\.\d+\.\d+[\w.-]*))?/;

const REMOTE = /^(\w+:\/\/|git@|github\.com\/)/;

const UPSTREAM_IMAGE = `docker.io/karmada/${OPERATOR_IMAGE}`;

/** Flux and Argo CD can set images too, from outside any kustomization. */
const isRetaggedOnDelivery = memoized((workspace: Surroundings) => {
  const retags = (settings: Cursor, owner: Resource): boolean =>
    settings.get('images').isPresent || (settings.isMap && mayPatchImages(settings, owner));
  return (
    workspace.mentioning('kustomize.toolkit.fluxcd.io/Kustomization').some((flux) => retags(flux.spec, flux)) ||
    workspace
      .mentioning('argoproj.io/Application')
      .some((argo) => argoSources(argo.spec).some((source) => retags(source.get('kustomize'), argo)))
  );
});

/** The operator's tag in each overlay that ends up with the manifest. */
export function remoteOperatorsIn(kustomization: Resource): Tag[] {
  const remotes = sourcesOf(kustomization).filter(({ string = '' }) => REMOTE.test(string));
  const upstream = remotes.find(({ string = '' }) => MANIFEST_URL.test(string));
  const address = upstream ?? remotes[0];
  if (!address || isRetaggedOnDelivery(kustomization.workspace)) return [];

  const images = kustomization.root.get('images');
  // Of somebody else's manifest we know only what an `images` entry says.
  const repository = upstream
    ? UPSTREAM_IMAGE
    : images.items
        .map((entry) => entry.get('name').string)
        .find((name) => parseImage(name ?? '').name === OPERATOR_IMAGE);
  if (!repository) return [];
  const tag: Tag = {
    ...OPERATOR,
    resource: kustomization,
    text: upstream && 'latest',
    implied: 'manifest',
    at: address,
    isOfficial: true,
    hints: [MANIFEST_URL.exec(address.string ?? '')?.[1]],
    retag: (newTag) => append(images, { name: repository, newTag }),
  };
  return throughOverlays({ tag, repository }, kustomization);
}
