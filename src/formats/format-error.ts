import { show, WendwayError } from '../search/errors.js';

/** A file, as far as a message needs it. */
interface Named {
  readonly name: string;
}

const LONGEST_LIBRARY_MESSAGE = 200;
const LONGEST_LIST = 20;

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
  constructor(file: Named, problem: string, place?: number | string) {
    const where = typeof place === 'number' ? `line ${place}` : place;
    const message = `${file.name}${where === undefined ? '' : `, ${where}`}: ${problem}`;
    // Names and libraries' messages quote the file, which must not drive a terminal.
    super(message.replace(/\p{Cc}/gu, ' '));
  }
}

/** Runs a library's `decode`. What it throws becomes a FormatError that begins with `problem`. */
export function decoding<Value>(
  file: Named,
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
export function blaming<Value>(file: Named, action: () => Value, place?: number | string): Value {
  try {
    return action();
  } catch (error) {
    if (error instanceof FormatError || !(error instanceof WendwayError)) throw error;
    throw new FormatError(file, error.message, place);
  }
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

/** What a library threw, short enough to quote. */
export function firstLineOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  // Parsers recurse, and so this is how each JavaScript engine says that a file nests too deeply.
  if (/call stack size|too much recursion/i.test(message)) return 'it is nested too deeply';
  return message.split('\n', 1)[0].slice(0, LONGEST_LIBRARY_MESSAGE);
}
