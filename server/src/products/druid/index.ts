import table from '../../../../schemas/druid/releases.json';
import type { Product } from '../../model/product';

export const druid: Product = {
  id: 'druid-operator',
  area: 'druid',
  title: 'druid-operator',
  groups: Object.keys(table.apis),
  marker: /druid\.apache\.org|druid-operator/,
  table,
  charts: [],
  rules: [],
};
