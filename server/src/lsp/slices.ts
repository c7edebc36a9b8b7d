import { setImmediate } from 'node:timers/promises';

/** A keystroke waits for at most about this long. */
const SLICE_MS = 4;

/** Runs long work between the editor's messages. Gives undefined if it was abandoned. */
export async function inSlices<Result>(
  steps: Iterator<unknown, Result>,
  isAbandoned: () => boolean,
): Promise<Result | undefined> {
  while (!isAbandoned()) {
    const until = performance.now() + SLICE_MS;
    do {
      const step = steps.next();
      if (step.done) return step.value;
    } while (performance.now() < until);
    await setImmediate();
  }
  return undefined;
}
