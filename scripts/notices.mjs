// The licences of the libraries that end up in our bundles.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

const HEADING = "oplint's bundles include the libraries below, each under its own licence.";

/** `inputs` are the absolute paths of the bundled files. */
export function noticesFor(inputs) {
  const folders = inputs.flatMap(
    (input) => /^.*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(input)?.[0] ?? [],
  );
  const notices = new Set([...new Set(folders)].map(noticeOf).sort());
  return `${[HEADING, ...notices].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}

function noticeOf(folder) {
  const read = (name) => readFileSync(path.join(folder, name), 'utf8').trim();
  const { name, version, license } = JSON.parse(read('package.json'));
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice|thirdpartynotices)/i.test(file));
  // A library with no such file has the text at the end of its README.
  const texts = files.length > 0 ? files.map(read) : /^(#+ )?licen[cs]e[^]*/im.exec(read('README.md'))?.slice(0, 1);
  if (!texts) throw new Error(`${name} comes with no licence text, so it cannot be bundled.`);
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}
