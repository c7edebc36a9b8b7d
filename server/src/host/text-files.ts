import { closeSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import writeFileAtomic from 'write-file-atomic';
import { systemPath } from './paths';

/** Enough to pass the parser's limit in any encoding, so that a huge file is refused without being held. */
const scratch = Buffer.allocUnsafe(13 * 1024 * 1024);

/** UTF-8, or what a byte order mark says, as kubectl reads it. */
export const decode = (bytes: Uint8Array): string => legacyHookDecode(bytes);

export function readText(path: string): string {
  const descriptor = openSync(systemPath(path), 'r');
  try {
    return decode(scratch.subarray(0, readSync(descriptor, scratch)));
  } finally {
    closeSync(descriptor);
  }
}

/** The text, in the encoding and with the byte order mark of the file's present bytes. */
function encodedLike(bytes: Uint8Array, text: string): Buffer {
  const encoding = getBOMEncoding(bytes);
  if (!encoding) return Buffer.from(text);
  const encoded = Buffer.from(`\ufeff${text}`, encoding === 'utf-8' ? 'utf8' : 'utf16le');
  return encoding === 'utf-16be' ? encoded.swap16() : encoded;
}

/** Why the file that was read as `text` must not be rewritten, if there is a reason. */
export function obstacleToRewriting(path: string, text: string): string | undefined {
  if ((statSync(systemPath(path)).mode & 0o200) === 0) return 'it is read-only';
  const bytes = readFileSync(systemPath(path));
  if (decode(bytes) !== text) return 'it changed while it was being checked';
  return encodedLike(bytes, text).equals(bytes)
    ? undefined
    : 'it holds bytes that are not valid UTF-8, which would be lost';
}

/** Atomic. Keeps the encoding, the mode and a symbolic link. */
export function rewrite(path: string, text: string): void {
  writeFileAtomic.sync(systemPath(path), encodedLike(readFileSync(systemPath(path)), text));
}

export function writeText(path: string, text: string): void {
  writeFileAtomic.sync(systemPath(path), text);
}
