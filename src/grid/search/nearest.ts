import { MinHeap } from '../../search/min-heap.js';
import { areaOf, type FloorBox } from '../map/box.js';
import type { Lattice } from '../map/lattice.js';
import { HAIR, lengthOf } from '../paths/waypoint.js';
import type { Budget, Pausable } from '../query/budget.js';
import type { Goals } from '../query/goals.js';
import type { ExpansionPolicy } from '../query/expansion-policy.js';
import { Flood } from './flood.js';
import type { SearchTask } from './task.js';

/** A flood costs about this many times as much for each cell as a look round the goals. */
const FLOOD_COST = 32;
/** A backward flood that dries within this many positions has found a pocket. */
const POCKET_SIZE = 256;
/** A block of no more cells than this is looked at cell by cell. */
const BLOCK_CELLS = 64;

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
  const blocks = new Blocks(lattice, goals);
  // No step is longer than a diagonal.
  for (let block; (block = blocks.next(goals.within * Math.SQRT2));) {
    if (block.some(test)) return true;
    if (budget.isLate) yield;
  }
  return false;
}

/**
 * For `closest`: finds the positions that are nearest to a goal, among those that the unit may be
 * able to reach. It looks farther and farther from the goals, and meanwhile floods from the start, so
 * that its work goes by the smaller of that distance and the unit's pen.
 */
export class Nearest {
  /** The best so far, and how remote they are. */
  positions: number[] = [];
  remoteness = Infinity;
  /** All that the unit can reach, if a flood has shown that. */
  pen: Flood | undefined = undefined;
  private readonly pockets = new Set<number>();

  constructor(
    private readonly task: SearchTask,
    private readonly isInRegion: (position: number) => boolean,
  ) {}

  *find(budget: Budget): Pausable<void> {
    const { policy, starts } = this.task;
    for (;;) {
      if (yield* this.lookRound(budget)) return;
      if (tellsByRegions(policy)) return;
      // The regions know nothing of a goal that other units have surrounded.
      const pocket = new Flood(policy, this.positions, true);
      const isClosed = yield* pocket.driesWithin(POCKET_SIZE, budget);
      if (!isClosed || starts.some((start) => pocket.positions.has(start))) return;
      for (const position of pocket.positions.cells) this.pockets.add(position);
    }
  }

  /** Returns whether the positions are known to be in reach. */
  private *lookRound(budget: Budget): Pausable<boolean> {
    const { policy, starts, goals } = this.task;
    const blocks = new Blocks(policy.movement.lattice, goals);
    const pen = new Flood(policy, starts, false);
    this.startOver(starts);
    for (let block, looks = 0; (block = blocks.next(this.remoteness)); looks += block.length) {
      for (const position of block) {
        const isWorthIt = this.isInRegion(position) && !this.pockets.has(position);
        if (isWorthIt && policy.isOpen(position)) this.consider(position);
      }
      if (budget.isLate) yield;
      if (yield* pen.driesWithin(Math.floor(looks / FLOOD_COST), budget)) {
        this.pen = pen;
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

/** The map in small blocks, those nearest to the goals first. It is halved only as far as needed. */
class Blocks {
  /** Blocks, and their indices by the least remoteness in them. */
  private readonly boxes: FloorBox[] = [];
  private readonly heap = new MinHeap();

  constructor(
    private readonly lattice: Lattice,
    private readonly goals: Goals,
  ) {
    for (const floor of lattice.floors()) this.add(floor);
  }

  /** The cells of the next block, unless all that are left are more remote than `limit`. */
  next(limit: number): number[] | undefined {
    const { heap, lattice } = this;
    while (heap.size > 0 && heap.lowestKey <= limit) {
      const box = this.boxes[heap.pop()];
      if (areaOf(box) <= BLOCK_CELLS) return lattice.cellsIn(box);
      const { left, top, right, bottom, floor } = box;
      const isWide = right - left > bottom - top;
      const middle = (isWide ? left + right : top + bottom) >> 1;
      this.add({
        left,
        top,
        right: isWide ? middle : right,
        bottom: isWide ? bottom : middle,
        floor,
      });
      this.add({
        left: isWide ? middle + 1 : left,
        top: isWide ? top : middle + 1,
        right,
        bottom,
        floor,
      });
    }
    return undefined;
  }

  private add(box: FloorBox): void {
    const { lattice } = this;
    const { left, top, right, bottom } = box;
    const [x, y] = [(left + right) >> 1, (top + bottom) >> 1];
    // No cell is farther from the middle. Other cells are shifted, and lie up to √2 apart.
    const reach = lengthOf(right - x, bottom - y) + HAIR;
    const radius = lattice.isSquare ? reach : (reach + 1) * Math.SQRT2;
    const middle = y * lattice.width + x;
    this.heap.push(this.boxes.push(box) - 1, this.goals.distanceFrom(middle) - radius);
  }
}
