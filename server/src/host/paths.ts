// The engine's paths are absolute and use `/`. On Windows they look like /c:/folder.
import { resolve } from 'node:path';
import { URI } from 'vscode-uri';

const withLowerCaseDrive = (path: string): string => path.replace(/^\/[A-Z]:/, (drive) => drive.toLowerCase());

export const pathOfUri = (uri: string): string => withLowerCaseDrive(URI.parse(uri).path).replace(/(?<=.)\/$/, '');

export const uriOfPath = (path: string): string => URI.from({ scheme: 'file', path }).toString();

export const enginePath = (...systemPath: string[]): string =>
  withLowerCaseDrive(URI.file(resolve(...systemPath)).path);

export const systemPath = (path: string): string =>
  process.platform === 'win32' ? URI.from({ scheme: 'file', path }).fsPath : path;
