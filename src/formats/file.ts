import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { refuse, WendwayError } from '../search/errors.js';
import { decoding, FormatError } from './format-error.js';

/** A file to read: a map, a scenario or a graph. The readers never touch a file system. */
export interface MapFile {
  /** Shown in messages. Its extension helps to tell the format. */
  readonly name: string;
  readonly bytes: Uint8Array;
  /**
   * Supplies a file that this one refers to, such as a tileset or an image, or throws if there is
   * none. `path` has forward slashes and is relative to the folder of `name`, unless the file
   * gives an absolute one. It comes from the file: confine it if the file is not trusted.
   */
  readonly readFile?: (path: string) => Uint8Array | Promise<Uint8Array>;
  /**
   * The names of the files in a folder, whose path is relative like those of `readFile`: `''`,
   * `'../'` and so on. A Tiled map does not name its project, so this is how that is found.
   */
  readonly listFiles?: (folder: string) => readonly string[] | Promise<readonly string[]>;
}

/** The most that a file may hold, once unpacked. It is below the longest string that V8 can make. */
export const MAX_FILE_MEGABYTES = 500;

/** A format is told from no more of the file than this. */
const HEAD_BYTES = 2 ** 14;
const WEB_PAGE = '<!doctype html';

/** Throws unless `file` has the shape of a {@link MapFile}, and is not a web page. */
export function checkFile(file: MapFile): void {
  if (file?.bytes instanceof ArrayBuffer) {
    throw new WendwayError("A file's bytes must be a Uint8Array: pass new Uint8Array(buffer)");
  }
  if (
    typeof file?.name !== 'string' ||
    !ArrayBuffer.isView(file.bytes) ||
    file.bytes.BYTES_PER_ELEMENT !== 1 ||
    [file.readFile, file.listFiles].some((hook) => hook !== undefined && typeof hook !== 'function')
  ) {
    refuse('The file', '{ name: string, bytes: Uint8Array, readFile?, listFiles? }', file);
  }
  const start = startOf(file.bytes, WEB_PAGE.length);
  if (start.toLowerCase() === WEB_PAGE) {
    throw new FormatError(file, 'it is a web page, which a server may send for a missing file');
  }
}

/** Whether the file starts as gzip does. */
export function isGzipped({ bytes }: MapFile): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

/** The extension in small letters, without a dot and without any `.gz` after it. */
export function extensionOf({ name }: MapFile): string {
  return /\.([\w-]+?)(\.gz)?$/i.exec(name)?.[1].toLowerCase() ?? '';
}

/** The file's text: UTF-8, or what its byte-order mark says. */
export function textOf(file: MapFile): string {
  try {
    return decoderFor(file, { fatal: true }).decode(file.bytes);
  } catch {
    const advice = 'save it as UTF-8, which in Excel is the file type "CSV UTF-8"';
    throw new FormatError(file, `it is not UTF-8 text; ${advice}`);
  }
}

/** The start of the file's text, to tell its format by. Never throws. */
export function headOf(file: MapFile): string {
  return decoderFor(file).decode(file.bytes.subarray(0, HEAD_BYTES)).trimStart();
}

/** The first bytes, a character for each, so that a length in the text is an offset in them. */
export function startOf(bytes: Uint8Array, length: number): string {
  return String.fromCharCode(...bytes.subarray(0, length));
}

/** The value that the file spells in JSON. */
export function jsonOf(file: MapFile): unknown {
  return decoding(file, 'it is not valid JSON', () => JSON.parse(textOf(file)));
}

/** The last part of a path. */
export function baseNameOf(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}

function decoderFor({ bytes }: MapFile, options?: { fatal: boolean }): TextDecoder {
  return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', options);
}
