import { NONE } from '../../../search/bucket-queue.js';
import { areaOf, widened } from '../../map/box.js';
import type { Lattice } from '../../map/lattice.js';
import type { CellLink } from '../../map/links.js';
import type { LandmarkBound } from '../../heuristics/heuristic.js';
import type { SearchTask } from '../task.js';
import { type LandmarkTable, TOP_LEVEL } from './landmark-table.js';

/** A bound that adds fewer steps than this to the estimate at the start makes a search slower. */
const LEAST_GAIN = 8;
/** A query tries this many potentials, and one more for each step of its estimate. */
const LEAST_TRIED = 4;

/** Levels are flattened in whole blocks of 16. */
const BLOCK_BITS = 4;
const WITHIN_BLOCK = (1 << BLOCK_BITS) - 1;
const BLOCKS = (TOP_LEVEL + 1) >> BLOCK_BITS;

/** A level for each cell, such that no way on the map as it was goes down by more than it costs. */
interface Potential {
  /** At `count * cell`. */
  readonly levels: Uint16Array;
  readonly count: number;
  /** All bits for the potential that falls away from a landmark, else none. */
  readonly flip: number;
}

/** A potential as `flatten` leaves it, and a height that no end of the path is above. */
interface Descent {
  readonly potential: Potential;
  readonly blocks: Uint16Array;
  readonly foot: number;
}

type DecreasedEdges = ReadonlyMap<number, CellLink[]>;

/** Lower bounds from a {@link LandmarkTable}, which make allowance for decreased edges. */
export class Landmarks {
  /** What `flatten` has given so far. Whoever changes the decreased edges must replace it. */
  flattened: Map<Potential, Uint16Array> = new Map();
  private readonly table: LandmarkTable;
  private readonly decreased: DecreasedEdges;
  private readonly potentials: Potential[] = [];

  /** Where ways cost the same in both directions, climbing away from a landmark tells as much. */
  constructor(table: LandmarkTable, isSymmetric: boolean, decreased: DecreasedEdges) {
    const { count } = table;
    this.table = table;
    this.decreased = decreased;
    for (let landmark = 0; landmark < count; landmark++) {
      const levels = table.levels.subarray(landmark);
      for (const flip of isSymmetric ? [0, TOP_LEVEL] : [0])
        this.potentials.push({ levels, count, flip });
    }
  }

  /**
   * A bound from the two potentials that drop the most from the start to the goals: more would spare
   * few nodes. There is none if it would tell too little, or there are more ends than steps.
   */
  boundFor(task: SearchTask): LandmarkBound | undefined {
    const { unit, rounding } = this.table;
    const { starts, goals, heuristic, policy } = task;
    const { step } = heuristic.distance;
    const estimate = estimateOf(task);
    if (goals.within === Infinity || goals.cells.length > 1 + estimate / step) return undefined;
    const leastDrop = (estimate + LEAST_GAIN * step) / unit;
    let best: Potential | undefined;
    let second: Potential | undefined;
    let bestDrop = leastDrop;
    let secondDrop = leastDrop;
    // A short search has no time to try them all, and a long detour shows in the first few.
    const count = Math.min(this.potentials.length, LEAST_TRIED + estimate / step) | 0;
    for (let index = 0; index < count; index++) {
      const potential = this.potentials[index];
      const drop = levelAt(potential, starts[0]) - highestLevel(potential, goals.cells);
      if (drop > bestDrop) [best, bestDrop, second, secondDrop] = [potential, drop, best, bestDrop];
      else if (drop > secondDrop) [second, secondDrop] = [potential, drop];
    }
    if (best === undefined) return undefined;
    const ends = goals.areExact ? goals.cells : endsNear(task, (bestDrop * unit) / step);
    if (ends === undefined) return undefined;
    const [one, other] = [best, second ?? best].map((potential): Descent => {
      const blocks = this.flattened.get(potential) ?? this.flatten(potential);
      const foot = heightOf(blocks, highestLevel(potential, ends)) + rounding;
      return { potential, blocks, foot };
    });
    const pays = Math.max(dropAt(one, starts[0]), dropAt(other, starts[0])) >= leastDrop;
    return pays ? new TwoLandmarks(this, unit, policy.movement.lattice, one, other) : undefined;
  }

  /**
   * A decreased edge may go down a potential by more than it costs. The *band* of levels that it does
   * not pay for is then flattened across the whole map, so that no step goes down too far in height.
   *
   *     level    0 1 2 3 4 5 6 7 8      A step from 7 to 2 now costs 2,
   *     height   0 1 2 3 4 4 4 4 5      so the band from 4 to 7 is flat.
   *
   * For each block, this gives the height at its foot, plus `WITHIN_BLOCK` unless it is flat.
   */
  private flatten(potential: Potential): Uint16Array {
    const { unit, rounding } = this.table;
    // At first each block holds where the longest band that begins in it ends.
    const blocks = new Uint16Array(BLOCKS);
    for (const edges of this.decreased.values()) {
      for (const { from, to, cost } of edges) {
        const low = levelAt(potential, to) + Math.floor(cost / unit);
        const high = levelAt(potential, from) + rounding;
        const first = low >> BLOCK_BITS;
        if (low < high)
          blocks[first] = Math.max(blocks[first], (high + WITHIN_BLOCK) >> BLOCK_BITS);
      }
    }
    for (let block = 0, height = 0, flatUpTo = 0; block < BLOCKS; block++) {
      flatUpTo = Math.max(flatUpTo, blocks[block]);
      blocks[block] = block < flatUpTo ? height : height | WITHIN_BLOCK;
      if (block >= flatUpTo) height += WITHIN_BLOCK + 1;
    }
    this.flattened.set(potential, blocks);
    return blocks;
  }
}

class TwoLandmarks implements LandmarkBound {
  readonly unit: number;
  private readonly source: Landmarks;
  private readonly flattened: unknown;
  private readonly lattice: Lattice;
  private readonly one: Descent;
  private readonly other: Descent;

  constructor(source: Landmarks, unit: number, lattice: Lattice, one: Descent, other: Descent) {
    this.source = source;
    this.flattened = source.flattened;
    this.unit = unit;
    this.lattice = lattice;
    this.one = one;
    this.other = other;
  }

  get isOutdated(): boolean {
    return this.source.flattened !== this.flattened;
  }

  unitsAt(x: number, y: number): number {
    const cell = this.lattice.cellOnAxes(x, y);
    return Math.max(dropAt(this.one, cell), dropAt(this.other, cell));
  }
}

/** What a task's path would cost over open ground. */
export function estimateOf({ policy, starts, heuristic }: SearchTask): number {
  const { x, y } = policy.movement.lattice.axesOf(starts[0]);
  return heuristic.overOpenGround(x, y);
}

function levelAt({ levels, count, flip }: Potential, cell: number): number {
  return levels[count * cell] ^ flip;
}

function highestLevel(potential: Potential, cells: readonly number[]): number {
  let highest = 0;
  for (const cell of cells) highest = Math.max(highest, levelAt(potential, cell));
  return highest;
}

/** A level, less all that is flat below it. */
function heightOf(blocks: Uint16Array, level: number): number {
  return blocks[level >> BLOCK_BITS] & (level | ~WITHIN_BLOCK);
}

function dropAt({ potential, blocks, foot }: Descent, cell: number): number {
  return heightOf(blocks, levelAt(potential, cell)) - foot;
}

/** Positions among which is every one where a path may end, unless there are over `most`. */
function endsNear({ goals, policy: { movement } }: SearchTask, most: number): number[] | undefined {
  const ends: number[] = [];
  for (const cover of goals.cover()) {
    const box = widened(cover, goals.within);
    if (ends.length + areaOf(box) > most) return undefined;
    for (let y = box.top; y <= box.bottom; y++) {
      for (let x = box.left; x <= box.right; x++) {
        const position = movement.lattice.locateOnAxes(x, y, cover.floor);
        if (position !== NONE && movement.isOpen(position)) ends.push(position);
      }
    }
  }
  return ends;
}
