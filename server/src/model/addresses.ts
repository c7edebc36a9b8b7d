import ipaddr from 'ipaddr.js';

/** As Kubernetes and Go read it: four decimal parts, or IPv6. */
export const isIpAddress = (text: string): boolean =>
  ipaddr.IPv4.isValidFourPartDecimal(text) || ipaddr.IPv6.isValid(text);

export const isCidr = (text: string): boolean => ipaddr.isValidCIDR(text) && isIpAddress(text.split('/')[0] ?? '');

export const isLoopback = (text: string): boolean => isIpAddress(text) && ipaddr.parse(text).range() === 'loopback';
