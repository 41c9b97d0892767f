// Some meetings in a corridor, one cell wide, pushing cannot settle: the unit that is pushed would
// end up in a dead end, or beyond the pusher's goal, and still have to get by. Then the pusher must
// back out to a junction, and draw the other unit, its passer, after it.
import { EVERY_WAY } from '../../grid/map/directions.js';
import { MoveList } from './move-list.js';
import { type Moves, NONE } from './moves.js';

/** Which way a unit wants to go. */
export interface Heading {
  readonly goal: number;
  /** Whether a move between two neighbours brings the unit nearer to its goal. */
  isOnward(from: number, to: number): boolean;
}

/** Who is in a corridor. */
export interface Passage {
  /** Whether a cell holds a unit that is at its goal. */
  isParkedAt(cell: number): boolean;
  /** The heading of the unit on a cell, if there is one that `unit` might have to let by. */
  headingAt(cell: number, isAhead: boolean, unit: number): Heading | undefined;
}

const DEAD_END = -1;
const JUNCTION = -2;

const around = /* @__PURE__ */ new MoveList();
const exits = /* @__PURE__ */ new MoveList();

/** Whether a cell is a junction wherever units are parked. A move to one needs no passer. */
export function isWide(moves: Moves, cell: number): boolean {
  if ((moves.movement.masks[cell] & EVERY_WAY) === EVERY_WAY) return true;
  const { count, ends } = moves.listFrom(cell, exits);
  let ways = 0;
  for (let move = 0; move < count && ways <= 2; move++) if (!moves.isNook(ends[move])) ways++;
  return ways > 2;
}

/** The cell of the passer of a unit that wants to move from one cell to the next, or `NONE`. */
export function findPasser(
  moves: Moves,
  passage: Passage,
  unit: number,
  heading: Heading,
  from: number,
  to: number,
): number {
  const { count, ends } = moves.listFrom(from, around);
  for (let move = 0; move < count; move++) {
    const isAhead = ends[move] === to;
    const other = passage.headingAt(ends[move], isAhead, unit);
    if (other === undefined) continue;
    // A unit behind this one would follow it in, and then push it into the same trouble.
    if (mustPass(moves, passage, isAhead ? heading : other, isAhead ? other : heading, from, to))
      return canBackOut(moves, passage, from, to) ? ends[move] : NONE;
  }
  return NONE;
}

/** Whether a pusher at `from` has to change places with the unit at the next cell, `to`. */
function mustPass(
  moves: Moves,
  passage: Passage,
  pusher: Heading,
  pushed: Heading,
  from: number,
  to: number,
): boolean {
  let behind = from;
  let ahead = to;
  // The corridor may be a ring.
  for (let left = moves.lattice.cellCount; left > 0 && pusher.isOnward(behind, ahead); left--) {
    const next = wayOn(moves, passage, behind, ahead);
    if (next < 0) return next === DEAD_END && pushed.isOnward(ahead, behind);
    behind = ahead;
    ahead = next;
  }
  return behind === pusher.goal && pushed.isOnward(ahead, behind);
}

/** Whether a unit at `from` comes to a junction by backing away from the next cell, `to`. */
function canBackOut(moves: Moves, passage: Passage, from: number, to: number): boolean {
  let ahead = to;
  let behind = from;
  // One-way steps can lead into a ring that does not pass `to`.
  for (let left = moves.lattice.cellCount; left > 0 && behind !== to; left--) {
    const next = wayOn(moves, passage, ahead, behind);
    if (next < 0) return next === JUNCTION;
    ahead = behind;
    behind = next;
  }
  return false;
}

/** The only cell to go on to after a move, or else `DEAD_END` or `JUNCTION`. */
function wayOn(moves: Moves, passage: Passage, from: number, to: number): number {
  const { count, ends } = moves.listFrom(to, exits);
  let only = DEAD_END;
  for (let move = 0; move < count; move++) {
    const next = ends[move];
    if (next === from || (moves.isNook(next) && passage.isParkedAt(next))) continue;
    if (only !== DEAD_END) return JUNCTION;
    only = next;
  }
  return only;
}
