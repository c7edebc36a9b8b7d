import type { Span } from '../yaml/tree';
import type { Severity } from './rule';

export const CONFIG_FILE = '.oplint.yaml';

export const PLATFORMS = ['eks-fargate', 'openshift', 'podman', 'podman-rootless'] as const;
export type Platform = (typeof PLATFORMS)[number];

export interface Pin {
  /** A release, or a minor such as `1.29`. */
  readonly version: string;
  /** Absent where it comes from the editor's settings. */
  readonly at?: Span;
}

/** What the `.oplint.yaml` files at and above one folder say. Paths are absolute. */
export interface Settings {
  /** By product id, and `kubernetes`. */
  readonly versions: ReadonlyMap<string, Pin>;
  readonly platforms: readonly Platform[];
  readonly nodes?: readonly string[];
  readonly rules: ReadonlyMap<string, Severity | 'off'>;
  readonly baseline?: string;
  isIgnored(path: string): boolean;
}
