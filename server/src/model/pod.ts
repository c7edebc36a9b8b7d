import type { Resource, ResourceType } from './resource';

export interface PodGroup {
  readonly resource: Resource;
}

export interface NodeSource {
  readonly types: readonly ResourceType[];
}
