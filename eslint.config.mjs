import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

// A folder imports only from those before it. See docs/architecture.md.
const CORE = ['yaml', 'model', 'schema', 'workspace', 'scheduling', 'products', 'engine'];
const LAYERS = [...CORE, 'host', 'lsp', 'cli'];

function importsBarredFrom(layer) {
  const later = LAYERS.slice(LAYERS.indexOf(layer) + 1);
  return [
    later.length > 0 && {
      regex: `^(\\.\\./)+(${later.join('|')})/`,
      message: `${layer}/ may import only from the layers before it.`,
    },
    CORE.includes(layer) && {
      regex: '^node:(?!path$)',
      message: 'Only host/, lsp/ and cli/ touch the disk, the terminal or a process.',
    },
    layer !== 'lsp' && { regex: '^vscode-languageserver(/|$)', message: 'Only lsp/ knows the protocol.' },
    layer !== 'yaml' && { regex: '^yaml$', message: 'Only yaml/ drives the parser.' },
  ].filter(Boolean);
}

export default typescript.config(
  { ignores: ['dist', 'coverage', '.tools', '.vscode-test'] },
  js.configs.recommended,
  typescript.configs.strict,
  { languageOptions: { globals: globals.node }, linterOptions: { reportUnusedDisableDirectives: 'error' } },
  {
    files: ['{client,server}/src/**/*.ts', 'scripts/**/*.ts'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      'max-lines': ['error', 400],
    },
  },
  LAYERS.map((layer) => ({
    files: [`server/src/${layer}/**/*.ts`],
    rules: { 'no-restricted-imports': ['error', { patterns: importsBarredFrom(layer) }] },
  })),
);
