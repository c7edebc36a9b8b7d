import table from '../../../../schemas/karmada/releases.json';
import type { Product } from '../../model/product';
import { rulesIn } from '../../model/rule';
import { anyOf } from '../../model/subject';
import { ChartPods } from './chart-pods';
import { controlPlaneChart, operatorChart } from './charts';
import { InstancePods } from './pods';
import * as charts from './rules/charts';
import * as skew from './rules/skew';
import * as tags from './rules/tags';
import { operator } from './tags';

export const karmada: Product = {
  id: 'karmada',
  area: 'karmada',
  title: 'Karmada',
  groups: Object.keys(table.apis),
  marker: /karmada|aggregatedApiServer|\binstallMode\b/,
  table,
  operator,
  charts: [operatorChart, controlPlaneChart],
  rules: rulesIn(tags, charts, skew),
  pods: anyOf(InstancePods, ChartPods),
};
