import { lowestBit, opposite, STEP_X, STEP_Y } from '../../map/directions.js';
import type { Movement } from '../../movement/movement.js';
import { offsetsStart } from '../../movement/move-masks.js';

// What is kept for each block.
/** A bit for each cell that is a *stop*: a jump point, or irregular. */
const STOPS = 0;
/** A bit for each cell from which no step goes on. */
const BARRED = 1;
/** The jump from the end of the block, plus `KNOWN`. Or 0 if it is not known. */
const BEYOND = 2;
const FIELDS = 3;

/** Higher than any jump. */
const KNOWN = 2 ** 29;

/**
 * The lines of a map in one direction, as bits in blocks of 32 cells, so that one look finds
 * where a straight scan must end (Harabor and Grastien, 2014).
 *
 *     . . # . . .
 *     A - - J . .      scanning east from A, to the jump point J
 */
export class ScanLines {
  readonly blocks: Int32Array;
  private readonly direction: number;
  private readonly movement: Movement;
  // A cell's line, and its place along that, are each a sum of multiples of its x and y. Both go
  // round in a power of two that is long enough for no two cells to share them.
  private readonly linePerX: number;
  private readonly linePerY: number;
  private readonly lineBits: number;
  private readonly lineMask: number;
  private readonly placePerX: number;
  private readonly placePerY: number;
  /** Places that count backwards start at -1, so that blocks begin at the same cells both ways. */
  private readonly firstPlace: number;
  private readonly blockMask: number;

  constructor(movement: Movement, direction: number) {
    const { lattice } = movement;
    const [stepX, stepY] = [STEP_X[direction], STEP_Y[direction]];
    // A scan either keeps to one of the lattice's own lines, or crosses one with each step.
    const crossing = lattice.lineOf(stepX, stepY);
    const [lines, places] = crossing
      ? [lattice.lineLength, lattice.lineCount]
      : [lattice.lineCount, lattice.lineLength];
    this.movement = movement;
    this.direction = direction;
    this.linePerX = stepY;
    this.linePerY = 0 - stepX;
    this.lineBits = bitsFor(lines);
    this.lineMask = (1 << this.lineBits) - 1;
    this.placePerX = crossing ? Math.imul(crossing, lattice.lineOf(1, 0)) : stepX;
    this.placePerY = crossing;
    this.firstPlace = (crossing || stepX) >> 1;
    this.blockMask = (1 << bitsFor((places + 31) >> 5)) - 1;
    this.blocks = new Int32Array(FIELDS * ((this.blockMask + 1) << this.lineBits));
  }

  lineAt(x: number, y: number): number {
    return (Math.imul(x, this.linePerX) + Math.imul(y, this.linePerY)) | 0;
  }

  placeAt(x: number, y: number): number {
    return (Math.imul(x, this.placePerX) + Math.imul(y, this.placePerY) + this.firstPlace) | 0;
  }

  /**
   * The jump from this place of this line: twice its steps, plus 1 if it ends at a stop. It is below 0
   * if that is for `workOut` to tell.
   */
  jumpFrom(line: number, place: number): number {
    const { blocks } = this;
    const block = this.blockOf(line, place);
    // A shift counts only the place's low five bits. A stop at the start does not end the jump.
    const stops = (blocks[block + STOPS] >>> place) & -2;
    const steps = lowestBit(stops | (blocks[block + BARRED] >>> place));
    const within = (steps << 1) | ((stops >> steps) & 1);
    const beyond = (blocks[block + BEYOND] - KNOWN + 64 - ((place & 31) << 1)) | 0;
    // With no end in the block, `steps` is -1. Choosing by its sign takes no branch.
    return within ^ ((within ^ beyond) & (steps >> 31));
  }

  /** The jump from `x`, `y` on the axes. Before it looks at a block, it has `tiles` read that. */
  workOut(x: number, y: number, tiles: { require(x: number, y: number): void }): number {
    const { blocks, direction } = this;
    const line = this.lineAt(x, y);
    const start = this.placeAt(x, y);
    let place = start;
    let jump: number;
    for (; ; place = (place | 31) + 1) {
      tiles.require(
        x + Math.imul(place - start, STEP_X[direction]),
        y + Math.imul(place - start, STEP_Y[direction]),
      );
      const isStop = place > start && (blocks[this.blockOf(line, place) + STOPS] & 1) === 1;
      jump = isStop ? 1 : this.jumpFrom(line, place);
      if (jump >= 0) break;
    }
    for (let end = place; end > start; end -= 32) {
      blocks[this.blockOf(line, end - 1) + BEYOND] = KNOWN + jump + 2 * (place - end);
    }
    return jump + 2 * (place - start);
  }

  /** Takes in the cell at `x`, `y` on the axes, as it is now. */
  read(cell: number, x: number, y: number): void {
    const { direction, blocks } = this;
    const { masks, ordering, lattice } = this.movement;
    const mask = masks[cell];
    const back = opposite(direction);
    // Where no step leads back, the cell stands in for the one before it.
    const before = cell + (lattice.offsets[offsetsStart(mask) + back] & (0 - ((mask >> back) & 1)));
    const isStop = ordering.stopsAt(direction, mask, masks[before]);
    const place = this.placeAt(x, y);
    const block = this.blockOf(this.lineAt(x, y), place);
    const others = ~(1 << place);
    blocks[block + STOPS] = (blocks[block + STOPS] & others) | (Number(isStop) << place);
    blocks[block + BARRED] =
      (blocks[block + BARRED] & others) | (((~mask >> direction) & 1) << place);
  }

  /** Forgets what lies beyond the blocks that look as far as the cell at `x`, `y`. */
  forgetBefore(x: number, y: number): void {
    const line = this.lineAt(x, y);
    for (let place = this.placeAt(x, y) - 32; ; place -= 32) {
      const block = this.blockOf(line, place);
      if (this.blocks[block + BEYOND] === 0) return;
      this.blocks[block + BEYOND] = 0;
    }
  }

  /** The blocks of neighbouring lines lie side by side, as a diagonal scan reads them. */
  private blockOf(line: number, place: number): number {
    const block = (((place >> 5) & this.blockMask) << this.lineBits) | (line & this.lineMask);
    return Math.imul(block, FIELDS);
  }
}

/** How many bits can number this many things. */
function bitsFor(count: number): number {
  return 32 - Math.clz32(count - 1);
}
