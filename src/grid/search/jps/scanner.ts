import { type Box, emptyBox, FAR, stretch } from '../../map/box.js';
import { lowestBit, STEP_X, STEP_Y } from '../../map/directions.js';
import type { Movement } from '../../movement/movement.js';
import { StraightScans } from './straight-scans.js';

/**
 * A diagonal scan stops at every line whose number is a multiple of this. That bounds its work, and
 * lets the searches from different starts share what lies beyond.
 */
const DIAGONAL_SPACING = 256;

/** Stands for no zones. */
export const NO_ZONES: readonly Box[] = [];

/** For each stop of the last scan: its place on the axes, and the direction of arrival. */
export const STOPS: Int32Array = /* @__PURE__ */ new Int32Array(3 * 8 * (DIAGONAL_SPACING + 2));

/**
 * Finds where the canonical paths from a cell must next be looked at: at jump points (Harabor and
 * Grastien, 2011), at irregular cells, and in any *zones* that a query has.
 *
 *     . . . . #
 *     . . / - - - I      From A, a diagonal scan goes north-east. After each step, straight scans go
 *     . / - J . . .      east and north. They find the jump point J and the irregular cell I.
 *     A . # . . . .
 */
export class Scanner {
  readonly movement: Movement;
  /** How much of `STOPS` the last scan filled. */
  stopsEnd = 0;
  /** The box round all the cells that the last scan passed, if it was measured. */
  readonly extent: Box = emptyBox();
  readonly straights: StraightScans;
  private zones: readonly Box[] = NO_ZONES;

  constructor(movement: Movement) {
    this.movement = movement;
    this.straights = new StraightScans(movement);
  }

  /** Scans from the cell at `x`, `y` in a set of legal directions that cross no seam. */
  scan(x: number, y: number, directions: number, zones: readonly Box[], measures: boolean): void {
    const { extent } = this;
    const { ordering, lattice } = this.movement;
    this.zones = zones;
    this.stopsEnd = 0;
    extent.left = extent.right = x;
    extent.top = extent.bottom = y;
    for (let left = directions & ordering.straights; left !== 0; left &= left - 1) {
      const straight = lowestBit(left);
      const reach = this.scanStraight(x, y, straight, 1, straight);
      if (measures) this.cover(x, y, straight, reach);
    }
    for (let left = directions & ordering.diagonals; left !== 0; left &= left - 1) {
      const diagonal = lowestBit(left);
      const stepX = STEP_X[diagonal];
      const stepY = STEP_Y[diagonal];
      const { stopsEnd } = this;
      const passed = this.scanDiagonal(x, y, diagonal);
      if (measures) this.cover(x, y, diagonal, passed + Number(this.stopsEnd > stopsEnd));
      let sides = passed && ordering.natural[diagonal] & ordering.straights;
      for (; sides !== 0; sides &= sides - 1) {
        const straight = lowestBit(sides);
        const reach = this.scanStraight(x + stepX, y + stepY, diagonal, passed, straight);
        if (!measures) continue;
        this.cover(x + stepX, y + stepY, straight, reach);
        if (!lattice.isSquare) this.cover(x + passed * stepX, y + passed * stepY, straight, reach);
      }
    }
  }

  /** How many cells a diagonal scan passes before it meets a wall or a stop. It notes the stop. */
  private scanDiagonal(x: number, y: number, direction: number): number {
    const { movement } = this;
    const { masks, ordering, lattice } = movement;
    const stepX = STEP_X[direction];
    const stepY = STEP_Y[direction];
    const line = stepY === 0 ? Math.imul(x, stepX) : Math.imul(y, stepY);
    let stepsToStop = DIAGONAL_SPACING - (line & (DIAGONAL_SPACING - 1));
    if (this.zones.length > 0)
      stepsToStop = Math.min(stepsToStop, this.stepsToZone(x, y, direction));
    const offset = lattice.isSquare ? lattice.offsets[direction] : 0;
    let cell = lattice.cellOnAxes(x, y);
    let passed = 0;
    for (let mask = masks[cell]; (mask >> direction) & 1; passed++) {
      const maskBefore = mask;
      cell = offset !== 0 ? cell + offset : movement.after(cell, direction);
      mask = masks[cell];
      if (passed + 1 === stepsToStop || ordering.stopsAt(direction, mask, maskBefore)) {
        STOPS[this.stopsEnd++] = x + Math.imul(passed + 1, stepX);
        STOPS[this.stopsEnd++] = y + Math.imul(passed + 1, stepY);
        STOPS[this.stopsEnd++] = direction;
        break;
      }
    }
    return passed;
  }

  /**
   * Scans in `direction` from each of `count` cells: that at `x`, `y`, and on along `diagonal`. Returns
   * how far any scan got beyond the hindmost of them.
   */
  private scanStraight(
    x: number,
    y: number,
    diagonal: number,
    count: number,
    direction: number,
  ): number {
    const lines = this.straights.linesOf(direction);
    const hasZones = this.zones.length > 0;
    const stepX = STEP_X[diagonal];
    const stepY = STEP_Y[diagonal];
    const aheadX = STEP_X[direction];
    const aheadY = STEP_Y[direction];
    const lineStep = lines.lineAt(stepX, stepY);
    const firstPlace = lines.placeAt(x, y);
    const placeStep = lines.placeAt(x + stepX, y + stepY) - firstPlace;
    let line = lines.lineAt(x, y);
    let place = firstPlace;
    let farthest = place;
    let fromX = x;
    let fromY = y;
    let end = this.stopsEnd;
    for (let left = count; left > 0; left--) {
      let jump = lines.jumpFrom(line, place);
      if (jump < 0) jump = lines.workOut(fromX, fromY, this.straights);
      if (hasZones) jump = this.cutAtZone(fromX, fromY, direction, jump);
      // Every end is written, and only a stop is kept: a branch here would be guessed wrong too often.
      const length = jump >> 1;
      STOPS[end] = fromX + Math.imul(length, aheadX);
      STOPS[end + 1] = fromY + Math.imul(length, aheadY);
      STOPS[end + 2] = direction;
      end = (end + Math.imul(jump & 1, 3)) | 0;
      farthest = larger(farthest, (place + length) | 0);
      line = (line + lineStep) | 0;
      place = (place + placeStep) | 0;
      fromX = (fromX + stepX) | 0;
      fromY = (fromY + stepY) | 0;
    }
    this.stopsEnd = end;
    // On staggered axes a diagonal may lead back along its straight scans.
    return farthest - Math.min(firstPlace, place - placeStep);
  }

  /** A jump as `ScanLines` gives it, if it also stops in a zone. */
  private cutAtZone(x: number, y: number, direction: number, jump: number): number {
    const steps = this.stepsToZone(x, y, direction);
    return steps <= jump >> 1 ? 2 * steps + 1 : jump;
  }

  /** Stretches the extent to the cell that is `length` steps from `x`, `y`. */
  private cover(x: number, y: number, direction: number, length: number): void {
    const endX = x + Math.imul(length, STEP_X[direction]);
    stretch(this.extent, endX, y + Math.imul(length, STEP_Y[direction]));
  }

  /** How many steps from `x`, `y` first lead into a zone; `FAR` if none do. */
  private stepsToZone(x: number, y: number, direction: number): number {
    const stepX = STEP_X[direction];
    const stepY = STEP_Y[direction];
    let least = FAR;
    for (const { left, top, right, bottom } of this.zones) {
      const toColumns = stepX > 0 ? left - x : stepX < 0 ? x - right : 0;
      const toRows = stepY > 0 ? top - y : stepY < 0 ? y - bottom : 0;
      const steps = Math.max(toColumns, toRows, 1);
      const endX = x + Math.imul(steps, stepX);
      const endY = y + Math.imul(steps, stepY);
      if (steps < least && endX >= left && endX <= right && endY >= top && endY <= bottom)
        least = steps;
    }
    return least;
  }
}

/** `Math.max` without a branch to guess wrong. */
function larger(one: number, other: number): number {
  const gap = (one - other) | 0;
  return (one - (gap & (gap >> 31))) | 0;
}
