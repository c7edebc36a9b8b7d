import { Engine, type EngineOptions } from '../../server/src/engine/engine';
import { dataReader } from '../../server/src/host/load';
import type { Files } from './cases';
import { HOME } from './cli';

export const ROOT = '/repo';

const readData = dataReader(HOME);

/** A workspace in memory. A rule that throws fails the test. */
export function engineWith(files: Files, options: Partial<EngineOptions> = {}) {
  const engine = new Engine({
    root: ROOT,
    readData,
    onCrash: ({ rule, error }) => {
      throw new Error(`${rule} threw`, { cause: error });
    },
    ...options,
  });
  for (const [name, text] of Object.entries(files)) engine.setFile(`${ROOT}/${name}`, text);
  return engine;
}
