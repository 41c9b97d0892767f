import { EVERY_WAY, lowestBit, opposite } from './directions.js';
import type { Lattice } from './lattice.js';

/** What the side between two cells is: open, a thin wall, or open from the first cell only. */
export type EdgeState = 'open' | 'wall' | 'one-way';

/** A side that is not open both ways, by cell numbers. */
export interface CellEdge {
  from: number;
  to: number;
  state: 'wall' | 'one-way';
}

/** The thin walls and one-way edges of a map. */
export class Edges {
  /** How many sides can be crossed one way only. */
  oneWayCount = 0;
  /** For each cell: the set of sides with no way out, and above it those with none in. */
  private readonly blocked: Uint16Array;

  constructor(private readonly lattice: Lattice) {
    this.blocked = new Uint16Array(lattice.cellCount);
  }

  /** Whether some side of `cell` is not open. */
  touches(cell: number): boolean {
    return this.blocked[cell] !== 0;
  }

  /** The set of sides by which `cell` cannot be left. */
  exitsBarred(cell: number): number {
    return this.blocked[cell] & EVERY_WAY;
  }

  /** The set of sides by which `cell` cannot be entered. */
  entriesBarred(cell: number): number {
    return this.blocked[cell] >> 8;
  }

  /** Sets the side between two neighbours. Returns whether that changed it. */
  set(from: number, to: number, state: EdgeState): boolean {
    const before = this.blocked[from];
    const [noWayThere, noWayBack] = [Number(state === 'wall'), Number(state !== 'open')];
    // On a wrapped map two cells wide, more than one direction leads from one to the other.
    for (let side = 0; side < 8; side++) {
      if (this.lattice.neighbor(from, side) !== to) continue;
      const wasOneWay = ((this.exitsBarred(from) ^ this.entriesBarred(from)) >> side) & 1;
      this.oneWayCount += noWayBack - noWayThere - wasOneWay;
      this.block(from, side, noWayThere, noWayBack);
      this.block(to, opposite(side), noWayBack, noWayThere);
    }
    return this.blocked[from] !== before;
  }

  /** Every edge once, in an order that does not depend on how they were set. */
  list(): CellEdge[] {
    const edges: CellEdge[] = [];
    for (let from = 0; from < this.blocked.length; from++) {
      for (let left = this.entriesBarred(from); left !== 0; left &= left - 1) {
        const side = lowestBit(left);
        const to = this.lattice.neighbor(from, side);
        const state = (this.exitsBarred(from) >> side) & 1 ? 'wall' : 'one-way';
        const isFirstSide = this.lattice.directionTo(from, to) === side;
        if (isFirstSide && (state === 'one-way' || from < to)) edges.push({ from, to, state });
      }
    }
    return edges;
  }

  private block(cell: number, side: number, exit: number, entry: number): void {
    this.blocked[cell] = (this.blocked[cell] & ~(0x101 << side)) | ((exit | (entry << 8)) << side);
  }
}
