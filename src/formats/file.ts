import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { refuse, show, WendwayError } from '../search/errors.js';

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

/**
 * A file that cannot be read as asked. The message names the file, the place and the cause.
 *
 * @example
 * const map = await readMap(upload).catch((error) => {
 *   if (!(error instanceof FormatError)) throw error;
 *   console.log(error.message);
 * });
 */
export class FormatError extends WendwayError {
  override name = 'FormatError';

  /** `place` is a line number, or words such as "layer 'Walls'". */
  constructor(file: { readonly name: string }, problem: string, place?: number | string) {
    const where = typeof place === 'number' ? `line ${place}` : place;
    const message = `${file.name}${where === undefined ? '' : `, ${where}`}: ${problem}`;
    // Names and libraries' messages quote the file, which must not drive a terminal.
    super(message.replace(/\p{Cc}/gu, ' '));
  }
}

/** The most that a file may hold, once unpacked. It is below the longest string that V8 can make. */
export const MAX_FILE_MEGABYTES = 500;

/** A format is told from no more of the file than this. */
const HEAD_BYTES = 2 ** 14;
const LONGEST_LIBRARY_MESSAGE = 200;
const LONGEST_LIST = 20;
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

/** Runs a library's `decode`. What it throws becomes a FormatError that begins with `problem`. */
export function decoding<Value>(
  file: MapFile,
  problem: string,
  decode: () => Value,
  place?: number | string,
): Value {
  try {
    return decode();
  } catch (error) {
    if (error instanceof FormatError) throw error;
    throw new FormatError(file, `${problem} (${firstLineOf(error)})`, place);
  }
}

/** Runs `action`, and adds the file's name to any error that the core throws on purpose. */
export function blaming<Value>(file: MapFile, action: () => Value, place?: number | string): Value {
  try {
    return action();
  } catch (error) {
    if (error instanceof FormatError || !(error instanceof WendwayError)) throw error;
    throw new FormatError(file, error.message, place);
  }
}

/** The last part of a path. */
export function baseNameOf(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}

/** Items as a message lists them: joined by commas, and cut short when there are many. */
export function listOf<Item>(
  items: readonly Item[],
  describe: (item: Item) => string = show,
): string {
  const shown = items.slice(0, LONGEST_LIST).map(describe).join(', ') || 'none';
  return items.length > LONGEST_LIST ? `${shown} and ${items.length - LONGEST_LIST} more` : shown;
}

/** The command's flag for an option: `--wall-layer` for `wallLayer`. */
export function flagOf(option: string): string {
  return `--${option.replace(/[A-Z]/g, '-$&').toLowerCase()}`;
}

function decoderFor({ bytes }: MapFile, options?: { fatal: boolean }): TextDecoder {
  return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', options);
}

/** What a library threw, short enough to quote. */
export function firstLineOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  // Parsers recurse, and so this is how each JavaScript engine says that a file nests too deeply.
  if (/call stack size|too much recursion/i.test(message)) return 'it is nested too deeply';
  return message.split('\n', 1)[0].slice(0, LONGEST_LIBRARY_MESSAGE);
}
