import table from '../../../../schemas/karmada/releases.json';
import type { Product } from '../../model/product';

export const karmada: Product = {
  id: 'karmada',
  area: 'karmada',
  title: 'Karmada',
  groups: Object.keys(table.apis),
  marker: /karmada/,
  table,
  charts: [],
  rules: [],
};
