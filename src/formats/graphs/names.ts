import { show } from '../../search/errors.js';
import type { MapFile } from '../file.js';
import { FormatError } from '../format-error.js';
import type { GraphFileOptions } from './types.js';

/** With no leading zero, so that `7` and `007` stay apart. A spreadsheet may write 7 as `7.0`. */
const WHOLE_NUMBER = /^(0|-?[1-9]\d{0,14})(\.0+)?$/;

/** A name without the differences that a slip of the keyboard makes: case, width, a last full stop. */
export function folded(name: string): string {
  return name.normalize('NFKC').toLowerCase().replace(/\.$/, '');
}

/**
 * The node for each of a file's names: numbers if all are whole numbers, and strings otherwise.
 * Throws on two spellings of what may be one name, unless `nameCase` says what they are.
 */
export function nodesOf(
  file: MapFile,
  names: readonly string[],
  nameCase: GraphFileOptions['nameCase'],
  lineOf: (index: number) => number | string | undefined,
): readonly (number | string)[] {
  if (names.every((name) => WHOLE_NUMBER.test(name))) return names.map(Number);
  if (names.every((name) => folded(name) === name)) return names;
  const spellings = new Map<string, string>();
  return names.map((typed, index) => {
    const name = typed.normalize();
    // Single letters are symbols, where a and A are two things.
    if (nameCase === 'keep' || (nameCase === undefined && name.length === 1)) return name;
    const key = folded(name);
    const first = spellings.get(key);
    if (first === undefined) spellings.set(key, name);
    else if (first !== name && nameCase === undefined) {
      const remedy = "say which with nameCase: 'ignore' or 'keep' (--name-case ignore, or keep)";
      const problem = `${show(first)} and ${show(name)} may be one node or two; ${remedy}`;
      throw new FormatError(file, problem, lineOf(index));
    }
    return first ?? name;
  });
}
