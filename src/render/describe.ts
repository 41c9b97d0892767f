import type { PathfinderOptions, Step, StepCell } from '../index.js';
import { A_BOOLEAN, checkOptions, oneOf, type Rules } from '../search/options.js';
import type { Cell } from './geometry.js';

/** What {@link describeStep} cannot tell from the step itself. */
export interface DescribeOptions {
  /** The algorithm that took the step, which decides why this cell came next. Default: A*. */
  algorithm?: PathfinderOptions['algorithm'];
  /** Whether the step took the goal, and so ended the search. */
  arrived?: boolean;
  /** The step's improved cells as they were before it, in order: `replay.replaced`. */
  replaced?: readonly StepCell[];
}

type Scores = Pick<StepCell, 'f' | 'g' | 'h'>;

const LOWEST_F = 'the open cell with the lowest F';
const WHY_TAKEN = {
  auto: LOWEST_F,
  astar: LOWEST_F,
  jps: LOWEST_F,
  dijkstra: 'the open cell with the lowest G',
  greedy: 'the open cell with the lowest H',
  bfs: 'the cell that has been open longest',
  dfs: 'the cell opened last',
};

const RULES: Rules<DescribeOptions> = {
  algorithm: oneOf(...Object.keys(WHY_TAKEN)),
  arrived: A_BOOLEAN,
  replaced: { expected: 'an array of the cells of a step', accepts: Array.isArray },
};

/** The most that `toFixed` takes. */
const MOST_DECIMALS = 100;

/**
 * Says in plain words which cell a step took and why, which it opened, and which it improved.
 *
 * @example
 * for (const step of finder.explain(start, goal)) console.log(describeStep(step));
 * // Took (0,0), the start: F 3 = G 0 + H 3. Opened (1,0).
 */
export function describeStep(step: Step, options: DescribeOptions = {}): string {
  checkOptions('describeStep', options, RULES);
  const { current, opened, improved } = step;
  const why = current.parent ? WHY_TAKEN[options.algorithm ?? 'astar'] : 'the start';
  const sentences = [`Took ${spellPoint(current)}, ${why}: ${spellScores(current)}.`];
  if (opened.length > 0) sentences.push(`Opened ${spellList(opened.map(spellPoint))}.`);
  if (improved.length > 0) {
    const cells = improved.map((cell, index) => spellImprovement(cell, options.replaced?.[index]));
    sentences.push(`It is a better parent for ${spellList(cells)}.`);
  }
  if (options.arrived) sentences.push('This is the goal: its parents lead back to the start.');
  else if (sentences.length === 1) sentences.push('It opened nothing new.');
  return sentences.join(' ');
}

/** A number to at most `decimals` places, or to two digits where that would leave nothing of it. */
export function spellNumber(value: number, decimals = 2): string {
  if (value === Infinity) return '∞';
  return String(Number(value.toFixed(decimals)) || Number(value.toPrecision(2)));
}

/**
 * A cell's scores, rounded so that F is still G + H: H is what the other two leave, so its last
 * digit may be out by one. They get more than `decimals` places where F would come to nothing.
 *
 * @example
 * roundScores({ f: 2.828, g: 1.414, h: 1.414 }); // { f: 2.83, g: 1.41, h: 1.42 }
 */
export function roundScores({ f, g }: Scores, decimals = 2): Scores {
  const isTiny = f > 0 && Number(f.toFixed(decimals)) === 0;
  const places = isTiny ? Math.min(1 - Math.floor(Math.log10(f)), MOST_DECIMALS) : decimals;
  const round = (value: number): number => Number(value.toFixed(places));
  return { f: round(f), g: round(g), h: round(round(f) - round(g)) };
}

/** A cell's F, G and H, short enough for its corners. */
export function spellCorners(cell: Scores): string[] {
  return spellEach(roundScores(cell, cell.f < 10 ? 2 : 1));
}

function spellEach({ f, g, h }: Scores): string[] {
  return [f, g, h].map((score) => (score === Infinity ? '∞' : String(score)));
}

function spellScores(cell: Scores): string {
  const [f, g, h] = spellEach(roundScores(cell));
  return `F ${f} = G ${g} + H ${h}`;
}

function spellImprovement(cell: StepCell, before: StepCell | undefined): string {
  const now = `${spellPoint(cell)} at G ${spellNumber(cell.g)}`;
  if (!before?.parent) return now;
  return `${now} (it was ${spellNumber(before.g)}, by way of ${spellPoint(before.parent)})`;
}

/**
 * A cell as {@link describeStep} names it, with its floor if it has one.
 *
 * @example
 * spellPoint({ x: 3, y: 4 }); // (3,4)
 */
export function spellPoint({ x, y, z }: Cell): string {
  return z === undefined ? `(${x},${y})` : `(${x},${y},${z})`;
}

function spellList(items: string[]): string {
  return items.length > 1 ? `${items.slice(0, -1).join(', ')} and ${items.at(-1)}` : items[0];
}
