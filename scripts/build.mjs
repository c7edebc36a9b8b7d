// Bundles the command (which is also the language server) and the extension into dist/.
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));

const shared = {
  absWorkingDir: root,
  bundle: true,
  minify: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  external: ['vscode'],
  // The browser build is the same parser without a read of process.env for every token.
  alias: { yaml: './node_modules/yaml/browser/index.js' },
  logLevel: 'warning',
};

await build({
  ...shared,
  entryPoints: ['server/src/cli/bin.ts'],
  outfile: 'dist/oplint.js',
  banner: { js: '#!/usr/bin/env node' },
});
