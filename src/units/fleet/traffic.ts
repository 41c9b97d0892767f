import { Corridors, type Crowd, type Heading, isWide } from './corridors.js';
import { Choices } from './move-list.js';
import { NONE, type Others } from './moves.js';
import type { Floor } from './floor.js';
import type { Member } from './member.js';
import { Preferences } from './preferences.js';

/** A longer chain of pushes fails, so that the call stack cannot overflow. */
const LONGEST_CHAIN = 400;

/** What one unit in a chain of pushes is weighing up. */
class Turn {
  readonly choices = new Choices();
  /** The cells under the move that it is trying. */
  readonly cells: number[] = [];
  /** The cells that it will want in the tick after that. */
  readonly wanted: number[] = [];
  /** The direction in which all whom it pushes are to go, or `NONE` if each may choose. */
  shove = NONE;
}

/**
 * Decides the moves of one tick by priority inheritance: each unit in turn takes its best move,
 * and those in its way must first find moves of their own. Unlike in a whole plan, a unit may cover
 * many cells and so push many others. No unit enters the cells of one that is still deciding, so a
 * unit that finds no move can always stay.
 */
export class Traffic implements Others {
  private readonly floor: Floor;
  private readonly preferences: Preferences;
  /** By cell: the seat of the unit that moves onto it in this tick, or 0. */
  private readonly claims: Int32Array;
  /** By the length of the chain of pushes, from 1. The first stands for no pusher. */
  private readonly turns = [new Turn()];
  private readonly cells: number[] = [];
  private movers: Member[] = [];

  constructor(floor: Floor, cellCount: number) {
    this.floor = floor;
    this.preferences = new Preferences(floor);
    this.claims = new Int32Array(cellCount);
  }

  /** Gives the active members their turns, in order, and makes the moves. Returns who moved. */
  advance(members: readonly Member[], active: readonly Member[]): Member[] {
    const movers: Member[] = (this.movers = []);
    for (const member of members) {
      member.hasHadTurn = false;
      member.target = NONE;
      member.isWedged = false;
    }
    for (const member of active) if (!member.hasHadTurn) this.takeTurn(member, undefined, 1);
    this.floor.move(movers);
    for (const { cells } of movers) for (const cell of cells) this.claims[cell] = 0;
    return movers;
  }

  /** Where the part of a unit that is on a cell goes, or `NONE`. */
  leadsTo(cell: number): number {
    const other = this.floor.occupantOf(cell);
    if (other === undefined || other.target === NONE) return NONE;
    return other.moves.cover(other.target, this.cells)[other.cells.indexOf(cell)];
  }

  /** Finds a unit a move, which it must take if it has a pusher. */
  private takeTurn(member: Member, pusher: Member | undefined, depth: number): void {
    const { preferences, turns } = this;
    member.hasHadTurn = true;
    if (depth === LONGEST_CHAIN) return;
    const { choices } = (turns[depth] ??= new Turn());
    if (!pusher && this.takeClearStep(member, depth)) return;
    preferences.list(member, choices);
    const passer = this.findPasser(member, choices);
    if (passer) preferences.reverse(choices);
    const limit = preferences.limitFor(member, pusher);
    preferences.considerOthers(member, choices, limit, turns[depth - 1].wanted);
    const { shove } = turns[depth - 1];
    if (shove !== NONE) preferences.favour(choices, shove, limit);
    const isShoving = pusher ? shove !== NONE : preferences.wantsToShove(member);
    for (let move = choices.take(limit); move !== NONE; move = choices.take(limit)) {
      turns[depth].shove = isShoving ? choices.directions[move] : NONE;
      if (!this.tryMove(member, move, depth)) continue;
      if (passer) this.draw(passer, member, depth);
      return;
    }
    if (pusher) this.noteFailedPush(member, pusher);
    // One that could not shove its way on may be shoved back by the other half of its arch.
    else if (isShoving) member.hasHadTurn = false;
  }

  /** In most turns nobody is on the best move, and the others need not be weighed. */
  private takeClearStep(member: Member, depth: number): boolean {
    const { moves, route, position, seat } = member;
    const { choices, cells } = this.turns[depth];
    const best = route && !member.isJammed ? route.bestMove(position, choices) : NONE;
    if (best === NONE || !isWide(moves, choices.ends[best])) return false;
    for (const cell of moves.cover(choices.ends[best], cells)) {
      const other = this.floor.occupantOf(cell);
      if (other && other.seat !== seat && other.target === NONE) return false;
    }
    return this.tryMove(member, best, depth);
  }

  private noteFailedPush(member: Member, pusher: Member): void {
    // A large unit that cannot clear these cells in one step may well be able to move elsewhere.
    member.isWedged = true;
    member.hasHadTurn = false;
    // A unit that is cornered by one that has failed before goes first, and pushes its way out.
    if (member.isActive && member.isJammed && pusher.failures > 0 && member.rank >= pusher.rank)
      member.headStart += member.rank - pusher.rank + 1;
  }

  /** Takes a move if all who are in its way can be pushed out of it. */
  private tryMove(member: Member, move: number, depth: number): boolean {
    const { floor, claims } = this;
    const { choices, cells } = this.turns[depth];
    const target = choices.ends[move];
    let mustPush = false;
    for (const cell of member.moves.cover(target, cells)) {
      const other = claims[cell] === 0 ? floor.occupantOf(cell) : floor.members[claims[cell]];
      if (other === undefined || other.seat === member.seat) continue;
      member.takeHopeFrom(other);
      if (claims[cell] !== 0 || !mayLeave(other)) return false;
      mustPush ||= !other.hasHadTurn;
    }
    for (const cell of cells) claims[cell] = member.seat;
    const isClear = !mustPush || this.pushAside(member, target, depth);
    if (!isClear || this.crossesAnother(member, cells, choices.directions[move])) {
      for (const cell of cells) claims[cell] = 0;
      return false;
    }
    member.target = target;
    this.movers.push(member);
    return true;
  }

  /** Pushes away all who stand on the cells that a unit has claimed. */
  private pushAside(member: Member, target: number, depth: number): boolean {
    const { cells, wanted } = this.turns[depth];
    member.moves.cover(member.isHome ? target : (member.route?.after(target) ?? target), wanted);
    for (const cell of cells) {
      const other = this.floor.occupantOf(cell);
      if (other === undefined || other.seat === member.seat) continue;
      if (!other.hasHadTurn && mayLeave(other)) {
        other.takeHopeFrom(member);
        this.takeTurn(other, member, depth + 1);
      }
      if (other.target === NONE) return false;
    }
    return true;
  }

  private crossesAnother({ moves, cells }: Member, after: number[], direction: number): boolean {
    // A unit two cells wide and high would run into any unit that it crossed.
    if (moves.width > 1 && moves.height > 1) return false;
    for (let index = 0; index < cells.length; index++)
      if (moves.crosses(cells[index], after[index], direction, this)) return true;
    return false;
  }

  /** The unit that this one has to let by, by backing out of a corridor. */
  private findPasser(member: Member, choices: Choices): Member | undefined {
    const { moves, position, route } = member;
    if (!moves.isOneCell || !route || !member.isActive || member.remaining === Infinity)
      return undefined;
    const best = choices.best(1);
    if (best === NONE || isWide(moves, choices.ends[best])) return undefined;
    const corridors = new Corridors(moves, crowdAround(member, this.floor));
    const cell = corridors.findPasser(route, position, choices.ends[best]);
    return cell === NONE ? undefined : this.floor.occupantOf(cell);
  }

  /** Has a passer follow into the cell that a unit backs out of. */
  private draw(passer: Member, member: Member, depth: number): void {
    member.backSteps++;
    if (passer.hasHadTurn) return;
    passer.backSteps++;
    passer.takeHopeFrom(member);
    const move = passer.moves
      .listFrom(passer.position, this.turns[depth].choices)
      .indexOf(member.position);
    if (move !== NONE) passer.hasHadTurn = this.tryMove(passer, move, depth);
  }
}

/** Whether a unit has found a move, or may yet be pushed into one. */
function mayLeave({ hasHadTurn, target, isWedged }: Member): boolean {
  return hasHadTurn ? target !== NONE : !isWedged;
}

/** The units near one that is in a corridor. */
function crowdAround(member: Member, floor: Floor): Crowd {
  return {
    isParkedAt: (cell) => floor.occupantOf(cell)?.isHome ?? false,
    headingAt(cell, isAhead) {
      const other = floor.occupantOf(cell);
      // Mates exchange homes where they would have to change places.
      if (!other?.moves.isOneCell || (other.isMateOf(member) && other.kind === member.kind))
        return undefined;
      if (isAhead && other.hasHadTurn) return undefined;
      if (other.isActive) return other.route;
      return isAhead ? backTo(other.position) : undefined;
    },
  };
}

/** The heading of a unit at rest: wherever it is pushed, it wants to come back. */
function backTo(goal: number): Heading {
  return { goal, isOnward: (from) => from !== goal };
}
