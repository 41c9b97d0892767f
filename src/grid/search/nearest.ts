import { NONE } from '../../search/bucket-queue.js';
import { type Box, emptyBox, stretch, widened } from '../map/box.js';
import type { Lattice } from '../map/lattice.js';
import type { Budget, Pausable } from '../query/budget.js';
import type { Goals } from '../query/goals.js';
import type { ExpansionPolicy } from '../query/expansion-policy.js';
import { Flood } from './flood.js';
import type { SearchTask } from './task.js';

/** A flood costs about this many times as much for each cell as a look round the goals. */
const FLOOD_COST = 32;
/** A backward flood that dries within this many positions has found a pocket. */
const POCKET_SIZE = 256;

/** Whether a unit with these steps can reach all of its region. */
export function tellsByRegions({ isBare, movement }: ExpansionPolicy): boolean {
  return isBare && movement.isTwoWay;
}

/** Whether `test` holds anywhere within the goals' reach. */
export function* isAnyNear(
  lattice: Lattice,
  goals: Goals,
  test: (position: number) => boolean,
  budget: Budget,
): Pausable<boolean> {
  const bounds = boundsOf(lattice);
  for (const box of goals.cover()) {
    const { left, top, right, bottom } = widened(box, goals.within);
    for (let y = Math.max(top, bounds.top); y <= Math.min(bottom, bounds.bottom); y++) {
      if (someInRow(lattice, bounds, left, right, y, test)) return true;
      if (budget.isLate) yield;
    }
  }
  return false;
}

/**
 * For `closest`: finds the positions that are nearest to a goal, among those that the unit may be
 * able to reach. It looks in growing rings round the goals, and meanwhile floods from the start, so
 * that its work goes by the smaller of that distance and the unit's pen.
 */
export class Nearest {
  /** The best so far, and how remote they are. */
  positions: number[] = [];
  remoteness = Infinity;
  /** Whether it went by a flood, or may yet. Any edit can outdate one. */
  needsFlood = true;
  private readonly task: SearchTask;
  private readonly isInRegion: (position: number) => boolean;
  private readonly pockets = new Set<number>();

  constructor(task: SearchTask, isInRegion: (position: number) => boolean) {
    this.task = task;
    this.isInRegion = isInRegion;
  }

  *find(budget: Budget): Pausable<void> {
    const { policy, starts } = this.task;
    for (;;) {
      if (yield* this.lookRound(budget)) return;
      if (tellsByRegions(policy)) break;
      // The regions know nothing of a goal that other units have surrounded.
      const pocket = new Flood(policy, this.positions, true);
      const isClosed = yield* pocket.driesWithin(POCKET_SIZE, budget);
      if (!isClosed || starts.some((start) => pocket.positions.has(start))) break;
      for (const position of pocket.positions.cells) this.pockets.add(position);
    }
    this.needsFlood = this.pockets.size > 0;
  }

  /** Returns whether the positions are known to be in reach. */
  private *lookRound(budget: Budget): Pausable<boolean> {
    const { policy, starts, goals } = this.task;
    const { lattice } = policy.movement;
    const bounds = boundsOf(lattice);
    const pen = new Flood(policy, starts, false);
    const look = (position: number): boolean => {
      const isWorthIt = this.isInRegion(position) && !this.pockets.has(position);
      if (isWorthIt && policy.isOpen(position)) this.consider(position);
      return false;
    };
    let looks = 0;
    this.startOver(starts);
    // A cell of a ring is at least this share of the ring's number away, on any lattice.
    for (let ring = 0; ring * (lattice.isHex ? 0.86 : 1) <= this.remoteness; ring++) {
      for (const box of goals.cover()) {
        const { left, top, right, bottom } = widened(box, ring);
        for (let y = Math.max(top, bounds.top); y <= Math.min(bottom, bounds.bottom); y++) {
          const isWholeRow = ring === 0 || y === top || y === bottom;
          someInRow(lattice, bounds, left, isWholeRow ? right : left, y, look);
          if (!isWholeRow) someInRow(lattice, bounds, right, right, y, look);
          looks += isWholeRow ? Math.min(right - left + 1, lattice.width) : 2;
          if (isWholeRow && budget.isLate) yield;
        }
      }
      if (yield* pen.driesWithin(Math.floor(looks / FLOOD_COST), budget)) {
        this.startOver(pen.positions.cells);
        return true;
      }
    }
    return false;
  }

  private startOver(positions: readonly number[]): void {
    this.positions = [];
    this.remoteness = Infinity;
    for (const position of positions) this.consider(position);
  }

  private consider(position: number): void {
    const remoteness = this.task.goals.remoteness(position, this.remoteness);
    if (remoteness > this.remoteness) return;
    if (remoteness < this.remoteness) this.positions = [];
    this.remoteness = remoteness;
    this.positions.push(position);
  }
}

function someInRow(
  lattice: Lattice,
  bounds: Box,
  left: number,
  right: number,
  y: number,
  test: (position: number) => boolean,
): boolean {
  for (let x = Math.max(left, bounds.left); x <= Math.min(right, bounds.right); x++) {
    const position = lattice.locateOnAxes(x, y);
    if (position !== NONE && test(position)) return true;
  }
  return false;
}

/** A box on the axes that holds the map, and on a map that wraps, its images all round. */
function boundsOf(lattice: Lattice): Box {
  const { width, cellCount } = lattice;
  const box = emptyBox();
  for (const corner of [0, width - 1, cellCount - width, cellCount - 1]) {
    const { x, y } = lattice.axesOf(corner);
    for (const wrapOffset of lattice.wrapOffsets) stretch(box, x + wrapOffset.x, y + wrapOffset.y);
  }
  return widened(box, lattice.isSquare ? 0 : 1);
}
