import Papa from 'papaparse';
import { textOf, type MapFile } from './file.js';
import { FormatError } from './format-error.js';

/** One row of a table. */
export interface Row {
  /** The line of the file on which the row starts, from 1. */
  readonly line: number;
  /** Unquoted and trimmed. */
  readonly cells: readonly string[];
}

/** Among equally good ones the first wins: a comma also turns up in names. */
const DELIMITERS = ['\t', ';', '|', ','];
const SAMPLE_CHARACTERS = 2 ** 18;
/** The comma of a number next to a semicolon or a tab, or of one after two words on its line. */
const DECIMAL_COMMA =
  /,(?<=[;\t] ?-?\d+,)|,(?=\d+ ?[;\t])|,(?<=^[^\s,]+ +[^\s,]+ +-?\d+,)(?=\d+ *$)/gm;
const SEPARATOR_LINE = /^"?sep=(.).*/i;
/** A remark in words, whose punctuation says nothing of the rows. */
const REMARK = /^[#%] ?[a-z]{2}.*/gim;

/** A large file is split this much at a time, so that its cells are soon garbage and freed. */
const PIECE_CHARACTERS = 2 ** 14;

/** Each row of a CSV or TSV file, blank ones too. The delimiter is found, or given by `sep=`. */
export function* rowsOf(file: MapFile): Generator<Row, void> {
  const whole = textOf(file);
  const text = whole.replace(SEPARATOR_LINE, '');
  const delimiter = SEPARATOR_LINE.exec(whole)?.[1] ?? delimiterOf(text);
  const lineEnd = /\r\n?|\n|$/g;
  let nextLine = 1;
  for (let start = 0, size = PIECE_CHARACTERS; start <= text.length;) {
    // Not between the two characters of one line ending.
    lineEnd.lastIndex = Math.min(start + size - Number(text[start + size] === '\n'), text.length);
    const { index: end, 0: ending } = lineEnd.exec(text)!;
    const piece = text.slice(start, end).replace(/\r\n?/g, '\n');
    const { data, errors } = split(piece, delimiter);
    if (errors[0]?.code === 'MissingQuotes' && end < text.length) {
      size *= 2;
      continue;
    }
    const hasQuotes = piece.includes('"');
    for (const [index, cells] of data.entries()) {
      const line = nextLine++;
      if (index === errors[0]?.row)
        throw new FormatError(file, 'a quoted cell is not closed', line);
      for (let column = 0; column < cells.length; column++) {
        const cell = cells[column];
        if (hasQuotes && cell.includes('\n')) nextLine += cell.split('\n').length - 1;
        cells[column] = cell.trim();
      }
      // A run of spaces is one delimiter.
      yield { line, cells: delimiter === ' ' ? cells.filter(Boolean) : cells };
    }
    start = end + (ending.length || 1);
  }
}

function split(text: string, delimiter: string): Papa.ParseResult<string[]> {
  // Among spaces, a tab is one more. Otherwise, a space may stand before a quoted cell.
  const quoted = new RegExp(
    `(?<=^|[${delimiter.replace(/\W/, '\\$&')}]) *("[^"]*(?:""[^"]*)*")`,
    'gm',
  );
  const even =
    delimiter === ' '
      ? text.replaceAll('\t', ' ')
      : text.includes(' "')
        ? text.replace(quoted, '$1')
        : text;
  return Papa.parse<string[]>(even, { delimiter, newline: '\n' });
}

/** Whether any cell of the row holds something. */
export function isFilled(row: Row): boolean {
  return row.cells.some(Boolean);
}

/** The rows without the columns, left and right, that are empty in all of them. */
export function withoutMargins(rows: Row[]): Row[] {
  let start = Infinity;
  let end = 0;
  for (const { cells } of rows.filter(isFilled)) {
    start = Math.min(start, cells.findIndex(Boolean));
    end = Math.max(end, cells.findLastIndex(Boolean) + 1);
  }
  return rows.map((row) =>
    start === 0 && row.cells.length <= end
      ? row
      : { line: row.line, cells: row.cells.slice(start, end) },
  );
}

/** What the library finds; failing that, what the last rows hold. Titles are full of spaces. */
function delimiterOf(text: string): string {
  const start = text.slice(0, SAMPLE_CHARACTERS).replace(/\r\n?/g, '\n').replace(DECIMAL_COMMA, '');
  const sample = start.replace(REMARK, '').trim() || start.trim();
  const { meta, errors } = Papa.parse(sample, {
    delimitersToGuess: DELIMITERS,
    skipEmptyLines: true,
    preview: 1,
  });
  if (!errors.some(({ type }) => type === 'Delimiter')) return meta.delimiter;
  const lines = sample.replace(/"[^"]*"/g, '""').split('\n');
  const lastRows = lines
    .slice(lines.length > 2 ? -2 : -1)
    .map((line) => line.trim())
    .join('');
  const held = [...DELIMITERS, ' '].find((delimiter) => lastRows.includes(delimiter));
  return held ?? (sample.includes('\t') ? '\t' : ',');
}
