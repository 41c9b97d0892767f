import { areaOf, type Box, emptyBox, stretch, widened } from '../map/box.js';
import { CellMap } from '../map/cell-map.js';
import { lowestBit } from '../map/directions.js';
import { type Leg, LINK, type Route } from '../paths/route.js';
import { sidestep } from '../paths/walk.js';
import { ExpansionPolicy } from '../query/expansion-policy.js';

// Past any of these limits, a search cell by cell is faster.
/** Each round is a whole search, which in a maze saves little by its jumps. */
const MOST_ROUNDS = 16;
/** Jumps stop at every cell of a zone, and a wide one takes long to trace. */
const ZONE_CELLS_PER_STEP = 16;
/** A search cell by cell takes time by the square of its route. One zone in one round takes this much. */
const SQUARED_STEPS_PER_ZONE = 500;

/**
 * Those of a query's avoided cells and extra costs that its routes have met so far.
 *
 * Both only raise costs. So a route that is the cheapest when just these are counted, and that meets
 * no others, is the cheapest when all are. Most routes meet few, and a search never hears of the rest.
 */
export class Obstacles {
  /** The steps of the map with just these obstacles. */
  policy: ExpansionPolicy;
  /** Boxes round the cells whose steps they change. */
  readonly zones: Box[] = [];
  private readonly truePolicy: ExpansionPolicy;
  private walls: CellMap | undefined = undefined;
  /** The cells that were met, and that some step costs extra to enter. */
  private penalties: CellMap | undefined = undefined;
  private rounds = 0;
  private zoneCells = 0;
  private mostZoneCells = 0;
  /** The number of zones, summed over the rounds. */
  private zonesPassed = 0;
  private mostZonesPassed = 0;

  constructor(truePolicy: ExpansionPolicy) {
    this.truePolicy = truePolicy;
    this.policy = new ExpansionPolicy(truePolicy.movement);
  }

  /** Whether they have become too many to be worth jumping between. */
  get areTooMany(): boolean {
    const hasTakenLong = this.rounds > MOST_ROUNDS || this.zonesPassed > this.mostZonesPassed;
    return hasTakenLong || this.zoneCells > this.mostZoneCells;
  }

  /**
   * `route`, or one as cheap that steps aside for what it meets. If there is none, this adds what is
   * in the way, with all that lies in one piece with it, and returns `undefined`.
   */
  pass(route: Route): Route | undefined {
    const { truePolicy } = this;
    const blocked: number[] = [];
    const penalized: number[] = [];
    // The legs so far, and the cell before each of them and after the last.
    const legs: Leg[] = [];
    const bends = [route.start];
    let hasSidestepped = false;
    for (let index = 0; index < route.legCount; index++) {
      const leg = route.legAt(index);
      const from = bends[legs.length];
      const [blockedCount, penalizedCount] = [blocked.length, penalized.length];
      const end = this.walk(from, leg, blocked, penalized);
      let others: Leg[] | undefined;
      if (blocked.length + penalized.length > blockedCount + penalizedCount) {
        const last = legs.length - 1;
        if (last >= 0 && (others = sidestep(truePolicy, bends[last], legs[last], leg))) {
          legs.pop();
          bends.pop();
        } else if (index + 1 < route.legCount) {
          others = sidestep(truePolicy, from, leg, route.legAt(index + 1));
          if (others) index++;
        }
      }
      for (const each of others ?? [leg]) {
        bends.push(others ? this.walk(bends[legs.length], each, blocked, penalized) : end);
        legs.push(each);
      }
      if (others === undefined) continue;
      hasSidestepped = true;
      blocked.length = blockedCount;
      penalized.length = penalizedCount;
    }
    if (blocked.length + penalized.length === 0)
      return hasSidestepped ? route.withLegs(legs) : route;
    this.add(blocked, penalized, route.stepCount);
    return undefined;
  }

  /** Notes what a leg meets that is not known yet, and returns where it ends. */
  private walk(
    start: number,
    { direction, length }: Leg,
    blocked: number[],
    penalized: number[],
  ): number {
    const { truePolicy } = this;
    const { movement, avoided, extraCost } = truePolicy;
    const isLink = direction === LINK;
    let from = start;
    for (let left = isLink ? 1 : length; left > 0; left--) {
      const to = isLink ? length : movement.after(from, direction);
      if (isLink ? avoided?.(to) : !truePolicy.allows(from, to, direction)) {
        blocked.push(to, ...movement.lattice.around(from));
      } else if (extraCost && truePolicy.extra(from, to) > this.policy.extra(from, to))
        penalized.push(to);
      from = to;
    }
    return from;
  }

  private add(blocked: number[], penalized: number[], stepCount: number): void {
    // A route that pays extra for most of its steps shows penalties to be everywhere.
    this.rounds = 2 * penalized.length > stepCount ? Infinity : this.rounds + 1;
    this.mostZoneCells = ZONE_CELLS_PER_STEP * (stepCount + 4);
    this.mostZonesPassed = 1 + stepCount ** 2 / SQUARED_STEPS_PER_ZONE;
    for (const cell of blocked) this.addPiece(cell, (near) => this.addWall(near));
    for (const cell of penalized) this.addPiece(cell, (near) => this.addPenalty(near));
    this.zonesPassed += this.zones.length;
    const { walls, penalties } = this;
    this.policy = new ExpansionPolicy(
      this.truePolicy.movement,
      walls && ((position) => walls.has(position)),
      penalties && ((from, to) => (penalties.has(to) ? this.truePolicy.extra(from, to) : 0)),
    );
  }

  /** Spreads from `first` over the cells for which `add` finds something new, as one zone. */
  private addPiece(first: number, add: (cell: number) => boolean): void {
    const { movement } = this.truePolicy;
    const { lattice } = movement;
    if (this.areTooMany || !movement.isOpen(first) || !add(first)) return;
    const box = emptyBox();
    const piece = [first];
    for (const cell of piece) {
      const { x, y } = lattice.axesOf(cell);
      stretch(box, x, y);
      if (piece.length > this.mostZoneCells) break;
      for (const near of lattice.around(cell))
        if (movement.isOpen(near) && add(near)) piece.push(near);
    }
    const zone = widened(box, 1);
    this.zones.push(zone);
    this.zoneCells += Math.max(areaOf(zone), piece.length);
  }

  private addWall(position: number): boolean {
    return this.truePolicy.avoided!(position) && (this.walls ??= new CellMap()).add(position);
  }

  private addPenalty(to: number): boolean {
    const { truePolicy } = this;
    const { movement } = truePolicy;
    const penalties = (this.penalties ??= new CellMap());
    if (penalties.has(to)) return false;
    const isPenalized = (from: number): boolean =>
      movement.isOpen(from) && truePolicy.extra(from, to) > 0;
    for (let left = movement.entriesOf(to); left !== 0; left &= left - 1) {
      if (isPenalized(movement.after(to, lowestBit(left)))) return penalties.add(to);
    }
    return [...movement.linksAt(to, true).keys()].some(isPenalized) && penalties.add(to);
  }
}
