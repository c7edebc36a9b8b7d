// Settings of a Karmada resource that do not do what they say.
import { fix, remove, set } from '../../../model/fix';
import { defineRule } from '../../../model/rule';
import { listed } from '../../../model/text';
import { Instances, isSet, isUnset } from '../instance';

export const privateRegistryIgnored = defineRule({
  id: 'karmada/private-registry-ignored',
  severity: 'warning',
  tag: 'ignored',
  cause:
    '`spec.privateRegistry` is set, and some component has no `imageRepository`. The operator stores that field and never applies it.',
  consequence: 'Those images are still pulled from docker.io and registry.k8s.io, which fails in a closed network.',
  remedies: ['Set `imageRepository` on every component, etcd included.'],
  on: Instances,
  check({ spec, components }, report) {
    const at = spec.get('privateRegistry');
    const unset = components.filter(({ settings }) => isUnset(settings.get('imageRepository')));
    if (!isSet(at.get('registry')) || unset.length === 0) return;
    const registry = at.get('registry').string?.replace(/\/$/, '');
    const repositories = unset.map(({ key, program, settings }) =>
      set(
        settings.get('imageRepository'),
        registry && `${registry}/${key === 'karmadaAPIServer' ? 'kube-apiserver' : program}`,
      ),
    );
    const who = unset.length === components.length ? 'every component' : listed(unset.map(({ key }) => key));
    report(
      at.key,
      `The operator never applies privateRegistry, so ${who} will be pulled from the public registries. Set imageRepository on each.`,
      {
        fixes: [fix(`Set each imageRepository under ${registry}`, ...repositories)],
      },
    );
  },
});

export const hostSettingIgnored = defineRule({
  id: 'karmada/host-setting-ignored',
  severity: 'warning',
  cause: '`hostCluster.apiEndpoint` is set without `secretRef`, or `networking.dnsDomain` is not `cluster.local`.',
  consequence:
    "Without `secretRef` the control plane is installed in the operator's own cluster. The addresses of etcd always end in `cluster.local`.",
  remedies: [
    'For a remote host, name a Secret with its kubeconfig in `hostCluster.secretRef`.',
    'In a cluster with another DNS domain, use an external etcd or the karmada chart.',
  ],
  on: Instances,
  check({ spec, hostSecret, etcd }, report) {
    const [endpoint, domain] = [
      spec.get('hostCluster', 'apiEndpoint'),
      spec.get('hostCluster', 'networking', 'dnsDomain'),
    ];
    if (isSet(endpoint) && isUnset(hostSecret))
      report(
        endpoint.key,
        "apiEndpoint is ignored without hostCluster.secretRef: the control plane is installed in the operator's own cluster.",
        { tag: 'ignored' },
      );
    if (domain.isKnownOtherThan('cluster.local', '') && etcd.get('external').isAbsent)
      report(
        domain,
        `The operator addresses etcd under cluster.local whatever dnsDomain says, so in a cluster whose domain is ${domain.text} the API server will not find it.`,
      );
  },
});

export const etcdInlineCerts = defineRule({
  id: 'karmada/etcd-inline-certs',
  severity: 'warning',
  releases: '1.12 - 1.15',
  tag: 'ignored',
  cause:
    'An external etcd has `caData`, `certData` or `keyData`. The operator reads the certificates from `secretRef` only.',
  consequence: 'They are ignored, and from 1.16 the CRD no longer has the fields.',
  remedies: ['Put the certificates in the Secret that `secretRef` names, and remove these fields.'],
  on: Instances,
  templates: true,
  check({ etcd }, report) {
    const inline = etcd.get('external').present('caData', 'certData', 'keyData');
    for (const at of inline) {
      report(at.key, `${at.name} is ignored: the operator reads etcd's certificates from the Secret in secretRef.`, {
        fixes: [fix('Remove the inline certificates', remove(...inline))],
      });
    }
  },
});

export const etcdEvenReplicas = defineRule({
  id: 'karmada/etcd-even-replicas',
  severity: 'info',
  cause: 'The local etcd has an even number of replicas.',
  consequence: 'It survives no more failures than it would with one replica fewer.',
  remedies: ['Use an odd number, such as 3.'],
  on: Instances,
  templates: true,
  check({ etcd }, report) {
    const at = etcd.get('local', 'replicas');
    if (!at.number || at.number % 2 !== 0) return;
    report(
      at,
      `An even number of etcd replicas adds no safety: ${at.number} survive no more failures than ${at.number - 1}.`,
      {
        fixes: [fix(`Use ${at.number + 1} replicas`, set(at, at.number + 1))],
      },
    );
  },
});

export const etcdEphemeral = defineRule({
  id: 'karmada/etcd-ephemeral',
  severity: 'info',
  cause: 'The local etcd keeps its data in an `emptyDir`, which is the default.',
  consequence: 'Every policy, cluster and workload in the control plane is lost with the pod.',
  remedies: ['Outside a trial, set `etcd.local.volumeData.volumeClaim`.'],
  on: Instances,
  check({ etcd }, report) {
    const volume = etcd.get('local', 'volumeData');
    if (![etcd.get('external'), volume.get('volumeClaim'), volume.get('hostPath')].every(({ isAbsent }) => isAbsent))
      return;
    report(
      volume.get('emptyDir').key,
      "etcd keeps its data in an emptyDir, so the control plane's data is lost with the pod. A volumeClaim keeps it.",
    );
  },
});
