import { NONE } from '../../search/bucket-queue.js';
import { refuse } from '../../search/errors.js';
import { EVERY_WAY, lowestBit, opposite } from '../map/directions.js';
import type { LinkCosts } from '../map/links.js';
import { MAX_COST } from '../map/tile-costs.js';
import type { Avoided, Movement } from '../movement/movement.js';
import type { StepQuery } from './query.js';

/** The movement as one query sees it: without what it avoids, and with its extra costs. */
export class ExpansionPolicy {
  readonly movement: Movement;
  readonly avoided: Avoided | undefined;
  readonly extraCost: StepQuery['extraCost'];
  /** Whether the query changes no step. */
  readonly isBare: boolean;

  constructor(movement: Movement, avoided?: Avoided, extraCost?: StepQuery['extraCost']) {
    this.movement = movement;
    this.avoided = avoided;
    this.extraCost = extraCost;
    this.isBare = avoided === undefined && extraCost === undefined;
  }

  /** Whether the unit can stand at `position`. */
  isOpen(position: number): boolean {
    return this.movement.isOpen(position) && !this.avoided?.(position);
  }

  /** The set of legal steps from an open position. An extra cost may still forbid one. */
  from(position: number): number {
    const { movement, avoided } = this;
    const steps = movement.masks[position] & EVERY_WAY;
    if (avoided === undefined) return steps;
    let open = steps;
    for (let left = steps; left !== 0; left &= left - 1) {
      const direction = lowestBit(left);
      if (avoided(movement.after(position, direction))) open ^= 1 << direction;
    }
    return open === steps ? steps : open & movement.stepsAmong(position, open);
  }

  /** Whether the step from one position to its neighbour in `direction` is legal. */
  allows(from: number, to: number, direction: number): boolean {
    const { movement, avoided } = this;
    const mask = movement.masks[from];
    if (((mask >> direction) & 1) === 0) return false;
    if (avoided === undefined) return true;
    if (avoided(to)) return false;
    if (direction < 4 || movement.lattice.isHex) return true;
    // A diagonal also depends on the two cells beside it.
    const [side, otherSide] = [direction & 3, (direction + 1) & 3];
    const isHemmed =
      ((mask >> side) & 1 && avoided(movement.after(from, side))) ||
      ((mask >> otherSide) & 1 && avoided(movement.after(from, otherSide)));
    return !isHemmed || ((this.from(from) >> direction) & 1) === 1;
  }

  /** The set of directions from which a legal step leads into an open position. */
  into(position: number): number {
    const { movement } = this;
    let entries = movement.entriesOf(position);
    if (this.avoided === undefined) return entries;
    if (!movement.hasEdges) return this.from(position);
    for (let left = entries; left !== 0; left &= left - 1) {
      const direction = lowestBit(left);
      const origin = movement.after(position, direction);
      if (this.avoided(origin) || !this.allows(origin, position, opposite(direction)))
        entries ^= 1 << direction;
    }
    return entries;
  }

  /**
   * The set of directions in which a cheapest path may go on after a step, or come before one. One
   * step does better than the two of a sharp turn, unless an edge or a function sets it apart.
   */
  turnsAfter(arrival: number): number {
    const isSpecial = this.movement.hasEdges || typeof this.extraCost === 'function';
    return isSpecial ? ~(1 << opposite(arrival)) : ~this.movement.lattice.sharpTurns[arrival];
  }

  /** What a legal step costs. `Infinity` if its extra cost forbids it. */
  cost(from: number, to: number, direction: number): number {
    const cost = this.movement.stepCost(to, direction);
    return this.extraCost === undefined ? cost : cost + this.extra(from, to);
  }

  /** The links out of `position`, or into it, to be priced by `linkCost`. */
  linksAt(position: number, inward = false): LinkCosts {
    return this.movement.linksAt(position, inward);
  }

  /** What a link costs this query. `Infinity` if it cannot be taken. */
  linkCost(from: number, to: number, cost: number): number {
    return this.isOpen(from) && this.isOpen(to) ? cost + this.extra(from, to) : Infinity;
  }

  /** What the query adds to a step or a link. Throws, naming the step, if that is no cost. */
  extra(from: number, to: number): number {
    const { extraCost } = this;
    if (extraCost === undefined) return 0;
    const extra = typeof extraCost === 'function' ? extraCost(from, to) : extraCost[to];
    const isCost = typeof extra === 'number' && extra >= 0;
    return isCost && (extra <= MAX_COST || extra === Infinity)
      ? extra
      : this.refuseExtra(from, to, extra);
  }

  private refuseExtra(from: number, to: number, extra: unknown): never {
    const [start, end] = [from, to].map((cell) => this.movement.lattice.nameOf(cell));
    const subject = `The extraCost of the step from ${start} to ${end}`;
    return refuse(subject, `a number from 0 to ${MAX_COST}, or Infinity`, extra);
  }
}

/** The steps of a query. The cells under a unit at `start`, if there is one, are never avoided. */
export function policyFor(
  movement: Movement,
  query: StepQuery,
  start: number = NONE,
): ExpansionPolicy {
  const { avoid, extraCost } = query;
  if (avoid === undefined) return new ExpansionPolicy(movement, undefined, extraCost);
  return new ExpansionPolicy(movement, movement.footprint.coverTest(avoid, start), extraCost);
}
