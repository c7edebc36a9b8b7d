import table from '../../../../schemas/strimzi/releases.json';
import type { Product } from '../../model/product';
import { chart } from './chart';
import { configHover } from './config/help';
import { completions, definition } from './help';
import { operator } from './operator';
import { pods } from './pods';
import { releaseHint } from './release-hint';
import { RULES } from './rules/index';
import { nextSteps } from './upgrade/next-steps';

export const strimzi: Product = {
  id: 'strimzi',
  area: 'strimzi',
  title: 'Strimzi',
  groups: Object.keys(table.apis),
  marker: /strimzi/i,
  table,
  operator,
  charts: [chart],
  rules: RULES,
  pods,
  releaseHint,
  nextSteps,
  hover: configHover,
  completions,
  definition,
};
