import { NONE } from '../search/bucket-queue.js';
import { A_COST_LIMIT, check, checkOptions } from '../search/options.js';
import type { Lattice, Point } from './map/lattice.js';
import type { SearchContext } from './planner/context.js';
import { ShortestPathDag } from './paths/shortest-path-dag.js';
import { runToEnd, UNLIMITED } from './query/budget.js';
import { FIND_PATH_RULES, type FindPathOptions, readStepQuery, STEP_RULES } from './query/query.js';
import { policyFor } from './query/expansion-policy.js';
import { Escape } from './search/escape.js';
import { growTree, type PathTree } from './search/path-tree.js';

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
  const tree = growTree(policy, context.pool, roots, maxCost, false);
  const leads = new Map(
    escape?.exits.map((exit) => [exit, escape.routeTo(exit).points(lattice, true).slice(0, -1)]),
  );
  const dag = lattice.isHex
    ? new ShortestPathDag(policy, tree.costs, tree.positions, false)
    : undefined;
  return rangeOf(lattice, tree, leads, dag);
}

/** `leads` are the cells by which a unit that escapes from a wall comes to each root. */
function rangeOf(
  lattice: Lattice,
  tree: PathTree,
  leads: Map<number, Point[]>,
  dag: ShortestPathDag | undefined,
): Range {
  const { positions, parents } = tree;
  return {
    cells: positions.cells.map((position, index) => {
      const { x, y } = lattice.placeOf(position);
      return { x, y, cost: tree.costs[index] };
    }),
    pathTo: pathsBy(lattice, positions, parents, leads, dag),
  };
}

function pathsBy(
  lattice: Lattice,
  positions: PathTree['positions'],
  parents: Int32Array,
  leads: Map<number, Point[]>,
  dag: ShortestPathDag | undefined,
): Range['pathTo'] {
  return (point) => {
    const cells: number[] = [];
    for (let at = positions.indexOf(lattice.cellAt(point)); at !== NONE; at = parents[at]) {
      if (dag) {
        for (const cell of dag.straightFrom(positions.cells[at])) cells.push(cell);
        at = positions.indexOf(cells.at(-1)!);
      } else cells.push(positions.cells[at]);
    }
    const lead = (leads.get(cells.at(-1) ?? NONE) ?? []).map(({ x, y }) => ({ x, y }));
    return [...lead, ...cells.toReversed().map((cell) => lattice.pointOf(cell))];
  };
}
