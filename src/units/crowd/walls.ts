import { lengthOf } from '../../grid/paths/waypoint.js';
import { faces, nearestShare, ROUNDING, Sweep } from './segments.js';
import { type Disc, distance, type Spot, spotAt, type Terrain } from './terrain.js';

/** The walls round a spot are known this many radii out. */
const REACH = 4;
/** The side of a block, as a multiple of the reach. */
const BLOCK = 2;

/** The walls near a square of the map. */
export interface Block {
  readonly column: number;
  readonly row: number;
  readonly z: number;
  /** `x1, y1, x2, y2` of each wall within reach of the square. */
  readonly walls: readonly number[];
  isCurrent: boolean;
}

/** The walls of a terrain, kept in blocks as they are asked for, for units of about one size. */
export class Walls {
  /** A block has every wall that is this near to any spot in it. */
  readonly reach: number;
  readonly sweep = new Sweep();
  private readonly side: number;
  private readonly blocks = new Map<number, Block>();

  constructor(
    readonly terrain: Terrain,
    /** The largest radius that it serves. */
    readonly radius: number,
  ) {
    this.reach = REACH * radius;
    this.side = BLOCK * this.reach;
  }

  /** Due after edits: forgets the walls near the changes, or all. */
  forget(changes: readonly Disc[] | undefined): void {
    const { side, blocks } = this;
    this.terrain.catchUp();
    if (!changes) for (const block of blocks.values()) block.isCurrent = false;
    for (const { x, y, z, radius } of changes ?? []) {
      const reach = this.reach + radius;
      if (4 * reach * reach > (blocks.size + 16) * side * side) return this.forget(undefined);
      for (let row = Math.floor((y - reach) / side); row * side <= y + reach; row++) {
        for (let column = Math.floor((x - reach) / side); column * side <= x + reach; column++) {
          const block = blocks.get(keyOf(column, row, z));
          if (block) block.isCurrent = false;
        }
      }
    }
  }

  /** The block that holds a spot. `last` is a guess. */
  blockAt(spot: Spot, last?: Block): Block {
    const column = Math.floor(spot.x / this.side);
    const row = Math.floor(spot.y / this.side);
    if (last?.isCurrent && last.column === column && last.row === row && last.z === spot.z)
      return last;
    return this.lookUp(column, row, spot.z);
  }

  /** The nearest spot at which a unit is clear of the walls, if there is one close by. */
  fit(spot: Spot, radius: number): Spot | undefined {
    const { walls } = this.blockAt(spot);
    let { x, y } = spot;
    for (let round = 0; round < 4; round++) {
      let isClear = true;
      for (let at = 0; at < walls.length; at += 4) {
        if (!faces(walls, at, x, y)) continue;
        const share = nearestShare(walls, at, x, y);
        const awayX = x - walls[at] - share * (walls[at + 2] - walls[at]);
        const awayY = y - walls[at + 1] - share * (walls[at + 3] - walls[at + 1]);
        const gap = lengthOf(awayX, awayY);
        if (gap >= radius * (1 - 10 * ROUNDING)) continue;
        isClear = false;
        const [wallX, wallY] = [walls[at + 2] - walls[at], walls[at + 3] - walls[at + 1]];
        x += gap > 0 ? awayX * (radius / gap - 1) : (-wallY * radius) / lengthOf(wallX, wallY);
        y += gap > 0 ? awayY * (radius / gap - 1) : (wallX * radius) / lengthOf(wallX, wallY);
      }
      if (isClear) return round === 0 ? spot : spotAt(x, y, spot.z);
    }
    return undefined;
  }

  /** Whether a unit stands on open ground, clear of the walls. */
  fits(spot: Spot, radius: number): boolean {
    return this.fit(spot, radius) === spot && this.terrain.isOpen(spot);
  }

  /** Whether a unit can walk straight from one spot to the other. */
  isClear(from: Spot, to: Spot, radius: number): boolean {
    if (from.z !== to.z) return false;
    const pieces = Math.ceil(distance(from, to) / (2 * (this.reach - radius)));
    const x = (to.x - from.x) / pieces;
    const y = (to.y - from.y) / pieces;
    for (let piece = 0; piece < pieces; piece++) {
      const startX = from.x + piece * x;
      const startY = from.y + piece * y;
      const { walls } = this.blockAt(spotAt(startX + x / 2, startY + y / 2, from.z));
      if (this.sweep.set(startX, startY, x, y, radius).hits(walls)) return false;
    }
    return true;
  }

  /** Whether the straight way to `to` has no ground that is dearer than both `from` and `via`. */
  isNoDearer(from: Spot, via: Spot, to: Spot): boolean {
    const { terrain } = this;
    if (terrain.isEven) return true;
    const most = Math.max(terrain.costAt(from), terrain.costAt(via));
    const stride = this.radius / distance(from, to);
    for (let share = stride; share < 1; share += stride) {
      const spot = spotAt(from.x + share * (to.x - from.x), from.y + share * (to.y - from.y), to.z);
      if (terrain.costAt(spot) > most) return false;
    }
    return true;
  }

  private lookUp(column: number, row: number, z: number): Block {
    const key = keyOf(column, row, z);
    const known = this.blocks.get(key);
    if (known?.isCurrent && known.column === column && known.row === row && known.z === z)
      return known;
    if (known) known.isCurrent = false;
    const { side, reach } = this;
    const [x, y] = [column * side, row * side];
    const walls = this.terrain.wallsIn(z, x - reach, y - reach, x + side + reach, y + side + reach);
    const block = { column, row, z, walls, isCurrent: true };
    this.blocks.set(key, block);
    return block;
  }
}

/** Blocks that share a key are far apart, and take turns. */
function keyOf(column: number, row: number, z: number): number {
  return (column & 0xfff) | ((row & 0xfff) << 12) | ((z & 0x3f) << 24);
}
