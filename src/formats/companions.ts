import { show } from '../search/errors.js';
import { baseNameOf, checkFile, isGzipped, type MapFile } from './file.js';
import { firstLineOf, FormatError } from './format-error.js';

/** A file that another refers to was not supplied. A reader that can do without it may go on. */
export class MissingFile extends FormatError {}

/** The file, unpacked if it is gzipped. The decompressor loads only then. */
export async function unpacked(file: MapFile): Promise<MapFile> {
  return isGzipped(file) ? { ...file, bytes: (await import('./gzip.js')).gunzip(file) } : file;
}

/** The file that `file` refers to as `reference`. Its own references resolve from its folder. */
export async function companionOf(
  file: MapFile,
  role: string,
  reference: string,
): Promise<MapFile> {
  const { readFile } = file;
  const path = reference.replaceAll('\\', '/');
  const needs = `it needs the ${role} ${show(path)}`;
  if (readFile === undefined) throw new MissingFile(file, `${needs}; pass readFile to supply it`);
  const name = beside(file.name, path);
  let bytes: Uint8Array | undefined;
  try {
    bytes = await readFile(path);
    checkFile({ name, bytes });
  } catch (error) {
    const Failure = bytes === undefined ? MissingFile : FormatError;
    throw new Failure(file, `${needs}, which cannot be read (${firstLineOf(error)})`);
  }
  return unpacked({ name, bytes, readFile: (next) => readFile(beside(path, next)) });
}

function beside(sibling: string, path: string): string {
  if (/^(\/|[a-z]+:)/i.test(path)) return path;
  return sibling.slice(0, sibling.length - baseNameOf(sibling).length) + path;
}
