import table from '../../../../schemas/druid/releases.json';
import type { Product } from '../../model/product';
import { chart, operator } from './chart';
import { pods } from './pods';

export const druid: Product = {
  id: 'druid-operator',
  area: 'druid',
  title: 'druid-operator',
  groups: Object.keys(table.apis),
  marker: /druid\.apache\.org|druid-operator|DENY_LIST|RECONCILE_WAIT/,
  table,
  operator,
  charts: [chart],
  pods,
  rules: [],
};
