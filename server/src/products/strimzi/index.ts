import table from '../../../../schemas/strimzi/releases.json';
import type { Product } from '../../model/product';

export const strimzi: Product = {
  id: 'strimzi',
  area: 'strimzi',
  title: 'Strimzi',
  groups: Object.keys(table.apis),
  marker: /strimzi/,
  table,
  charts: [],
  rules: [],
};
