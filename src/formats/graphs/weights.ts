import { show } from '../../search/errors.js';
import type { MapFile } from '../file.js';
import { FormatError } from '../format-error.js';
import { numberIn } from '../numbers.js';
import type { EdgeRow } from './types.js';

const INFINITY = /^\+?(inf|infinity|∞)$/i;
const NUMBER_LIKE = /^[+\-\u2212]?[.,]?\d[\d.,]*(e[+-]?\d+)?$/i;

/** Thousands marks that cannot be taken for a decimal mark: `1 250,5`, `1,250.5`, `1,250,000`. */
const GROUPED = /^-?\d{1,3}((\s\d{3})+([.,]\d+)?|(,\d{3})+(\.\d+|,\d{3}))$/;

/** Whether a cell is meant as a weight, even if it is an ambiguous one. */
export function looksLikeWeight(cell: string): boolean {
  return NUMBER_LIKE.test(cell) || GROUPED.test(cell) || INFINITY.test(cell);
}

/** Whether a cell may be meant as a number, even with a slip or a unit in it: `3km`, `$4`. */
export function startsAsNumber(cell: string): boolean {
  return /^\W{0,2}\d/.test(cell) || INFINITY.test(cell);
}

/** The weight in a cell: a number, or `inf` for a closed road. Throws on anything else. */
export function weightIn(
  file: MapFile,
  cell: string,
  line: EdgeRow['line'],
  role = 'the weight',
): number {
  if (INFINITY.test(cell)) return Infinity;
  const weight = numberIn(file, GROUPED.test(cell) ? ungrouped(cell) : cell, line);
  if (Number.isFinite(weight)) return weight as number;
  const problem = cell === '' ? 'is missing' : `must be a number or inf, but is ${show(cell)}`;
  throw new FormatError(file, `${role} ${problem}`, line);
}

/**
 * Reads the weights of one file, as `weightIn` does. Throws on the likes of `1.234` among numbers
 * with decimal commas: its point may mark thousands.
 */
export function weightReader(
  file: MapFile,
): (cell: string, line: EdgeRow['line'], role?: string) => number {
  let hasComma = false;
  let doubtful: { cell: string; line: EdgeRow['line'] } | undefined;
  return (cell, line, role) => {
    hasComma ||= cell.includes(',');
    if (/^[+-]?[1-9]\d{0,2}\.\d{3}$/.test(cell)) doubtful ??= { cell, line };
    if (!hasComma || !doubtful) return weightIn(file, cell, line, role);
    const problem = `other weights have decimal commas, so ${doubtful.cell} may mean ${doubtful.cell.replace('.', '')}`;
    throw new FormatError(file, `${problem}; write it without the point`, doubtful.line);
  };
}

/** What the option `weight` returned. Throws unless it is a number. */
export function weightFrom(file: MapFile, weight: unknown, line: EdgeRow['line']): number {
  if (typeof weight === 'number' && !Number.isNaN(weight)) return weight;
  const problem = `weight must return a number, or Infinity for a closed road, but gave ${show(weight)}`;
  throw new FormatError(file, problem, line);
}

function ungrouped(cell: string): string {
  return /\s/.test(cell) ? cell.replace(/\s/g, '').replace(',', '.') : cell.replaceAll(',', '');
}
