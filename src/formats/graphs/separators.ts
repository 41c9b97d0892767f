import { show } from '../../search/errors.js';
import type { MapFile } from '../file.js';
import { FormatError } from '../format-error.js';
import type { Row } from '../table.js';
import type { EdgeRow } from './types.js';
import { looksLikeWeight } from './weights.js';

/** What may stand between two cells, in a file that does not keep to one separator. */
const WORD = /[^\s,;|]+/g;
const REMEDY = 'use one kind of separator throughout: tabs, spaces, commas or semicolons';

/**
 * Throws if the last line above a list without a header may be an edge. An edge that is split in
 * another way than the rest is a single cell, as a title is.
 */
export function checkTitle(file: MapFile, title: Row, rows: readonly Row[]): void {
  const ends = new Set(wordsOf(title).slice(0, 2));
  const belongs =
    title.line + 1 === rows[0].line ||
    rows.some(({ cells }) => ends.has(cells[0]) || ends.has(cells[1]));
  if (!belongs || !rows.some((row) => fitsOnceSplit(title, row))) return;
  const problem = `${spell(title)} may be a title, or an edge that is split in another way`;
  throw new FormatError(file, `${problem}; delete it, or ${REMEDY}`, title.line);
}

/** Throws on a row that lacks an end or a weight only because it is split in another way. */
export function checkShortRows(file: MapFile, rows: readonly Row[]): void {
  // The last of the widest, as the first may be a header.
  const whole = rows.reduce((widest, row) =>
    countFilled(row) < countFilled(widest) ? widest : row,
  );
  const needed = looksLikeWeight(whole.cells.filter(Boolean)[2] ?? '') ? 3 : 2;
  const short = rows.find((row) => countFilled(row) < needed && fitsOnceSplit(row, whole));
  if (short === undefined) return;
  const problem = `${spell(short)} is split in another way than line ${whole.line}`;
  throw new FormatError(file, `${problem}; ${REMEDY}`, short.line);
}

/** Throws if in every row one cell holds two of from, to and weight, as in `a b<tab>1`. */
export function checkEnds(file: MapFile, rows: readonly Row[]): void {
  const holdsWeight = ({ cells }: Row): boolean => {
    const ends = cells.slice(0, 2).map((cell) => cell.match(WORD) ?? []);
    return ends.some((words) => words.length === 1) && looksLikeWeight(ends.flat()[2] ?? '');
  };
  if (!rows.every(holdsWeight)) return;
  const [{ cells, line }] = rows;
  const problem = `${show(cells[0])} and ${show(cells[1])} may be two nodes, or two nodes and a weight`;
  const remedy = `${REMEDY}; or if they are the nodes, say so with the option columns (--columns)`;
  throw new FormatError(file, `${problem}; ${remedy}`, line);
}

/** Whether the row's words are as many as the cells of `model`, and end in a weight just if they do. */
function fitsOnceSplit(row: EdgeRow, model: EdgeRow): boolean {
  const words = wordsOf(row);
  const filled = model.cells.filter(Boolean);
  const last = filled.length - 1;
  return (
    words.length === filled.length && looksLikeWeight(words[last]) === looksLikeWeight(filled[last])
  );
}

function countFilled({ cells }: Row): number {
  return cells.reduce((count, cell) => (cell ? count + 1 : count), 0);
}

function wordsOf({ cells }: EdgeRow): string[] {
  return cells.join().match(WORD) ?? [];
}

function spell({ cells }: EdgeRow): string {
  return show(cells.filter(Boolean).join(' '));
}
