import type { StepCell } from 'wendway';
import { roundScores } from 'wendway/render';

const NUMBER = new Intl.NumberFormat('en', { maximumFractionDigits: 2 });
const METRES = new Intl.NumberFormat('en', { maximumSignificantDigits: 4 });
const ROUGH_NUMBER = new Intl.NumberFormat('en', { maximumSignificantDigits: 2 });

/** A count or a cost, to two decimals at most. */
export function spellNumber(value: number): string {
  return NUMBER.format(value);
}

/** So many of a thing, such as "1 cell" or "2 cells". */
export function spellCount(count: number, noun: string): string {
  return `${spellNumber(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** How many decimals of a cost there is room for in the corner of a cell. */
export function cornerDecimals(cost: number): number {
  return cost < 100 ? 1 : 0;
}

/** A duration, to two digits. */
export function spellTime(milliseconds: number): string {
  return milliseconds < 0.995
    ? `${ROUGH_NUMBER.format(milliseconds * 1000)} µs`
    : `${ROUGH_NUMBER.format(milliseconds)} ms`;
}

/** A length of so many cells, in metres. */
export function spellMetres(cells: number, cellMetres: number): string {
  return `${METRES.format(cells * cellMetres)} m`;
}

/** A cell's F, G and H, which add up as they are written. */
export function spellScores(cell: StepCell): string[] {
  const { f, g, h } = roundScores(cell);
  return [f, g, h].map(spellNumber);
}
