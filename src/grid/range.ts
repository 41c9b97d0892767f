import { NONE } from '../search/bucket-queue.js';
import { A_COST_LIMIT, check, checkOptions } from '../search/options.js';
import type { Lattice, Point } from './map/lattice.js';
import type { Navigator } from './navigator.js';
import { Forks } from './paths/forks.js';
import { runToEnd, UNLIMITED } from './query/budget.js';
import { FIND_PATH_RULES, type FindPathOptions, readStepQuery, STEP_RULES } from './query/query.js';
import { stepsFor } from './query/steps.js';
import { Escape } from './strategies/escape.js';
import { growTree, type PathTree } from './strategies/path-tree.js';

/** Options of `reachable`. They mean what they do for `findPath`. */
export type RangeOptions = Pick<FindPathOptions, 'avoid' | 'extraCost' | 'escape'>;

/** A cell, and the least cost of getting there. */
export interface RangeCell extends Point {
  cost: number;
}

/** Everywhere that a unit can get to for a given cost, on the grid as it was when asked. */
export interface Range {
  /** Cheapest first, so the start is the first. Empty if the start is a wall. */
  readonly cells: RangeCell[];
  /** A cheapest path from the start, both ends included. Empty if `point` is out of range. */
  pathTo(point: Point): Point[];
}

const RULES = { ...STEP_RULES, escape: FIND_PATH_RULES.escape };

/** Checks the arguments of `Pathfinder.reachable`, and answers it. */
export function reachable(
  navigator: Navigator,
  from: Point,
  maxCost: number,
  options: RangeOptions,
): Range {
  check('maxCost', maxCost, A_COST_LIMIT);
  checkOptions('reachable', options, RULES);
  const movement = navigator.catchUp();
  const { lattice, board } = movement;
  const start = lattice.cellAt(from, 'The start');
  const steps = stepsFor(movement, readStepQuery(board, options), start);
  const isInWall = !movement.isOpen(start);
  const escape = isInWall && options.escape ? new Escape(steps, start) : undefined;
  if (escape) runToEnd(escape.find(UNLIMITED));
  const exits = escape?.exits ?? (isInWall ? [] : [start]);
  const roots = exits.map((position) => ({ position, cost: escape?.cost ?? 0 }));
  const tree = growTree(steps, navigator.pool, roots, maxCost, false);
  const leads = new Map(
    escape?.exits.map((exit) => [exit, escape.routeTo(exit).points(lattice, true).slice(0, -1)]),
  );
  const forks = lattice.isHex ? new Forks(steps, tree.costs, tree.positions, false) : undefined;
  return rangeOf(lattice, tree, leads, forks);
}

/** `leads` are the cells by which a unit that escapes from a wall comes to each root. */
function rangeOf(
  lattice: Lattice,
  tree: PathTree,
  leads: Map<number, Point[]>,
  forks: Forks | undefined,
): Range {
  const { positions, parents } = tree;
  return {
    cells: positions.cells.map((position, index) => {
      const { x, y } = lattice.placeOf(position);
      return { x, y, cost: tree.costs[index] };
    }),
    pathTo: pathsBy(lattice, positions, parents, leads, forks),
  };
}

function pathsBy(
  lattice: Lattice,
  positions: PathTree['positions'],
  parents: Int32Array,
  leads: Map<number, Point[]>,
  forks: Forks | undefined,
): Range['pathTo'] {
  return (point) => {
    const cells: number[] = [];
    for (let at = positions.indexOf(lattice.cellAt(point)); at !== NONE; at = parents[at]) {
      if (forks) {
        for (const cell of forks.straightFrom(positions.cells[at])) cells.push(cell);
        at = positions.indexOf(cells.at(-1)!);
      } else cells.push(positions.cells[at]);
    }
    const lead = (leads.get(cells.at(-1) ?? NONE) ?? []).map(({ x, y }) => ({ x, y }));
    return [...lead, ...cells.toReversed().map((cell) => lattice.pointOf(cell))];
  };
}
