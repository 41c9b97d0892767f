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
const SEPARATOR_LINE = /^"?sep=(.)[^\n]*/i;

/** Every row of a CSV or TSV file, blank ones too. The delimiter is found, or given by `sep=`. */
export function readRows(file: MapFile): Row[] {
  const whole = textOf(file).replace(/\r\n?/g, '\n');
  const text = whole.replace(SEPARATOR_LINE, '');
  const delimiter = SEPARATOR_LINE.exec(whole)?.[1] ?? delimiterOf(text);
  // Among spaces, a tab is one more.
  const even = delimiter === ' ' ? text.replaceAll('\t', ' ') : text;
  const { data, errors } = Papa.parse<string[]>(even, { delimiter, newline: '\n' });
  const hasQuotes = text.includes('"');
  let nextLine = 1;
  const rows = data.map((cells): Row => {
    const line = nextLine++;
    for (let column = 0; column < cells.length; column++) {
      const cell = cells[column];
      if (hasQuotes && cell.includes('\n')) nextLine += cell.split('\n').length - 1;
      cells[column] = cell.trim();
    }
    // A run of spaces is one delimiter.
    return { line, cells: delimiter === ' ' ? cells.filter(Boolean) : cells };
  });
  if (errors.length > 0) {
    throw new FormatError(file, 'a quoted cell is not closed', rows[errors[0].row ?? 0]?.line);
  }
  return rows;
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
  const sample = text.slice(0, SAMPLE_CHARACTERS).replace(DECIMAL_COMMA, '').trim();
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
