// What a Druid process takes in memory.
import { parseJvmSize } from '../../model/quantity';
import type { DruidNode } from './cluster';
import { type Setting, SIZE_FLAGS } from './setting';

export interface Size {
  readonly setting: Setting;
  readonly bytes: number;
}

export function flagSize({ flags }: DruidNode, flag: keyof typeof SIZE_FLAGS): Size | undefined {
  const setting = flags.get(SIZE_FLAGS[flag]);
  const bytes = parseJvmSize(setting?.value ?? '');
  return setting && bytes !== undefined ? { setting, bytes } : undefined;
}

export const heapOf = (node: DruidNode): Size | undefined => flagSize(node, 'maxHeap') ?? flagSize(node, 'minHeap');
