import { Engine } from '../../server/src/engine/engine';
import { dataReader } from '../../server/src/host/load';
import { HOME } from './cli';

/** An engine over files in memory, under `/repo`. A rule that crashes fails the test. */
export function engineWith(files: Record<string, string> = {}) {
  const engine = new Engine({
    root: '/repo',
    readData: dataReader(HOME),
    onCrash({ error }) {
      throw error;
    },
  });
  for (const [name, text] of Object.entries(files)) engine.setFile(`/repo/${name}`, text);
  return engine;
}
