import { createHash } from 'node:crypto';
import type { Finding } from '../../engine/finding';
import { relativeTo, type Terminal } from '../terminal';

/** Gives each finding in turn an id that survives moved lines and reworded messages. */
export function fingerprinter(terminal: Terminal): (finding: Finding) => string {
  const seen = new Map<string, number>();
  return ({ path, rule, place }) => {
    const identity = JSON.stringify([relativeTo(terminal, path), rule, place]);
    const occurrence = (seen.get(identity) ?? 0) + 1;
    seen.set(identity, occurrence);
    return createHash('sha256').update(`${identity}${occurrence}`).digest('hex');
  };
}
