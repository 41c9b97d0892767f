import type { Heading } from './corridors.js';
import { Field } from './field.js';
import { MoveList } from './move-list.js';
import { type Moves, NONE } from './moves.js';
import type { Floor } from './floor.js';
import type { Member } from './member.js';
import { Scout } from './scout.js';

/** How many steps a route goes out of its way to pass a resting unit, and not to push it. */
const TOLL = 2;
/** The same if one of the two units is large, since those are hard to push. */
const LARGE_TOLL = 6;
/** The toll is this many times higher for each time that a follower has given up. */
const TOLL_RISE = 8;
const MOST_TOLL_RISES = 3;
/** A weight on the estimate that only breaks ties, in favour of positions near the followers. */
const TIE_BREAK = 1.001;
/** A weight that finds a fair way many times sooner. */
const HASTE = 2;
/** From this many cells on, a way is long. */
const FAR = 48;

/** A search that is under way. */
interface Draft {
  readonly field: Field;
  readonly version: number;
  readonly isRough: boolean;
}

const exits = /* @__PURE__ */ new MoveList();

/**
 * The way to one position, for all who follow it. Its field is searched a part at a time, and the
 * last finished field serves until the next is ready.
 */
export class Route implements Heading {
  readonly moves: Moves;
  readonly goal: number;
  field: Field | undefined = undefined;
  /** Counts the changes of `field`, after which costs may differ. */
  edition = 0;
  /** The grid's version when the search for `field` began; `NONE` if that should be redone. */
  version = NONE;
  /** Whether `field` was found in haste, and should be refined when there is time. */
  isRough = false;
  /** Those who wait for a new field in this tick. */
  readonly waiting: Member[] = [];
  private readonly floor: Floor;
  private scout: Scout | undefined = undefined;
  private draft: Draft | undefined = undefined;
  /** The seats of the followers for whom `field` is known to have no way. */
  private cutOff = new Set<number>();

  constructor(moves: Moves, goal: number, floor: Floor) {
    this.moves = moves;
    this.goal = goal;
    this.floor = floor;
  }

  /** A measure of how much search it takes to serve each who waits. */
  get effortEach(): number {
    return this.moves.distance(this.waiting[0].position, this.goal) / this.waiting.length;
  }

  /** The cost from a position at or next to one that is known; otherwise `Infinity`. */
  costFrom(position: number): number {
    return this.field ? this.field.patch(position) : Infinity;
  }

  /** From beyond all that the field covers, any move is taken to lead back to it. */
  isOnward(from: number, to: number): boolean {
    const here = this.costFrom(from);
    return here === Infinity || this.costFrom(to) < here;
  }

  /** Fills `list` with the moves from `position`. Returns the best that leads on, or `NONE`. */
  bestMove(position: number, list: MoveList): number {
    const { moves, field } = this;
    if (!field) return NONE;
    const here = field.patch(position);
    const { count, ends, directions } = moves.listFrom(position, list);
    let best = NONE;
    for (let move = 0, least = Infinity; move < count; move++) {
      const onward = field.at(ends[move]);
      if (onward >= here) continue;
      const cost = onward + moves.cost(position, ends[move], directions[move]);
      if (cost >= least) continue;
      least = cost;
      best = move;
    }
    return best;
  }

  /** The position that the best move from `position` leads to; itself if no move leads on. */
  after(position: number): number {
    const best = this.bestMove(position, exits);
    return best === NONE ? position : exits.ends[best];
  }

  /** Whether the last search ran out without coming to this follower. */
  hasNoWayFor(member: Member): boolean {
    return this.cutOff.has(member.seat);
  }

  /** Lets go of the field, for a route that nobody follows. */
  forget(): void {
    this.field = this.draft = this.scout = undefined;
    this.version = NONE;
  }

  /** Searches on towards those who wait, for about `budget` positions. Returns what is left. */
  search(budget: number, version: number): number {
    let left = this.draft ? budget : this.begin(budget, version);
    const { draft } = this;
    if (!draft) return 0;
    // The first field serves those that it has reached while it grows.
    if (!this.field) this.adopt(draft.field);
    const cutOff = new Set<number>();
    for (const { position, seat } of this.waiting) {
      while (!draft.field.isSettled(position) && !cutOff.has(seat)) {
        if (left-- <= 0) return 0;
        if (draft.field.expand() === NONE) cutOff.add(seat);
      }
    }
    draft.field.close();
    this.adopt(draft.field);
    this.version = draft.version;
    this.isRough = draft.isRough;
    this.cutOff = cutOff;
    this.draft = undefined;
    return left;
  }

  private adopt(field: Field): void {
    this.field = field;
    this.edition++;
  }

  /**
   * Starts a draft, unless its scout needs more than `budget`. Returns what is left. A long way is
   * first found in haste, so that its followers can set off, and refined later.
   */
  private begin(budget: number, version: number): number {
    const { moves, waiting, goal } = this;
    const leader = waiting[waiting.length >> 1];
    const aim = leader.position;
    const failures = waiting.reduce((most, member) => Math.max(most, member.failures), 0);
    const toll = this.tollFor(leader, TOLL_RISE ** Math.min(failures, MOST_TOLL_RISES));
    const distance = moves.distance(aim, goal);
    const isRefining = this.version === version;
    const isCompact = waiting.every(({ position }) => moves.distance(aim, position) < distance / 2);
    if (distance < FAR || !isCompact || isRefining || failures > 0) {
      const estimate = moves.leastCostsFrom(aim);
      const field = new Field(moves, goal, { estimate, weight: TIE_BREAK, toll });
      this.draft = { field, version, isRough: false };
      this.scout = undefined;
      return budget;
    }
    const scout = (this.scout ??= new Scout(moves, aim, goal));
    const left = scout.advance(budget, version);
    if (!scout.isDone) return 0;
    const along = scout.positions;
    // Among many links, a true bound tells a search nothing. The refined way will take them.
    const estimate = (position: number): number => moves.walkingCost(aim, position);
    const field = new Field(moves, goal, { estimate, weight: HASTE, toll, along });
    // One path is all that one unit needs, but a group would walk it in single file.
    this.draft = { field, version, isRough: !along || waiting.length > 1 };
    this.scout = undefined;
    return left;
  }

  /** What it costs a follower to pass over the units that rest at a position. */
  private tollFor(follower: Member, scale: number): (position: number) => number {
    const { moves } = this;
    const cells: number[] = [];
    return (position) => {
      let steps = 0;
      for (const cell of moves.cover(position, cells))
        steps = Math.max(steps, this.tollAt(cell, follower));
      return steps && steps * scale * moves.costInto(position);
    };
  }

  private tollAt(cell: number, follower: Member): number {
    const other = this.floor.occupantOf(cell);
    if (other === undefined || other.isActive || other.seat === follower.seat) return 0;
    // Mates of one kind change places at no cost, and a party's route ends among its own.
    if (other.isMateOf(follower) && (other.kind === follower.kind || follower.home === NONE))
      return 0;
    return other.moves.isOneCell && this.moves.isOneCell ? TOLL : LARGE_TOLL;
  }
}
