// Bounds that keep a hostile or accidental file from exhausting the stack, the memory or the user's patience.

export const MAX_FILE_LENGTH = 4 * 1024 * 1024;
export const MAX_DEPTH = 200;
export const MAX_ALIASED_NODES = 100_000;
export const MAX_PROBLEMS = 100;

export class LimitExceeded extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}

export const tooDeep = (offset: number): LimitExceeded =>
  new LimitExceeded(`This document nests more than ${MAX_DEPTH} levels deep, so oplint does not check it.`, offset);
