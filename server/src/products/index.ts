import type { Product } from '../model/product';
import { druid } from './druid/index';
import { karmada } from './karmada/index';
import { kind } from './kind/index';
import { strimzi } from './strimzi/index';

export const PRODUCTS: readonly Product[] = [strimzi, karmada, druid, kind];
