// podSubnet and serviceSubnet.
import type { Cursor } from '../../model/cursor';
import type { KindCluster } from './cluster';
import { type Address, parseAddress } from './ports';

export interface Cidr {
  readonly text: string;
  readonly address: Address;
  readonly prefix: number;
  readonly family: 'ipv4' | 'ipv6';
  /** The width of its part for hosts. */
  readonly bits: number;
}

export function parseCidr(text: string): Cidr | undefined {
  const [, host, digits] = /^([^/]+)\/(\d{1,3})$/.exec(text) ?? [];
  const address = parseAddress(host);
  const prefix = Number(digits);
  const bits = (address?.toByteArray().length ?? 0) * 8 - prefix;
  return address && bits >= 0 ? { text, address, prefix, family: address.kind(), bits } : undefined;
}

export const covers = (outer: Cidr, inner: Cidr): boolean =>
  outer.family === inner.family && outer.prefix <= inner.prefix && inner.address.match(outer.address, outer.prefix);

export const overlap = (a: Cidr, b: Cidr): boolean => covers(a, b) || covers(b, a);

const DEFAULTS = {
  podSubnet: ['10.244.0.0/16', 'fd00:10:244::/56'],
  serviceSubnet: ['10.96.0.0/16', 'fd00:10:96::/112'],
};

export type SubnetField = keyof typeof DEFAULTS;

export interface Subnet extends Cidr {
  readonly at: Cursor;
}

/** A range for this field, its default if possible, that keeps clear of another. */
export function rangeClearOf(other: Cidr, field: string): string | undefined {
  const usual = field === 'podSubnet' ? DEFAULTS.podSubnet : DEFAULTS.serviceSubnet;
  return [...usual, '172.30.0.0/16'].find((text) => {
    const cidr = parseCidr(text);
    return cidr?.family === other.family && !overlap(cidr, other);
  });
}

/** The ranges that kubeadm gets, defaults included. None where a patch may replace them. */
export function subnetsOf(cluster: KindCluster, field: SubnetField): Subnet[] {
  const at = cluster.networking.get(field);
  if (cluster.initNode?.patched('ClusterConfiguration', 'networking', field) !== 'unset') return [];
  const isDefault = at.isAbsent || at.is('');
  const cidrs = (isDefault ? DEFAULTS[field] : (at.string?.split(',') ?? [])).flatMap((text) => parseCidr(text) ?? []);
  return cidrs
    .filter(({ family }) => cluster.ipFamily === 'dual' || cluster.ipFamily === family)
    .map((cidr) => ({ ...cidr, at }));
}
