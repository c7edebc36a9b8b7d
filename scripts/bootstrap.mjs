// Installs the build tools where they are missing: in a fresh clone, and in the clone that npm makes to install from git.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const root = new URL('..', import.meta.url);

if (!existsSync(new URL('node_modules/esbuild', root))) {
  // The flags undo what `npm install -g` and `npm pack --dry-run` hand down, and keep `prepare` from calling itself.
  execSync('npm ci --global=false --dry-run=false --prefix . --include=dev --ignore-scripts --no-audit --no-fund', {
    cwd: root,
    stdio: ['ignore', process.stderr, process.stderr],
  });
}
