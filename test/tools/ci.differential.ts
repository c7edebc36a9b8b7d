import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { Folder, HOME } from '../support/cli';
import { CLEAN, EXTERNAL_IPS } from '../support/samples';

function run(folder: Folder, program: string, args: string[], env = {}) {
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    cwd: folder.path,
    env: { ...process.env, ...env },
    encoding: 'utf8',
  });
  return { status, output: error?.message ?? stdout + stderr };
}

it('the workflow in the docs passes actionlint', () => {
  const [, workflow] = /### GitHub Actions\s+```yaml\n(.*?)```/s.exec(
    readFileSync(path.join(HOME, 'docs/ci.md'), 'utf8'),
  );
  using folder = new Folder({ 'oplint.yml': workflow });
  expect(run(folder, 'actionlint', ['oplint.yml'])).toEqual({ status: 0, output: '' });
});

// pre-commit installs the hook from this repository's last commit, which takes about a minute.
it('the hook installs under pre-commit, and fails only on a mistake', { timeout: 600_000 }, () => {
  using cache = new Folder();
  const rev = spawnSync('git', ['rev-parse', 'HEAD'], { cwd: HOME, encoding: 'utf8' }).stdout.trim();
  using repository = new Folder({
    '.pre-commit-config.yaml': JSON.stringify({ repos: [{ repo: HOME, rev, hooks: [{ id: 'oplint' }] }] }),
    'kafka.yaml': EXTERNAL_IPS,
    'topic.yaml': CLEAN.replace('events', 'audit'),
  });
  run(repository, 'git', ['init']);
  const hook = (file: string) =>
    run(repository, 'pre-commit', ['run', '--files', file], { PRE_COMMIT_HOME: cache.path });
  expect(hook('kafka.yaml')).toEqual({
    status: 1,
    output: expect.stringContaining('strimzi/external-ips-not-nodeport'),
  });
  expect(hook('topic.yaml')).toEqual({ status: 0, output: expect.stringContaining('Passed') });
});
