import { NONE } from '../search/bucket-queue.js';
import { MinHeap } from '../search/min-heap.js';
import { A_COST_LIMIT, check, checkOptions } from '../search/options.js';
import type { FloorPoint, Lattice, Point, StraightPaths } from './map/lattice.js';
import type { SearchContext } from './planner/context.js';
import { runToEnd, UNLIMITED } from './query/budget.js';
import { type FindPathOptions, readStepQuery, sharedRules } from './query/query.js';
import { policyFor } from './query/expansion-policy.js';
import { Escape } from './search/escape.js';
import { dijkstra } from './search/dijkstra.js';
import type { ShortestPathTree } from './search/shortest-path-tree.js';

/** Options of `reachable`. They mean what they do for `findPath`. */
export type RangeOptions<P extends Point = Point> = Pick<
  FindPathOptions<P>,
  'avoid' | 'extraCost' | 'escape'
>;

/** A cell, and the least cost of getting there. */
export type RangeCell<P extends Point = Point> = P & { cost: number };

/** Everywhere that a unit can get to for a given cost, on the grid as it was when asked. */
export interface Range<P extends Point = Point> {
  /** Cheapest first, so the start is the first. Empty if the start is a wall. */
  readonly cells: RangeCell<P>[];
  /** A cheapest path from the start, both ends included. Empty if `point` is out of range. */
  pathTo(point: P): P[];
}

const RULES = sharedRules('avoid', 'extraCost', 'escape');

/** Checks the arguments of `Pathfinder.reachable`, and answers it. */
export function reachable(
  context: SearchContext,
  from: Point,
  maxCost: number,
  options: RangeOptions,
): Range {
  check('maxCost', maxCost, A_COST_LIMIT);
  checkOptions('reachable', options, RULES);
  const movement = context.catchUp();
  const { lattice, board } = movement;
  const start = lattice.cellAt(from, 'The start');
  const policy = policyFor(movement, readStepQuery(board, options), start);
  const isInWall = !movement.isOpen(start);
  const escape = isInWall && options.escape ? new Escape(policy, start) : undefined;
  if (escape) runToEnd(escape.find(UNLIMITED));
  const exits = escape?.exits ?? (isInWall ? [] : [start]);
  const roots = exits.map((position) => ({ position, cost: escape?.cost ?? 0 }));
  const tree = dijkstra({ policy, roots, maxCost, isBackward: false, isSparse: true });
  return rangeOf(lattice, tree, escape, lattice.straighten?.(tree, policy, false));
}

function rangeOf(
  lattice: Lattice,
  tree: ShortestPathTree,
  escape: Escape | undefined,
  straight: StraightPaths | undefined,
): Range {
  const cells: RangeCell[] = [];
  const unlisted = new MinHeap();
  tree.costs.forEach((cost, slot) => cost < Infinity && unlisted.push(slot, cost));
  while (unlisted.size > 0) {
    const slot = unlisted.pop();
    const { x, y, z } = lattice.pointOf(tree.positions!.cells[slot]) as FloorPoint;
    const cost = tree.costs[slot];
    cells.push(lattice.isStacked ? ({ x, y, z, cost } as RangeCell) : { x, y, cost });
  }
  const pathTo = (point: Point): Point[] => {
    const path: number[] = [];
    let cell = lattice.cellAt(point);
    for (; cell !== NONE && tree.costAt(cell) < Infinity; cell = tree.parentOf(path.at(-1)!)) {
      for (const passed of straight?.from(cell) ?? [cell]) path.push(passed);
    }
    const lead = escape && path.length > 0 ? escape.leadTo(path.at(-1)!, true) : [];
    return [...lead, ...path.toReversed().map((passed) => lattice.pointOf(passed))];
  };
  return { cells, pathTo };
}
