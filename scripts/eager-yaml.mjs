// yaml's lexer and parser are generators that delegate several levels deep for each token, which is over half of their
// time. We never pause them, so the bundle gets the same code as plain methods that collect what they would yield.
import { readFileSync } from 'node:fs';

/** The class of each module, and the methods that we call. */
const ENTRIES = { lexer: ['Lexer', ['lex']], parser: ['Parser', ['next', 'end']] };

export const eagerYaml = {
  name: 'eager-yaml',
  setup(build) {
    build.onLoad({ filter: /yaml.browser.dist.parse.(lexer|parser)\.js$/ }, ({ path }) => {
      const [owner, methods] = ENTRIES[/(\w+)\.js$/.exec(path)[1]];
      const plain = readFileSync(path, 'utf8')
        .replace(/^( {4})\*(?=\w+\()/gm, '$1')
        .replaceAll('yield* ', '')
        .replace(/^( +)yield /gm, '$1this.yielded[this.yielded.length] = ');
      const collectors = methods.map(
        (method) => `{
          const run = ${owner}.prototype.${method};
          ${owner}.prototype.${method} = function (input) { this.yielded = []; run.call(this, input); return this.yielded; };
        }`,
      );
      // A yield that is left over is a syntax error, so a release of yaml that no longer fits fails the build.
      return { contents: [plain, ...collectors].join('\n') };
    });
  },
};
