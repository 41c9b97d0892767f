import { lowestBit } from '../map/directions.js';
import type { Edges } from '../map/edges.js';
import type { Lattice } from '../map/lattice.js';
import type { Footprint } from './footprint.js';

/** Beside the eight sides: a thin wall that would run through the unit. */
const THROUGH = 8;
/** And any edge of a cell under the unit. */
const AT_EDGE = 9;
const KINDS = 10;

const EAST_AND_SOUTH = 0b11;

/** The thin walls and one-way edges of a map, by the unit's position. */
export class BlockedEdges {
  private readonly lattice: Lattice;
  private readonly footprint: Footprint;
  /** For each position, a bit for each kind of bar that it has. */
  private readonly kinds: Uint16Array;
  /** How many cells under a position give it a kind of bar, at `position * KINDS + kind`. */
  private readonly counts = new Map<number, number>();
  /** Each cell's barred exits and, above them, its thin walls and `AT_EDGE`, as last followed. */
  private readonly followed = new Map<number, number>();

  constructor(lattice: Lattice, footprint: Footprint) {
    this.lattice = lattice;
    this.footprint = footprint;
    this.kinds = new Uint16Array(lattice.cellCount);
  }

  get isEmpty(): boolean {
    return this.followed.size === 0;
  }

  /** The set of sides by which the unit cannot leave `position`. */
  exitsBarred(position: number): number {
    return this.kinds[position] & 0xff;
  }

  /** Whether a thin wall would run through the unit at `position`. */
  splits(position: number): boolean {
    return ((this.kinds[position] >> THROUGH) & 1) !== 0;
  }

  /** Whether some cell under the unit at `position` has an edge. */
  touches(position: number): boolean {
    return this.kinds[position] !== 0;
  }

  /** Follows a change to the edges of `cell`. Returns the positions over it. */
  follow(edges: Edges, cell: number): number[] {
    const [exits, entries] = [edges.exitsBarred(cell), edges.entriesBarred(cell)];
    const walls = this.footprint.isOneCell ? 0 : exits & entries & EAST_AND_SOUTH;
    const now = exits | entries ? exits | (1 << AT_EDGE) | (walls << KINDS) : 0;
    const changes = now ^ (this.followed.get(cell) ?? 0);
    if (now === 0) this.followed.delete(cell);
    else this.followed.set(cell, now);
    const positions = this.footprint.positionsOver(cell);
    for (let left = changes; left !== 0; left &= left - 1) {
      const bit = lowestBit(left);
      const barred = bit < KINDS ? positions : this.positionsAcross(cell, bit - KINDS, positions);
      for (const position of barred) {
        this.count(position, bit < KINDS ? bit : THROUGH, (now >> bit) & 1 ? 1 : -1);
      }
    }
    return positions;
  }

  /** Those of the positions over `cell` that are also over its neighbour on this side. */
  private positionsAcross(cell: number, side: number, positions: number[]): number[] {
    const overNeighbor = new Set(this.footprint.positionsOver(this.lattice.neighbor(cell, side)));
    return positions.filter((position) => overNeighbor.has(position));
  }

  private count(position: number, kind: number, change: number): void {
    const key = position * KINDS + kind;
    const count = (this.counts.get(key) ?? 0) + change;
    if (count > 0) this.counts.set(key, count);
    else this.counts.delete(key);
    this.kinds[position] = (this.kinds[position] & ~(1 << kind)) | (Number(count > 0) << kind);
  }
}
