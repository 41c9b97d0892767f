import type { Grid } from '../index.js';
import { refuse } from '../search/errors.js';
import { checkOptions, type Rule, type Rules } from '../search/options.js';
import { spellPoint } from './describe.js';
import { type Cell, isOnGrid } from './geometry.js';
import { Replay } from './replay.js';

/** What to draw on a map. All points are cells, with a `z` on a stacked grid. */
export interface Scene {
  /** A result's path, in any `points` mode. */
  path?: readonly Cell[];
  /** Where the search starts. By default, where the path does. */
  start?: Cell;
  /** Where the search is bound. By default, where the path ends. */
  goals?: readonly Cell[];
  /** Cells that are walls for this query alone. */
  avoid?: readonly Cell[];
  /** The size of the unit: pictures draw the route through its middle. */
  size?: { width: number; height: number };
  /** A search, to show its open and closed cells. */
  search?: Replay;
}

/** A scene with its defaults filled in. */
export type FullScene = Scene & Required<Pick<Scene, 'path' | 'goals' | 'avoid' | 'size'>>;

function hasIntegers(value: unknown, first: string, second: string): boolean {
  const fields = value as Record<string, unknown> | null | undefined;
  return Number.isInteger(fields?.[first]) && Number.isInteger(fields?.[second]);
}

const A_POINT: Rule = {
  expected: 'a point of whole numbers, such as { x: 1, y: 2 }',
  accepts: (value) => hasIntegers(value, 'x', 'y'),
};

const POINTS: Rule = {
  expected: 'an array of points of whole numbers',
  accepts: (value) => Array.isArray(value) && value.every(A_POINT.accepts),
};

/** The rules for {@link Scene}. */
export const SCENE_RULES: Rules<Scene> = {
  path: POINTS,
  start: A_POINT,
  goals: POINTS,
  avoid: POINTS,
  size: {
    expected: 'a size such as { width: 2, height: 2 }',
    accepts: (value) => hasIntegers(value, 'width', 'height'),
  },
  search: { expected: 'a Replay', accepts: (value) => value instanceof Replay },
};

/** Checks a renderer's options, and fills in the defaults of the scene among them. */
export function completeScene<Options extends Scene>(
  owner: string,
  grid: Grid,
  options: Options,
  rules: Rules<Options>,
): FullScene {
  if (typeof grid?.costAt !== 'function') refuse(`The first argument of ${owner}`, 'a Grid', grid);
  checkOptions(owner, options, rules);
  const { path = [], avoid = [], size = { width: 1, height: 1 }, search }: Scene = options;
  const { start = path.at(0), goals = path.slice(-1) }: Scene = options;
  for (const points of [path, goals, avoid, start ? [start] : []]) {
    const stray = points.find((point) => !isOnGrid(grid, point));
    if (stray) refuse('A point to draw', `on ${describeExtent(grid)}`, stray);
  }
  return { path, start, goals, avoid, size, search };
}

function describeExtent({ width, height, origin, isStacked, floorCount }: Grid): string {
  const from = origin.x !== 0 || origin.y !== 0 ? ` that starts at ${spellPoint(origin)}` : '';
  const floors = isStacked ? `, with a z from 0 to ${floorCount - 1}` : '';
  return `the ${width}×${height} map${from}${floors}`;
}
