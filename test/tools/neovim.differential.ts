import { spawnSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { BUILT, Folder, HOME } from '../support/cli';
import { CLEAN_KAFKA, EXTERNAL_IPS, KAFKA, POOL } from '../support/lsp';

const [, SNIPPET] = /```lua\n(.*?)```/s.exec(readFileSync(path.join(HOME, 'docs/editors.md'), 'utf8'));

const SESSION = `
vim.cmd('filetype on')
vim.cmd.edit('kafka.yaml')
local function wait_for(count)
  assert(vim.wait(30000, function() return #vim.diagnostic.get(0) == count end), vim.inspect(vim.diagnostic.get(0)))
end
wait_for(1)
local finding = vim.diagnostic.get(0)[1]
vim.api.nvim_win_set_cursor(0, { finding.lnum + 1, finding.col })
local _, hover = next(vim.lsp.buf_request_sync(0, 'textDocument/hover', vim.lsp.util.make_position_params(0, 'utf-16'), 30000))
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
wait_for(0)
vim.cmd.write()
io.stdout:write(finding.code, '\\n', hover.result.contents.value)
`;

it('Neovim, set up as the docs say, shows a finding and its hover, and applies the fix', () => {
  using repository = new Folder({ '.git/HEAD': '', 'kafka.yaml': KAFKA, 'pool.yaml': POOL });
  using home = new Folder({ 'session.lua': SNIPPET + SESSION });
  symlinkSync(BUILT, home.at('oplint'));
  const { error, status, stdout, stderr } = spawnSync(
    'nvim',
    ['--clean', '--headless', '-n', '-l', home.at('session.lua')],
    {
      cwd: repository.path,
      env: { ...process.env, PATH: home.path + path.delimiter + process.env.PATH, XDG_STATE_HOME: home.path },
      encoding: 'utf8',
      timeout: 50_000,
    },
  );
  expect(status, error?.message ?? stderr).toBe(0);
  expect(stdout).toContain(`${EXTERNAL_IPS}\n**Cause.**`);
  expect(repository.read('kafka.yaml')).toBe(CLEAN_KAFKA);
});
