import { gapBetween } from '../../../search/costs.js';
import { lowestBit, NO_DIRECTION, opposite, STEP_X, STEP_Y } from '../../map/directions.js';
import type { ExpansionPolicy } from '../../query/expansion-policy.js';

interface Bypass {
  readonly first: number;
  readonly second: number;
}

/** Stands for no step, as the first half of a way that is one step long. */
const STAY = NO_DIRECTION;

/**
 * For each pair of steps, at `8 * first + second`: the other ways of one or two steps to the same
 * cell that keep next to the cell in between.
 */
const BYPASSES: Bypass[][] = /* @__PURE__ */ Array.from({ length: 64 }, (_, pair) =>
  bypassesOf(pair >> 3, pair & 7),
);

/**
 * The set of steps by which a cheapest path may go on from any cell, whatever the costs and edges
 * round it (Carlson, Moghadam, Harabor, Stuckey and Ebrahimi, 2023). A step is left out if the cell
 * before has a cheaper way to its end; or one as cheap that ends with a straight step, where this is a diagonal one.
 */
export function successorsAt(policy: ExpansionPolicy, cell: number, arrival: number): number {
  const { movement } = policy;
  const { directions, diagonals } = movement.ordering;
  const legal = policy.from(cell) & directions;
  if (arrival === NO_DIRECTION) return legal;
  const before = movement.after(cell, opposite(arrival));
  // After an edit, a paused search may hold a step that is no more.
  if (!movement.isOpen(before)) return legal;
  const legalBefore = (policy.from(before) & directions) | (1 << STAY);
  const costHere = policy.cost(before, cell, arrival);
  let turns = legal & ~(1 << opposite(arrival));
  for (let left = turns; left !== 0; left &= left - 1) {
    const direction = lowestBit(left);
    const next = movement.after(cell, direction);
    const cost = costHere + policy.cost(cell, next, direction);
    for (const { first, second } of BYPASSES[8 * arrival + direction]) {
      if (((legalBefore >> first) & (directions >> second) & 1) === 0) continue;
      const via = first === STAY ? before : movement.after(before, first);
      if (!policy.allows(via, next, second)) continue;
      const bypass =
        (first === STAY ? 0 : policy.cost(before, via, first)) + policy.cost(via, next, second);
      if (bypass === Infinity) continue;
      const gap = gapBetween(bypass, cost);
      if (gap < 0 || (gap === 0 && (diagonals >> direction) & ~(diagonals >> second) & 1)) {
        turns ^= 1 << direction;
        break;
      }
    }
  }
  return turns;
}

function bypassesOf(arrival: number, onward: number): Bypass[] {
  const bypasses: Bypass[] = [];
  for (let first = STAY; first >= 0; first--) {
    const [viaX, viaY] = first === STAY ? [0, 0] : [STEP_X[first], STEP_Y[first]];
    const [besideX, besideY] = [viaX - STEP_X[arrival], viaY - STEP_Y[arrival]];
    if (first === arrival || Math.abs(besideX) > 1 || Math.abs(besideY) > 1) continue;
    const second = STEP_X.findIndex(
      (stepX, way) =>
        besideX + stepX === STEP_X[onward] && besideY + STEP_Y[way] === STEP_Y[onward],
    );
    if (second >= 0) bypasses.push({ first, second });
  }
  return bypasses;
}
