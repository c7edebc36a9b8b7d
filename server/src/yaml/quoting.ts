// Writes a scalar so that every reader gets the same value back.
import { resolvePlain } from './scalars';
import type { ScalarNode } from './tree';

export type Primitive = string | number | boolean | null;

const UNPRINTABLE = /[\p{Cc}\p{Cs}\u00A0\u2028\u2029\uFEFF\uFFFE\uFFFF]/u;
const BREAKS_PLAIN = /^[\s?:,[\]{}#&*!|>'"%@`=]|^-(\s|$)|^(---|\.\.\.|<<$)|:(\s|$)|\s#|\s$|\{[{%]/;
const BREAKS_PLAIN_IN_FLOW = /[,[\]{}?:]/;
// Some readers of YAML 1.1 take these for numbers and dates.
const SEXAGESIMAL_OR_DATE = /^[-+]?\d[\d_]*(:[0-5]?\d)+(\.\d*)?$|^\d{4}-\d\d?-\d\d?([Tt ]|$)/;

const canBePlain = (text: string, inFlow: boolean): boolean =>
  resolvePlain(text, 'kubectl') === text &&
  ![BREAKS_PLAIN, UNPRINTABLE, SEXAGESIMAL_OR_DATE].some((pattern) => pattern.test(text)) &&
  !(inFlow && BREAKS_PLAIN_IN_FLOW.test(text));

export function scalarText(value: Primitive, style: ScalarNode['style'], inFlow: boolean): string {
  if (typeof value !== 'string') return String(value);
  if (style === 'single' && !UNPRINTABLE.test(value)) return `'${value.replaceAll("'", "''")}'`;
  if (style !== 'double' && canBePlain(value, inFlow)) return value;
  return JSON.stringify(value).replace(
    new RegExp(UNPRINTABLE, 'gu'),
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Text of several lines that a `|` or `|-` block holds as it is. */
export const suitsLiteralBlock = (text: string): boolean =>
  /^\S.*\n/.test(text) && /\S\n?$/.test(text) && !UNPRINTABLE.test(text.replaceAll('\n', ''));
