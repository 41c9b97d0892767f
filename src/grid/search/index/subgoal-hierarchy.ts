// The *subgoals* of a two-way map with no seam are its irregular cells, and those that are jump points
// from some direction. Arcs join the subgoals that see each other, in a subgoal graph (Uras, Koenig
// and Hernández, 2013). Between any two subgoals, that graph has a way as cheap as the map has.

import { buildHierarchy } from '../../../graph/hierarchy/building/build.js';
import type { AddArc } from '../../../graph/hierarchy/building/contraction.js';
import type { Hierarchy } from '../../../graph/hierarchy/hierarchy.js';
import { NONE } from '../../../search/bucket-queue.js';
import { bytesIn } from '../../../search/stored.js';
import { lowestBit, opposite, STRAIGHT } from '../../map/directions.js';
import type { Movement } from '../../movement/movement.js';
import { IRREGULAR } from '../../movement/move-masks.js';
import { diagonalBias, OctileDistance } from '../../heuristics/octile.js';
import { tabulateJumps, View } from './jump-table.js';
import { openLinks } from './snapshot.js';

/** How many numbers contraction may read for each cell. */
const WORK_PER_CELL = 10_000;
/**
 * With more than 4 neighbours, each cell on the edge of some ground sees many others. Past this
 * share of such cells, and this many, a hierarchy is slow to build and no faster than landmarks.
 */
const MOST_IRREGULAR_SHARE = 1 / 128;
const FEW_IRREGULAR = 500;
/**
 * Small, scattered walls make too few narrow places for a hierarchy. A map is speckled if its walls
 * make more jump points than this for each of their cells, and more than a few in all.
 */
const MOST_SUBGOALS_PER_WALL = 1.25;
const FEW_SUBGOALS = 2000;

/** The subgoals of a map. */
interface Subgoals {
  /** The number of each cell's subgoal, or `NONE`. */
  readonly subgoalAt: Int32Array;
  /** Where each subgoal lies on the axes: `x` at `2 * subgoal`, then `y`. */
  readonly places: Int32Array;
  /** See `diagonalBias`. */
  readonly bias: number;
}

/** A hierarchy over the subgoals, with what joins any cell to it. */
export interface SubgoalHierarchy extends Subgoals {
  /** Its nodes are the subgoals, and after them the middle of each link. */
  readonly hierarchy: Hierarchy;
  /** The jumps to jump points, by which the ends of a path find their subgoals. */
  readonly jumps: Int8Array;
  /** No path cost less than its span over this ground. */
  readonly leastGround: number;
}

/** The hierarchy of a map, unless it would not pay, or would take more than `maxBytes`. */
export function contractSubgoals(
  movement: Movement,
  isSymmetric: boolean,
  maxBytes: number,
  onProgress: (done: number) => void,
): SubgoalHierarchy | undefined {
  const { lattice, masks, ordering } = movement;
  const { cellCount } = lattice;
  const links = openLinks(movement);
  const mostIrregular = Math.max(FEW_IRREGULAR, MOST_IRREGULAR_SHARE * cellCount);
  const isSuited =
    movement.isCanonical &&
    movement.isTwoWay &&
    lattice.wrapOffsets.length === 1 &&
    (ordering.directions === STRAIGHT || movement.irregularCount <= mostIrregular) &&
    // Links that cost nothing could put a loop in a path.
    links.every(({ cost }) => cost > 0);
  if (!isSuited) return undefined;
  const cells = subgoalsOf(movement);
  const wallCount = masks.reduce((count, mask) => count + Number(mask === 0), 0);
  const mostSubgoals = Math.max(FEW_SUBGOALS, MOST_SUBGOALS_PER_WALL * wallCount);
  if (cells.length - movement.irregularCount > mostSubgoals) return undefined;

  const subgoalAt = new Int32Array(cellCount).fill(NONE);
  const places = new Int32Array(2 * cells.length);
  cells.forEach((cell, subgoal) => {
    ({ x: places[2 * subgoal], y: places[2 * subgoal + 1] } = lattice.axesOf(cell));
    subgoalAt[cell] = subgoal;
  });
  const bias = diagonalBias(movement);
  const jumps = tabulateJumps(movement, subgoalAt, false);
  const hierarchy = buildHierarchy({
    nodeCount: cells.length + links.length,
    isSymmetric,
    listArcs(add) {
      listSightlines(movement, cells, { subgoalAt, places, bias }, add);
      links.forEach(({ from, to, cost }, link) => {
        add(subgoalAt[from], cells.length + link, cost / 2);
        add(cells.length + link, subgoalAt[to], cost / 2);
      });
    },
    maxBytes: maxBytes - bytesIn([subgoalAt, places, jumps]),
    maxWork: WORK_PER_CELL * cellCount,
    onProgress,
  });
  if (typeof hierarchy === 'string') return undefined;
  const leastGround = movement.hasLinks ? 0 : movement.prices.cheapest;
  return { subgoalAt, places, bias, hierarchy, jumps, leastGround };
}

/** The cells that are subgoals, in order. */
function subgoalsOf(movement: Movement): number[] {
  const { masks, ordering } = movement;
  const subgoals: number[] = [];
  for (let cell = 0; cell < masks.length; cell++) {
    const mask = masks[cell];
    let isSubgoal = (mask & IRREGULAR) !== 0;
    for (let left = mask & ordering.directions; left !== 0 && !isSubgoal; left &= left - 1) {
      const back = lowestBit(left);
      isSubgoal =
        ordering.forcedTurns(opposite(back), mask, masks[movement.after(cell, back)]) !== 0;
    }
    if (isSubgoal) subgoals.push(cell);
  }
  return subgoals;
}

/** Where only one of two subgoals sees the other, a way as cheap leads through a third. */
function listSightlines(
  movement: Movement,
  cells: number[],
  { subgoalAt, places, bias }: Subgoals,
  add: AddArc,
): void {
  const distance = new OctileDistance(movement, 1, bias);
  const view = new View(tabulateJumps(movement, subgoalAt, true), subgoalAt, movement);
  const seenBy = cells.map((): number[] => []);
  cells.forEach((cell, subgoal) => {
    view.lookFrom(cell);
    for (const other of seenBy[subgoal].splice(0)) {
      const across = places[2 * other] - places[2 * subgoal];
      const down = places[2 * other + 1] - places[2 * subgoal + 1];
      if (!view.reaches(across, down)) continue;
      // An arc is over ground that costs what its head does.
      add(subgoal, other, distance.span(across, down) * movement.costs.at(cells[other]));
      add(other, subgoal, distance.span(across, down) * movement.costs.at(cell));
    }
    for (const other of view.subgoals.slice(0, view.count)) {
      if (other > subgoal) seenBy[other].push(subgoal);
    }
  });
}
