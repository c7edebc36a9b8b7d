import semver from 'semver';
import { capture } from '../clone';
import { schemaAt, schemaOfGoType } from '../go-types';
import type { Upstream } from '../upstream';

/** kind sets these in code. The subnets and addresses depend on the IP family, and so have no single default. */
const DEFAULTS = {
  name: 'kind',
  'nodes.role': 'control-plane',
  'nodes.extraPortMappings.protocol': 'TCP',
  'networking.ipFamily': 'ipv4',
  'networking.kubeProxyMode': 'iptables',
};

/** Releases whose default image was built with another containerd than the Dockerfile at the tag names. */
const CONTAINERD_IN_IMAGE: Record<string, string> = { '0.30.0': '2.1.3' };

export const kind: Upstream = {
  firstRelease: '0.17.0',
  typeNames: [],
  kinds(clone, tag) {
    const schema = schemaOfGoType(clone.read(tag.name, 'pkg/apis/config/v1alpha4/types.go'), 'Cluster');
    for (const [path, value] of Object.entries(DEFAULTS)) schemaAt(schema, path).default = value;
    // What kind's validation accepts differs from the declared constants in three places.
    schemaAt(schema, 'networking.kubeProxyMode').enum?.push('none');
    schemaAt(schema, 'nodes.extraPortMappings.protocol').anyCase = true;
    if (semver.lt(tag.version, '0.23.0')) delete schemaAt(schema, 'networking.ipFamily').enum;
    return [{ group: 'kind.x-k8s.io', kind: 'Cluster', api: 'v1alpha4', scope: 'file', schema }];
  },
  release(clone, tag) {
    const image = capture(clone.read(tag.name, 'pkg/apis/config/defaults/image.go'), /const Image = "(.+)"/);
    const containerd = capture(clone.read(tag.name, 'images/base/Dockerfile'), /ARG CONTAINERD_VERSION="v?(.+)"/);
    return {
      image,
      kubernetes: capture(image, /:v([\d.]+)/),
      containerd: CONTAINERD_IN_IMAGE[tag.version] ?? containerd,
    };
  },
};
