import type { Product } from '../model/product';

export const PRODUCTS: readonly Product[] = [];
