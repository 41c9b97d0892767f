import { grown } from '../../../search/arrays.js';
import { NONE } from '../../../search/bucket-queue.js';
import { type Box, emptyBox, FAR, stretch } from '../../map/box.js';
import { lowestBit, STEP_X, STEP_Y } from '../../map/directions.js';
import type { Movement } from '../../movement/movement.js';
import { IRREGULAR } from '../../movement/move-masks.js';
import { Runs } from './runs.js';

/**
 * A sweep stops at every line whose number is a multiple of this. That bounds the work of a scan,
 * and lets the searches from different starts share what lies beyond.
 */
const SWEEP_SPACING = 256;

/** Stands for no zones. */
export const NO_ZONES: readonly Box[] = [];

/**
 * Finds where the canonical paths from a cell must next be looked at: at jump points (Harabor and
 * Grastien, 2011), at irregular cells, and in any *zones* that a query has.
 *
 *     . . . . #
 *     . . / - - - I      From A, the sweep goes north-east. After each of its steps, it runs
 *     . / - J . . .      east and north. It finds the jump point J and the irregular cell I.
 *     A . # . . . .
 */
export class Scanner {
  readonly movement: Movement;
  /** For each stop of the last scan: its place on the axes, and the direction of arrival. */
  stops: Int32Array = new Int32Array(48);
  stopsEnd = 0;
  /** The box round all the cells that the last scan passed. */
  readonly extent: Box = emptyBox();
  readonly runs: Runs;
  private zones: readonly Box[] = NO_ZONES;

  constructor(movement: Movement) {
    this.movement = movement;
    this.runs = new Runs(movement);
  }

  /** Scans from the cell at `x`, `y` in a set of legal directions that cross no seam. */
  scan(x: number, y: number, cell: number, directions: number, zones: readonly Box[]): void {
    const { extent } = this;
    const { diagonals } = this.movement.ordering;
    this.zones = zones;
    this.stopsEnd = 0;
    extent.left = extent.right = x;
    extent.top = extent.bottom = y;
    for (let left = directions; left !== 0; left &= left - 1) {
      const direction = lowestBit(left);
      if ((diagonals >> direction) & 1) this.sweep(x, y, cell, direction);
      else this.cover(x, y, direction, this.runFromEach(x, y, direction, 1, direction));
    }
  }

  private sweep(x: number, y: number, from: number, direction: number): void {
    const { ordering, lattice } = this.movement;
    const stepX = STEP_X[direction];
    const stepY = STEP_Y[direction];
    const passed = this.stepsAlong(x, y, from, direction);
    if (passed === 0) return;
    this.cover(x, y, direction, passed);
    for (
      let left = ordering.natural[direction] & ~ordering.diagonals;
      left !== 0;
      left &= left - 1
    ) {
      const run = lowestBit(left);
      const reach = this.runFromEach(x + stepX, y + stepY, direction, passed, run);
      this.cover(x + stepX, y + stepY, run, reach);
      if (!lattice.isSquare) this.cover(x + passed * stepX, y + passed * stepY, run, reach);
    }
  }

  /** How many cells a sweep passes before it meets a wall or a stop. It notes the stop. */
  private stepsAlong(x: number, y: number, from: number, direction: number): number {
    const { movement } = this;
    const { masks, ordering, lattice } = movement;
    const line =
      STEP_Y[direction] === 0 ? Math.imul(x, STEP_X[direction]) : Math.imul(y, STEP_Y[direction]);
    let stepsToStop = SWEEP_SPACING - (line & (SWEEP_SPACING - 1));
    if (this.zones.length > 0)
      stepsToStop = Math.min(stepsToStop, this.stepsToZone(x, y, direction));
    const offset = lattice.isSquare ? lattice.offsets[direction] : 0;
    let passed = 0;
    // A cell with the move mask of the last one passed is no stop either.
    for (let cell = from, mask = masks[cell], lastPassed = 0; (mask >> direction) & 1; passed++) {
      const maskBefore = mask;
      cell = offset !== 0 ? cell + offset : movement.after(cell, direction);
      mask = masks[cell];
      const isStop =
        mask !== lastPassed &&
        ((mask & IRREGULAR) | ordering.forcedTurns(direction, mask, maskBefore)) !== 0;
      if (isStop || passed + 1 === stepsToStop) {
        this.stopAt(x, y, direction, passed + 1);
        this.cover(x, y, direction, passed + 1);
        break;
      }
      lastPassed = mask;
    }
    return passed;
  }

  /**
   * Runs in `direction` from each of `count` cells: that at `x`, `y`, and on along `sweep`. Returns how
   * far any run got beyond the hindmost of them.
   */
  private runFromEach(
    x: number,
    y: number,
    sweep: number,
    count: number,
    direction: number,
  ): number {
    const lines = this.runs.linesOf(direction);
    const hasZones = this.zones.length > 0;
    const stepX = STEP_X[sweep];
    const stepY = STEP_Y[sweep];
    const lineStep = lines.lineAt(stepX, stepY);
    const firstPlace = lines.placeAt(x, y);
    const placeStep = lines.placeAt(x + stepX, y + stepY) - firstPlace;
    let line = lines.lineAt(x, y);
    let place = firstPlace;
    let farthest = place;
    let fromX = x;
    let fromY = y;
    for (let left = count; left > 0; left--) {
      let run = lines.runFrom(line, place);
      if (run === NONE) run = lines.workOut(fromX, fromY, this.runs);
      if (hasZones) run = this.cutAtZone(fromX, fromY, direction, run);
      if (run & 1) this.stopAt(fromX, fromY, direction, run >> 1);
      farthest = larger(farthest, (place + (run >> 1)) | 0);
      line = (line + lineStep) | 0;
      place = (place + placeStep) | 0;
      fromX = (fromX + stepX) | 0;
      fromY = (fromY + stepY) | 0;
    }
    // On staggered axes a sweep may go back along its runs.
    return farthest - Math.min(firstPlace, place - placeStep);
  }

  /** A run as `ScanLines` gives it, if it also stops in a zone. */
  private cutAtZone(x: number, y: number, direction: number, run: number): number {
    const steps = this.stepsToZone(x, y, direction);
    return steps <= run >> 1 ? 2 * steps + 1 : run;
  }

  /** Stretches the extent to the cell that is `length` steps from `x`, `y`. */
  private cover(x: number, y: number, direction: number, length: number): void {
    const endX = x + Math.imul(length, STEP_X[direction]);
    stretch(this.extent, endX, y + Math.imul(length, STEP_Y[direction]));
  }

  /** Notes a stop at the cell that is `length` steps from `x`, `y`. */
  private stopAt(x: number, y: number, direction: number, length: number): void {
    if (this.stopsEnd === this.stops.length) this.stops = grown(this.stops);
    this.stops[this.stopsEnd++] = x + Math.imul(length, STEP_X[direction]);
    this.stops[this.stopsEnd++] = y + Math.imul(length, STEP_Y[direction]);
    this.stops[this.stopsEnd++] = direction;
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
