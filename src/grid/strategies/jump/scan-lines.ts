import { lowestBit, opposite, STEP_X, STEP_Y } from '../../map/directions.js';
import type { Movement } from '../../movement/movement.js';
import { IRREGULAR, offsetsStart } from '../../movement/words.js';

// What is kept for each block.
/** A bit for each cell that is a *stop*: a jump point, or irregular. */
const STOPS = 0;
/** A bit for each cell from which no step goes on. */
const BARRED = 1;
/** What a run does after the end of the block: twice what `runFrom` gives, plus 1. Or 0 if not known. */
const BEYOND = 2;
const FIELDS = 3;

/**
 * The lines of a map in one direction, as bits in blocks of 32 cells, so that one look finds
 * where a run must end (Harabor and Grastien, 2014).
 *
 *     . . # . . .
 *     A - - J . .      running east from A, to the jump point J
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
  private readonly blockMask: number;

  /** Then `read` is due, for each cell at which a run may end. */
  constructor(movement: Movement, direction: number) {
    const { lattice } = movement;
    const [stepX, stepY] = [STEP_X[direction], STEP_Y[direction]];
    // A run either keeps to one of the lattice's own lines, or crosses one with each step.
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
    this.blockMask = (1 << bitsFor((places + 31) >> 5)) - 1;
    this.blocks = new Int32Array(FIELDS * ((this.blockMask + 1) << this.lineBits));
  }

  lineAt(x: number, y: number): number {
    return (Math.imul(x, this.linePerX) + Math.imul(y, this.linePerY)) | 0;
  }

  placeAt(x: number, y: number): number {
    return (Math.imul(x, this.placePerX) + Math.imul(y, this.placePerY)) | 0;
  }

  /** Twice the steps that a run takes from this place of this line, plus 1 if it ends at a stop. */
  runFrom(line: number, place: number): number {
    const { blocks } = this;
    const block = this.blockOf(line, place);
    // A shift counts only the place's low five bits.
    const stops = (blocks[block + STOPS] >>> place) & -2;
    const halts = stops | (blocks[block + BARRED] >> place);
    if (halts !== 0) {
      const steps = lowestBit(halts);
      return (steps << 1) | ((stops >> steps) & 1);
    }
    const beyond = blocks[block + BEYOND] || this.lookBeyond(line, place);
    return ((beyond >> 1) + 64 - ((place & 31) << 1)) | 0;
  }

  /** Takes in the cell at `x`, `y` on the axes. */
  read(cell: number, x: number, y: number): void {
    const { movement, direction, blocks } = this;
    const { words, gait, lattice } = movement;
    const word = words[cell];
    const back = opposite(direction);
    const before = cell + (lattice.offsets[offsetsStart(word) + back] & (0 - ((word >> back) & 1)));
    const isStop = +(((word & IRREGULAR) | gait.forcedTurns(direction, word, words[before])) !== 0);
    const place = this.placeAt(x, y);
    const block = this.blockOf(this.lineAt(x, y), place);
    const others = ~(1 << place);
    blocks[block + STOPS] = (blocks[block + STOPS] & others) | (isStop << place);
    blocks[block + BARRED] =
      (blocks[block + BARRED] & others) | (((~word >> direction) & 1) << place);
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

  /** Works out `BEYOND` for the block of a place, and for each that a run from there passes. */
  private lookBeyond(line: number, from: number): number {
    const { blocks } = this;
    let end = from & -32;
    let block: number;
    do block = this.blockOf(line, (end += 32));
    while ((blocks[block + STOPS] | blocks[block + BARRED]) === 0);
    const steps = lowestBit(blocks[block + STOPS] | blocks[block + BARRED]);
    let beyond = 4 * steps + 2 * ((blocks[block + STOPS] >> steps) & 1) + 1 - 4 * 32;
    while (end > from) blocks[this.blockOf(line, (end -= 32)) + BEYOND] = beyond += 4 * 32;
    return beyond;
  }

  /** The blocks of neighbouring lines lie side by side, as a sweep reads them. */
  private blockOf(line: number, place: number): number {
    const block = (((place >> 5) & this.blockMask) << this.lineBits) | (line & this.lineMask);
    return Math.imul(block, FIELDS);
  }
}

/** How many bits can number this many things. */
function bitsFor(count: number): number {
  return 32 - Math.clz32(count - 1);
}
