import { Field } from './field.js';
import { NONE } from './moves.js';
import type { Floor } from './floor.js';
import type { Member } from './member.js';
import type { Places } from './places.js';

/** A unit picks its place when it is this many steps, and its own size, from the crowd. */
const APPROACH = 2;
/** Nor does it pick one from further out than this many times the reach of the whole crowd. */
const OUTSKIRTS = 1.5;
/** A gap that lies more than this many steps behind the place last given out is walled in. */
const GAP_DEPTH = 3;

/** How many cells the units of an order cover: all of them, and those that have no place yet. */
export interface Need {
  readonly area: number;
  unplacedArea: number;
}

/** How much further out a unit will settle. One that cannot get in asks for less each time. */
function leniency({ failures }: Member): number {
  return 1 + Math.min(failures, 2) / 3;
}

/** Decides where in the crowd round its goal each unit of a party comes to rest. */
export interface Gathering {
  /** Hears of each unit that has no place yet, in every tick, before any picks one. */
  notice(member: Member, places: Places): void;
  /** A place for a unit, or `NONE` if it should come nearer first. */
  pick(member: Member, places: Places): number;
  /** Whether a unit that stopped where it is would be a part of the crowd. */
  includes(member: Member, places: Places): boolean;
}

/**
 * Fills the places from the goal outwards. That suits units of one cell: to cross the crowd, one
 * takes the home of the mate in its way, and sends that mate on.
 */
export class FromTheCentre implements Gathering {
  notice(): void {}

  /** Of the innermost ring that has free places, the nearest. */
  pick({ moves, position }: Member, places: Places): number {
    let best = places.innermost();
    if (best === NONE || !places.isWithin(position, places.costBeyond(best, APPROACH + moves.span)))
      return NONE;
    const limit = places.costOf(best) + moves.cheapestStep;
    for (const place of places.free()) {
      if (places.costOf(place) >= limit) break;
      if (moves.distance(position, place) < moves.distance(position, best)) best = place;
    }
    return best;
  }

  includes(member: Member, places: Places): boolean {
    const edge = places.costBeyond(places.innermost(), member.moves.span);
    return places.isWithin(member.position, leniency(member) * edge);
  }
}

/**
 * Works out how far the whole crowd will reach, and fills that from the side furthest from where
 * the units come in. Large units cannot squeeze through a crowd, and this way none has to.
 */
export class FromTheBack implements Gathering {
  private readonly need: Need;
  private readonly floor: Floor;
  private readonly fallback = new FromTheCentre();
  /** The cost to the goal from just outside the whole crowd. */
  private reach: number | undefined = undefined;
  /** The seats of those that have been seen outside that. */
  private readonly outsiders = new Set<number>();
  /** The cost from each place to where the first unit came in: its depth. */
  private depths: Field | undefined = undefined;
  /** The depth of the place last given out. */
  private front = Infinity;

  constructor(need: Need, floor: Floor) {
    this.need = need;
    this.floor = floor;
  }

  notice({ moves, position, seat }: Member, places: Places): void {
    if (this.depths) return;
    const reach = (this.reach ??= places.costBeyond(places.lastOf(this.need.area), moves.span));
    if (!places.isWithin(position, reach)) this.outsiders.add(seat);
    else if (this.outsiders.has(seat) || places.costOf(position) >= reach / 2)
      this.depths = new Field(moves, position);
  }

  pick(member: Member, places: Places): number {
    const { moves, position, cells } = member;
    const { depths, need, reach = 0 } = this;
    if (!depths) return this.fallback.pick(member, places);
    if (!places.isWithin(position, OUTSKIRTS * reach) || !this.isAtCrowd(member)) return NONE;
    const step = moves.costInto(position);
    const deepest = this.front + (GAP_DEPTH + moves.span) * step;
    if (depths.settle(position) > deepest + moves.span * step)
      return this.nearestOutside(member, places);
    let best = NONE;
    let bestDepth = -1;
    let wanted = 1 + need.unplacedArea - cells.length;
    for (const place of places.free()) {
      const depth = depths.settle(place);
      if (depth > deepest) continue;
      if (depth > bestDepth) {
        best = place;
        bestDepth = depth;
      }
      if (--wanted <= 0) break;
    }
    if (best === NONE) return this.nearestOutside(member, places);
    need.unplacedArea -= cells.length;
    this.front = bestDepth;
    return best;
  }

  includes(member: Member, places: Places): boolean {
    if (this.fallback.includes(member, places)) return true;
    return places.isWithin(member.position, leniency(member) * (this.reach ?? 0));
  }

  /** For a unit that comes from another side: a free place near to both it and the goal. */
  private nearestOutside({ moves, position }: Member, places: Places): number {
    let best = NONE;
    let least = Infinity;
    for (const place of places.free()) {
      if (places.costOf(place) >= least) break;
      const cost = places.costOf(place) + 2 * moves.walkingCost(position, place);
      if (cost >= least) continue;
      best = place;
      least = cost;
    }
    return best;
  }

  /** Whether a few more steps would bring a unit to the goal, or onto somebody's home. */
  private isAtCrowd({ moves, position, route }: Member): boolean {
    if (!route) return false;
    let ahead = position;
    for (let step = 0; step <= APPROACH; step++) {
      ahead = route.after(ahead);
      if (ahead === route.goal || !this.floor.isUnclaimed(moves, ahead)) return true;
    }
    return false;
  }
}
