import {
  type FindPathOptions,
  Grid,
  Pathfinder,
  type PathfinderOptions,
  type PathResult,
  type Point,
  ShapedGrid,
  WALL,
} from 'wendway';
import { timed } from '../harness/measure.js';
import { type Board, pointOf } from './board.js';
import { type Heat, judgedCost, type Query, type Racer, type Run, runQueries } from './heat.js';
import { sameCost } from './reference.js';

/** The name under which the library races others. */
export const WENDWAY = 'wendway';

/** A new grid of a board, with the shape, edges and links of its rules. */
export function gridOf(board: Board): Grid {
  const { width, height, tiles, rules: { hexagons, wraps, barred, links } = {} } = board;
  const flat = Grid.fromTiles(width, height, tiles, (tile) => Number(tile) || WALL);
  const shape = {
    layout: hexagons ? 'hex-odd-rows' : 'square',
    wrap: wraps ? 'both' : 'none',
  } as const;
  const grid = hexagons || wraps ? new ShapedGrid(flat, shape) : flat;
  barred?.forEach((to, from) => {
    if (to < 0) return;
    grid.setEdge(
      pointOf(board, to),
      pointOf(board, from),
      barred[to] === from ? 'wall' : 'one-way',
    );
  });
  for (const [from, to] of links ?? []) grid.link(pointOf(board, from), pointOf(board, to), 1);
  return grid;
}

/** Runs a heat, with `answer` putting each query to the library. A path must cost what it says. */
export function runFinder(heat: Heat, answer: (query: Query) => PathResult<Point>): Run {
  return runQueries(heat, answer, ({ path, cost }, query) =>
    sameCost(judgedCost(heat, query, path), cost) ? cost : NaN,
  );
}

/** A new pathfinder on a new grid, which moves by the rules of a heat. */
export function finderFor({ board, neighbors }: Heat, options?: PathfinderOptions): Pathfinder {
  const { hexagons, unitSize, diagonal, cutsCorners } = board.rules ?? {};
  return new Pathfinder(gridOf(board), {
    neighbors: hexagons ? undefined : neighbors,
    size: unitSize ? { width: unitSize, height: unitSize } : undefined,
    stepCosts: diagonal ? { straight: 1, diagonal } : undefined,
    corners: cutsCorners ? 'cut' : undefined,
    ...options,
  });
}

/** wendway as it comes, or with these options. */
export function wendway(options?: PathfinderOptions, pathOptions?: FindPathOptions): Racer {
  return {
    name: WENDWAY,
    run(heat) {
      const finder = finderFor(heat, options);
      return runFinder(heat, ({ from, to }) => finder.findPath(from, to, pathOptions));
    },
  };
}

/** wendway after `prepare()`. */
export function prepared(pathOptions?: FindPathOptions): Racer {
  return {
    name: WENDWAY,
    run(heat) {
      const finder = finderFor(heat);
      const { micros } = timed(() => finder.prepare());
      const run = runFinder(heat, ({ from, to }) => finder.findPath(from, to, pathOptions));
      return { ...run, prepareMicros: micros };
    },
  };
}
