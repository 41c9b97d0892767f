// On even ground, a stretch of a route costs the same with its steps in any order. A new order
// follows a *guide*, such as the straight line. Where something is in the way, a depth-first search
// finds the nearest way round that costs no more:
//
//     . . . . . . . . .
//     A o o . # . . o B
//     . . . o o o o . .

import { ExactSum, isCheaper } from '../../search/costs.js';
import { CellMap } from '../map/cell-map.js';
import { STEP_X, STEP_Y } from '../map/directions.js';
import { ExpansionPolicy } from '../query/expansion-policy.js';
import { type Leg, LINK } from './route.js';

/**
 * So many steps in each of two directions that lie side by side, at first the straight one. A third leg, of no length, allows
 * the direction on the other side of the first, in which a step undoes one of the second.
 */
export type Guide = Leg[];

/** What a step by each leg of a guide counts towards the second. */
const SECONDS = [0, 1, -1];

/** Where diagonals can be undone, one is worth this much of the squared distance from the guide. */
const RELUCTANCE = 4;

/** A way round an obstacle of the query gives up after this many dead ends for each step. */
const SIDESTEP_PATIENCE = 2;

/** A route step by step, in which a stretch can be replaced by one of the same ends and cost. */
export class Walk {
  /** The direction of each step, or `LINK`. */
  readonly directions: number[] = [];
  /** The cell before each step, and the last. */
  private readonly cells: number[];

  /** The legs are priced by `prices`, and any that replace them by `steps`. */
  constructor(
    private readonly policy: ExpansionPolicy,
    start: number,
    legs: readonly Leg[],
    private readonly prices: ExpansionPolicy = policy,
  ) {
    const cells = (this.cells = [start]);
    let cell = start;
    for (const { direction, length } of legs) {
      for (let left = direction === LINK ? 1 : length; left > 0; left--) {
        cells.push((cell = direction === LINK ? length : policy.movement.after(cell, direction)));
        this.directions.push(direction);
      }
    }
  }

  legs(): Leg[] {
    const legs: Leg[] = [];
    this.directions.forEach((direction, step) => {
      if (direction === LINK) legs.push({ direction, length: this.cells[step + 1] });
      else if (step > 0 && direction === this.directions[step - 1]) legs[legs.length - 1].length++;
      else legs.push({ direction, length: 1 });
    });
    return legs;
  }

  /** The guide for the steps from `from` to before `to`, unless they take a link or a detour. */
  guideFor(from: number, to: number): Guide | undefined {
    let across = 0;
    let down = 0;
    for (let step = from; step < to; step++) {
      const direction = this.directions[step];
      if (direction === LINK) return undefined;
      across += STEP_X[direction];
      down += STEP_Y[direction];
    }
    const sector = this.policy.movement.ordering.sectorOf(across, down);
    const run = { direction: sector.straight, length: sector.straightLength(across, down) };
    const slope = { direction: sector.diagonal, length: sector.diagonalLength(across, down) };
    return run.length + slope.length === to - from ? [run, slope] : undefined;
  }

  /**
   * The directions of legal steps from step `from` on, as near to `guide` as they can be, that cost
   * exactly what those there do. If the guide `isSpread`, its legs alternate evenly. For each step,
   * the search may back out of `patience` dead ends; with none, it never leaves the guide.
   */
  follow(from: number, guide: Guide, isSpread: boolean, patience: number): number[] | undefined {
    const { policy } = this;
    const { movement } = policy;
    const { stepLengths } = movement.settings;
    const firsts = guide[0].length;
    const seconds = guide[1].length;
    const count = firsts + seconds;
    const canUndo = guide.length > 2;
    const isEven = movement.isEven && policy.extraCost === undefined;
    const cells = [this.cells[from]];
    // After each step, how much less the ground has cost than on the old way.
    const saved = [0];
    // By which leg of the guide each step goes. `taken` is what they count towards the second.
    const moves: number[] = [];
    let deadEnds: CellMap | undefined;
    for (let taken = 0; moves.length < count;) {
      const done = moves.length + 1;
      const cell = cells[done - 1];
      const due = isSpread ? ((done * seconds) / count + 0.5) | 0 : Math.max(done - firsts, 0);
      let best = -1;
      let leastOff = patience > 0 ? Infinity : 1;
      // With no patience, only the move that keeps to the guide is tried.
      for (let move = patience > 0 ? 0 : due - taken; move < guide.length; move++) {
        const lead = taken + SECONDS[move] - due;
        const off = lead * lead + (canUndo && move > 0 ? RELUCTANCE : 0);
        const left = seconds - due - lead;
        if (off >= leastOff || Math.abs(left) > count - done || (left < 0 && !canUndo)) continue;
        const { direction } = guide[move];
        const next = movement.after(cell, direction);
        if (!policy.allows(cell, next, direction) || deadEnds?.has(next)) continue;
        if (!isEven && patience > 0) {
          // A way round must not pay for dear ground before the old way does.
          const old = this.costOf(from + done - 1) / stepLengths[this.directions[from + done - 1]];
          const ground = policy.cost(cell, next, direction) / stepLengths[direction];
          if (isCheaper(old + saved[done - 1], ground)) continue;
          saved[done] = Math.max(saved[done - 1] + old - ground, 0);
        }
        cells[done] = next;
        best = move;
        leastOff = off;
        if (off === 0) break;
      }
      if (best >= 0) {
        moves.push(best);
        taken += SECONDS[best];
      } else {
        if (done === 1 || (deadEnds?.cells.length ?? 0) >= patience * count) return undefined;
        (deadEnds ??= new CellMap()).add(cell);
        taken -= SECONDS[moves.pop()!];
      }
    }
    const directions = moves.map((move) => guide[move].direction);
    if (isEven && stepLengths[0] === stepLengths[4]) return directions;
    const gap = new ExactSum();
    for (let step = 0; step < count; step++) {
      gap.add(policy.cost(cells[step], cells[step + 1], directions[step]));
      gap.add(-this.costOf(from + step));
    }
    return gap.total === 0 ? directions : undefined;
  }

  /** Puts what `follow` gave, if anything, in its place. Says whether there was anything. */
  replace(from: number, directions: number[] | undefined): boolean {
    if (directions === undefined) return false;
    const { cells, policy } = this;
    for (let step = from; step < from + directions.length; step++) {
      this.directions[step] = directions[step - from];
      cells[step + 1] = policy.movement.after(cells[step], this.directions[step]);
    }
    return true;
  }

  private costOf(step: number): number {
    return this.prices.cost(this.cells[step], this.cells[step + 1], this.directions[step]);
  }
}

/** Legs in place of two from `start` that pass what the query avoids or makes dearer, for nothing. */
export function sidestep(
  policy: ExpansionPolicy,
  start: number,
  first: Leg,
  second: Leg,
): Leg[] | undefined {
  if (first.direction === LINK || second.direction === LINK) return undefined;
  const legs = [first, second];
  const walk = new Walk(policy, start, legs, new ExpansionPolicy(policy.movement));
  return walk.replace(0, walk.follow(0, legs, false, SIDESTEP_PATIENCE)) ? walk.legs() : undefined;
}
