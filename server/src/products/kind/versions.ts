// Which Kubernetes, kubeadm API and containerd a node gets. Each depends on its image, or else on the kind release.
import table from '../../../../schemas/kind/releases.json';
import { type ImageName, withoutDockerHub } from '../../model/image';
import { includes, minorOf, releaseIn } from '../../model/releases';

export type KindRelease = (typeof table.releases)[number];

/** A patch release of kind that we do not list is taken to be like its minor. */
export const factsOf = (release: string): KindRelease | undefined =>
  table.releases.find(({ version }) => minorOf(version) === minorOf(release));

export const isNodeImage = ({ repository }: ImageName): boolean => withoutDockerHub(repository) === 'kindest/node';

const builtFor = ({ digest }: ImageName): KindRelease | undefined =>
  table.releases.find(({ image }) => digest !== undefined && image.endsWith(`@${digest}`));

/** Images from other registries tell nothing. */
export function kubernetesIn(image: ImageName): string | undefined {
  return isNodeImage(image) ? (builtFor(image)?.kubernetes ?? releaseIn(image.tag)) : undefined;
}

export const KUBEADM_APIS = ['v1beta2', 'v1beta3', 'v1beta4'] as const;
export type KubeadmApi = (typeof KUBEADM_APIS)[number];

/** The kubeadm API versions that a kind release may generate for a Kubernetes version. */
export function kubeadmApis(kubernetes: string | undefined, release: string): readonly KubeadmApi[] {
  const knowsV4 = includes('>=0.32.0', release);
  if (kubernetes === undefined) return KUBEADM_APIS.filter((api) => knowsV4 || api !== 'v1beta4');
  if (includes('<1.23.0', kubernetes)) return ['v1beta2'];
  return [knowsV4 && includes('>=1.36.0', kubernetes) ? 'v1beta4' : 'v1beta3'];
}
