import { EVERY_WAY } from '../map/directions.js';
import type { Edges } from '../map/edges.js';
import type { Lattice } from '../map/lattice.js';
import type { Footprint } from './footprint.js';

/** Beside the eight sides: some cell under the unit has an edge. */
const AT_EDGE = 0x100;
/** A thin wall would run through the unit. */
const SPLIT = 0x200;

const EAST_AND_SOUTH = [0, 1];

/** The thin walls and one-way edges of a map as last followed, by the unit's position. */
export class BlockedEdges {
  /** How many positions are at an edge. */
  count = 0;
  /** For each position, the set of sides by which the unit cannot leave it, and those two marks. */
  private readonly marks: Uint16Array;

  /** Then all cells are to be added. */
  constructor(
    private readonly lattice: Lattice,
    private readonly footprint: Footprint,
    private readonly edges: Edges,
  ) {
    this.marks = new Uint16Array(lattice.cellCount);
  }

  /** The set of sides by which the unit cannot leave `position`. */
  exitsBarred(position: number): number {
    return this.marks[position] & EVERY_WAY;
  }

  /** Whether a thin wall would run through the unit at `position`. */
  splits(position: number): boolean {
    return (this.marks[position] & SPLIT) !== 0;
  }

  /** Whether some cell under the unit at `position` has an edge. */
  touches(position: number): boolean {
    return this.marks[position] !== 0;
  }

  /** Whether that is so at any position from `first` to before `end`. */
  touchesAny(first: number, end: number): boolean {
    const marks = this.marks.subarray(Math.max(first, 0), end);
    for (let index = 0; index < marks.length; index++) if (marks[index] !== 0) return true;
    return false;
  }

  /** Takes in the edges of the cells from `first` to before `end`. */
  addAll(first: number, end: number): void {
    for (let cell = first; cell < end; cell++) if (this.edges.touches(cell)) this.add(cell);
  }

  /** Follows a change to the edges of `cell`. Returns the positions over it. */
  follow(cell: number): number[] {
    const positions = this.footprint.positionsOver(cell);
    for (const position of positions) {
      if (this.marks[position] !== 0) this.count--;
      this.marks[position] = 0;
    }
    for (const near of this.footprint.cellsRound(cell)) this.addAll(near, near + 1);
    return positions;
  }

  private add(cell: number): void {
    const { marks, footprint, edges } = this;
    const [exits, entries] = [edges.exitsBarred(cell), edges.entriesBarred(cell)];
    const positions = footprint.positionsOver(cell);
    for (const position of positions) {
      if (marks[position] === 0) this.count++;
      marks[position] |= AT_EDGE | exits;
    }
    for (const side of EAST_AND_SOUTH) {
      if (footprint.isOneCell || (((exits & entries) >> side) & 1) === 0) continue;
      const overNeighbor = new Set(footprint.positionsOver(this.lattice.neighbor(cell, side)));
      for (const position of positions) if (overNeighbor.has(position)) marks[position] |= SPLIT;
    }
  }
}
