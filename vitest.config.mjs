import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    testTimeout: 180_000,
    hookTimeout: 60_000,
    isolate: false,
    maxWorkers: '100%',
    coverage: { include: ['server/src/**/*.ts'], reporter: ['text-summary', 'json-summary'] },
  },
});
