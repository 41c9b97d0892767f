import { BestFirstSearch } from '../../search/best-first.js';
import { NONE } from '../../search/bucket-queue.js';
import { lostFrom } from '../../search/costs.js';
import type { SearchState, StatePool } from '../../search/search-state.js';
import type { Successors } from '../../search/successors.js';
import { CellMap } from '../map/cell-map.js';
import { EVERY_WAY, NO_DIRECTION } from '../map/directions.js';
import { IRREGULAR } from '../movement/move-masks.js';
import type { ExpansionPolicy } from '../query/expansion-policy.js';
import { directionOfStep, listSteps } from './successors.js';

/** A position at which a tree begins, and what it costs to begin there. */
export interface Root {
  readonly position: number;
  readonly cost: number;
}

/** The cheapest paths between some roots and every position in reach. It keeps nothing else. */
export interface PathTree {
  /** The positions, cheapest first. The other lists go by their numbers here. */
  readonly positions: CellMap;
  readonly costs: Float64Array;
  /** The number of the position one step nearer to a root; `NONE` at a root. */
  readonly parents: Int32Array;
}

/** Far below any cost, as a share of the cheapest step. */
const TIE_BREAK = 2 ** -100;

/**
 * Dijkstra's search from `roots` as far as `maxCost`, or towards them if `isBackward`. Its time and
 * memory go by what it reaches.
 */
export function growTree(
  policy: ExpansionPolicy,
  pool: StatePool,
  roots: readonly Root[],
  maxCost: number,
  isBackward: boolean,
): PathTree {
  const { movement } = policy;
  const { masks, ordering, lattice, cheapestStep } = movement;
  const state = pool.borrow(lattice.cellCount);
  const prunes = policy.isBare && movement.isCanonical && lattice.isSquare && lattice.width > 2;
  const tieBreak = movement.hasCheapDiagonals ? TIE_BREAK * cheapestStep : 0;
  const settled: number[] = [];

  const expand = (position: number, successors: Successors): void => {
    const parent = state.parents[position];
    const directions =
      prunes && parent !== NONE && (masks[position] & IRREGULAR) === 0
        ? ordering.successors(
            directionOfStep(lattice, parent, position),
            masks[position],
            masks[parent],
          )
        : EVERY_WAY;
    settled.push(position);
    listSteps(
      policy,
      position,
      directions & (prunes ? ordering.directions : EVERY_WAY),
      isBackward,
      successors,
    );
    // Where a diagonal costs what a straight step does, a path with needless ones looks like a saw.
    if (tieBreak === 0) return;
    for (let step = 0; step < successors.count; step++) {
      if (successors.labels[step] >= 4 && successors.labels[step] !== NO_DIRECTION)
        successors.surcharge(step, tieBreak);
    }
  };
  const search = new BestFirstSearch({ expand, isGoal: () => false }, state, {
    order: 'dijkstra',
    maxCost,
    typicalStep: cheapestStep,
    keepsSteps: true,
  });
  for (const { position, cost } of roots) search.startAt(position, cost);
  search.run(Infinity);
  const tree = treeOf(state, settled);
  pool.giveBack(state);
  return tree;
}

/** Copies what a search knows of the positions that it settled, adding up each cost exactly. */
function treeOf(state: SearchState, settled: number[]): PathTree {
  const positions = new CellMap(settled.length >> 1);
  const costs = new Float64Array(settled.length);
  const parents = new Int32Array(settled.length);
  // The state's own costs are done with, and hold what rounding has taken from each sum.
  const { costs: losses, stepCosts } = state;
  settled.forEach((position, index) => {
    const parent = state.parents[position];
    positions.add(position);
    if (parent === NONE) {
      parents[index] = NONE;
      costs[index] = state.costs[position];
      losses[position] = 0;
      return;
    }
    const before = costs[(parents[index] = positions.indexOf(parent))];
    const sum = before + stepCosts[position];
    const loss = losses[parent] + lostFrom(sum, before, stepCosts[position]);
    costs[index] = sum + loss;
    losses[position] = loss - (costs[index] - sum);
  });
  return { positions, costs, parents };
}
