import type { Floor } from './floor.js';
import type { Member } from './member.js';
import { Party } from './party.js';

/** All who were sent to one goal in one tick, by one call or by many. */
export class Order {
  readonly goal: number;
  readonly tick: number;
  /** How many units have it, and how many cells they cover. */
  size = 0;
  area = 0;
  /** How many of those cells are of units that have no place yet. */
  unplacedArea = 0;
  private readonly parties: Party[] = [];

  constructor(goal: number, tick: number) {
    this.goal = goal;
    this.tick = tick;
  }

  /** Counts a member in, with 1, or out, with -1. */
  tally({ cells }: Member, sign: number): void {
    this.size += sign;
    this.area += sign * cells.length;
  }

  /** The party that suits a member on the grid as it now is, if there is one yet. */
  partyOf({ moves, kind, position }: Member): Party | undefined {
    const region = moves.regionOf(position);
    let fallsShort = true;
    for (const place of moves.positionsOver(this.goal))
      fallsShort &&= moves.regionOf(place) !== region;
    // After an edit every member asks, so this makes no closure.
    for (const party of this.parties) {
      if (party.kind !== kind || party.fallsShort !== fallsShort) continue;
      if (moves.regionOf(party.route.goal) === region) return party;
    }
    return undefined;
  }

  /** Starts the party for a member that has none. */
  found(member: Member, floor: Floor): Party {
    const target = member.moves.nearestTo(this.goal, member.position);
    const party = new Party(member, target, this, floor);
    this.parties.push(party);
    return party;
  }
}
