import { show } from '../../search/errors.js';
import { type MapFile, textOf } from '../file.js';
import { FormatError } from '../format-error.js';
import { weightIn } from './weights.js';

const [LINE_FEED, RETURN, SPACE, HASH, PERCENT, MINUS, POINT, ZERO] = Array.from(
  '\n\r #%-.0',
  (character) => character.charCodeAt(0),
);
/** With no more digits than this, a number and its power of ten are exact, and so is their ratio. */
const EXACT_DIGITS = 15;

/**
 * Reads lines of numbers split by spaces. Road networks have millions, so it makes no string for a
 * line or a plain number. Blank lines and those that start with `#` or `%` are skipped.
 */
export class Tokenizer {
  /** The current line, from 1. */
  line = 1;
  private readonly text: string;
  private position = 0;

  constructor(private readonly file: MapFile) {
    this.text = textOf(file).replace(/[\u00a0\u202f]/g, ' ');
  }

  /** Moves to the next field, on this line or a later one. False at the end of the file. */
  nextLine(): boolean {
    const { text } = this;
    while (this.position < text.length) {
      const code = text.charCodeAt(this.position);
      if (code === HASH || code === PERCENT) this.skipLine();
      else if (code > SPACE) return true;
      else if (code === RETURN && text.charCodeAt(this.position + 1) !== LINE_FEED) this.newLine();
      else if (code === LINE_FEED) this.newLine();
      else this.position++;
    }
    return false;
  }

  /** Passes over the rest of the line. */
  skipLine(): void {
    while (!this.isAtLineEnd()) this.position++;
  }

  /** Throws if the line has more than the fields of `form`, which have been read. */
  endLine(form: string): void {
    this.skipSpaces();
    if (!this.isAtLineEnd()) this.fail(`expected only '${form}', but ${show(this.word())} follows`);
  }

  /** How many fields are left on the line. They stay unread. */
  countFields(): number {
    const start = this.position;
    let count = 0;
    while (this.word() !== '') count++;
    this.position = start;
    return count;
  }

  /** The next field of the line, or `''`. */
  word(): string {
    this.skipSpaces();
    const start = this.position;
    while (this.text.charCodeAt(this.position) > SPACE) this.position++;
    return this.text.slice(start, this.position);
  }

  /** The next field, which must be a whole number in the range. `role` names it in messages. */
  integer(role: string, least: number, most: number): number {
    const start = this.position;
    const value = this.plainNumber();
    if (value >= least && value <= most && Number.isInteger(value)) return value;
    this.position = start;
    const word = this.word();
    const range = `must be a whole number from ${least} to ${most}, but is ${show(word)}`;
    return this.fail(`${role} ${word === '' ? 'is missing' : range}`);
  }

  /** The next field, which must be a number or `inf`. */
  number(role: string): number {
    const start = this.position;
    const value = this.plainNumber();
    if (!Number.isNaN(value)) return value;
    this.position = start;
    return weightIn(this.file, this.word(), this.line, role);
  }

  /** Throws an error that names the current line. */
  fail(problem: string, line = this.line): never {
    throw new FormatError(this.file, problem, line);
  }

  /** The next field if it is a short run of digits, perhaps with a minus and a point; or NaN. */
  private plainNumber(): number {
    this.skipSpaces();
    const { text } = this;
    let { position } = this;
    const isNegative = text.charCodeAt(position) === MINUS;
    if (isNegative) position++;
    let digits = 0;
    let value = 0;
    let divisor = 0;
    for (; position < text.length; position++) {
      const code = text.charCodeAt(position);
      if (code >= ZERO && code <= ZERO + 9) {
        value = value * 10 + (code - ZERO);
        divisor *= 10;
        digits++;
      } else if (code <= SPACE) break;
      else if (code === POINT && divisor === 0) divisor = 1;
      else return NaN;
    }
    this.position = position;
    if (digits === 0 || digits > EXACT_DIGITS) return NaN;
    if (divisor > 1) value /= divisor;
    return isNegative ? 0 - value : value;
  }

  private newLine(): void {
    this.position++;
    this.line++;
  }

  private skipSpaces(): void {
    while (!this.isAtLineEnd() && this.text.charCodeAt(this.position) <= SPACE) this.position++;
  }

  private isAtLineEnd(): boolean {
    if (this.position >= this.text.length) return true;
    const code = this.text.charCodeAt(this.position);
    return code === LINE_FEED || code === RETURN;
  }
}
