// A vertex is where four squares meet. It has the column and row of the cell below and right of it.
//
//     a | b      The vertex of d is open if a unit can step round it both ways: no wall, thin
//     --+--      wall or one-way edge touches it. It is even if it is open, and the four cells
//     c | d      cost the same.

import { lowestBit, STEP_X, STEP_Y, STRAIGHT } from '../map/directions.js';
import type { EditLog } from '../map/edit-log.js';
import type { Movement } from '../movement/movement.js';
import type { ExpansionPolicy } from '../query/expansion-policy.js';
import { lengthOf, type Waypoint } from './waypoint.js';

const EAST = 1;
const SOUTH = 2;
const WEST = 4;
const NORTH = 8;

/** A line may come this much nearer to a corner than its radius, which is only rounding. */
const GRAZE = 1e-9;

/** Whether a legal line stays `radius`, at most 0.5, from walls and avoided cells, but at its ends. */
export function keepsClear(
  policy: ExpansionPolicy,
  from: Waypoint,
  to: Waypoint,
  radius: number,
): boolean {
  if (radius === 0) return true;
  const { movement, avoided } = policy;
  const { width, height } = movement.lattice;
  const across = to.x - from.x;
  const down = to.y - from.y;
  const length = lengthOf(across, down);
  const isNear = (x: number, y: number): boolean => {
    const along = ((x - from.x) * across + (y - from.y) * down) / length;
    const aside = ((x - from.x) * down - (y - from.y) * across) / length;
    // Where an end is nearest to the place, the line only leads away from it.
    return along > GRAZE && along < length - GRAZE && Math.abs(aside) < radius - GRAZE;
  };
  const isGrazed = (x: number, y: number): boolean => {
    if (!isNear(x, y) || x <= 0 || x >= width || y % height === 0) return false;
    const cell = y * width + x;
    const isAvoided = avoided && [cell, cell - 1, cell - width, cell - width - 1].some(avoided);
    return isAvoided || !isOpenVertex(movement, cell);
  };
  // For a unit of an even length, the corner of a wall lies half-way along the side of a position.
  for (const share of movement.footprint.isOneCell ? [] : [GRAZE, 1 - GRAZE]) {
    const [x, y] = [Math.floor(from.x + share * across), Math.floor(from.y + share * down)];
    const cell = y * width + x;
    for (
      let left = ~(policy.from(cell) | policy.into(cell)) & STRAIGHT;
      left !== 0;
      left &= left - 1
    ) {
      const side = lowestBit(left);
      if (isNear(x + (1 + STEP_X[side]) / 2, y + (1 + STEP_Y[side]) / 2)) return false;
    }
  }
  // Only the vertices to either side of where it crosses each line of the grid can be near enough.
  const isWide = Math.abs(across) >= Math.abs(down);
  const [start, end] = isWide ? [from.x, to.x] : [from.y, to.y];
  for (let line = Math.floor(Math.min(start, end)); line < Math.max(start, end) + 1; line++) {
    const share = (line - start) / (end - start);
    const x = isWide ? line : Math.floor(from.x + share * across);
    const y = isWide ? Math.floor(from.y + share * down) : line;
    if (isGrazed(x, y) || (isWide ? isGrazed(x, y + 1) : isGrazed(x + 1, y))) return false;
  }
  return true;
}

/** Whether the vertex of `cell`, which must not be on the map's border, is open. */
function isOpenVertex({ masks, lattice }: Movement, cell: number): boolean {
  const above = cell - lattice.width;
  const barred =
    (~masks[cell] & (WEST | NORTH)) |
    (~masks[cell - 1] & (EAST | NORTH)) |
    (~masks[above] & (WEST | SOUTH)) |
    (~masks[above - 1] & (EAST | SOUTH));
  return barred === 0;
}

const known = /* @__PURE__ */ new WeakMap<Movement, UnevenVertices>();

/**
 * A bit for each vertex that is not even, so that one look along a row passes 32 that are. A row is
 * worked out when it is first asked for, and again after an edit near it.
 */
export class UnevenVertices {
  private readonly bits: Int32Array;
  private readonly blocksPerRow: number;
  private readonly isCurrent: Uint8Array;
  private version = 0;

  private constructor(private readonly movement: Movement) {
    const { width, rowCount } = movement.lattice;
    this.blocksPerRow = (width >> 5) + 1;
    this.bits = new Int32Array(this.blocksPerRow * rowCount);
    this.isCurrent = new Uint8Array(rowCount);
  }

  /** Those of a movement as it now is. `changes` lists the positions that edits have changed. */
  static of(movement: Movement, changes: EditLog<number>): UnevenVertices {
    let vertices = known.get(movement);
    if (vertices === undefined) known.set(movement, (vertices = new UnevenVertices(movement)));
    vertices.follow(changes);
    return vertices;
  }

  /** The column of the last one in `row` that is at or before `column`. The border counts. */
  atOrBefore(column: number, row: number): number {
    const first = this.firstBlockOf(row);
    let block = column >> 5;
    let found = this.bits[first + block] & (-1 >>> ~column);
    while (found === 0) found = this.bits[first + --block];
    return (block << 5) + 31 - Math.clz32(found);
  }

  /** The column of the first one in `row` that is at or after `column`. The border counts. */
  atOrAfter(column: number, row: number): number {
    const first = this.firstBlockOf(row);
    let block = column >> 5;
    let found = this.bits[first + block] & (-1 << column);
    while (found === 0) found = this.bits[first + ++block];
    return (block << 5) + lowestBit(found);
  }

  private firstBlockOf(row: number): number {
    if (this.isCurrent[row] === 0) this.survey(row);
    return row * this.blocksPerRow;
  }

  /** Forgets the rows that edits have touched. */
  follow(changes: EditLog<number>): void {
    if (this.version === changes.version) return;
    const positions = changes.since(this.version);
    if (positions === undefined) this.isCurrent.fill(0);
    for (const position of positions ?? []) {
      const { y } = this.movement.lattice.placeOf(position);
      this.isCurrent.fill(0, y, y + 2);
    }
    this.version = changes.version;
  }

  private survey(row: number): void {
    const { movement, bits, blocksPerRow } = this;
    const { costs, isEven: hasOneCost, lattice } = movement;
    const { width } = lattice;
    const first = row * blocksPerRow;
    bits.fill(0, first, first + blocksPerRow);
    for (let column = 0, cell = row * width; column <= width; column++, cell++) {
      const isEven =
        column > 0 &&
        column < width &&
        isOpenVertex(movement, cell) &&
        (hasOneCost ||
          (costs.at(cell) === costs.at(cell - 1) &&
            costs.at(cell) === costs.at(cell - width) &&
            costs.at(cell) === costs.at(cell - width - 1)));
      if (!isEven) bits[first + (column >> 5)] |= 1 << column;
    }
    this.isCurrent[row] = 1;
  }
}
