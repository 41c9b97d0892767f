import { type Disc, distance, lengthOf, type Spot, spotAt, type Terrain } from './terrain.js';

/** The share of its radius by which rounding may put a unit in a wall. */
export const ROUNDING = 1e-10;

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
      if (anyStops(walls, startX, startY, x, y, radius)) return false;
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

/** Whether a point is in front of the wall that starts at `walls[at]`. */
export function faces(walls: readonly number[], at: number, x: number, y: number): boolean {
  const wallX = walls[at + 2] - walls[at];
  const wallY = walls[at + 3] - walls[at + 1];
  return wallX * (y - walls[at + 1]) >= wallY * (x - walls[at]);
}

/** How far along a wall, from 0 to 1, it is nearest to a point. */
export function nearestShare(walls: readonly number[], at: number, x: number, y: number): number {
  const wallX = walls[at + 2] - walls[at];
  const wallY = walls[at + 3] - walls[at + 1];
  const along = wallX * (x - walls[at]) + wallY * (y - walls[at + 1]);
  return Math.min(Math.max(along / (wallX * wallX + wallY * wallY), 0), 1);
}

/** Whether any wall is in the way of a disc that starts at `x`, `y` and makes a move. */
export function anyStops(
  walls: readonly number[],
  x: number,
  y: number,
  moveX: number,
  moveY: number,
  radius: number,
): boolean {
  const left = Math.min(moveX, 0) - radius;
  const right = Math.max(moveX, 0) + radius;
  const top = Math.min(moveY, 0) - radius;
  const bottom = Math.max(moveY, 0) + radius;
  const least = radius * radius * (1 - ROUNDING);
  for (let at = 0; at < walls.length; at += 4) {
    const startX = walls[at] - x;
    const endX = walls[at + 2] - x;
    if ((startX < left && endX < left) || (startX > right && endX > right)) continue;
    const startY = walls[at + 1] - y;
    const endY = walls[at + 3] - y;
    if ((startY < top && endY < top) || (startY > bottom && endY > bottom)) continue;
    const wallX = endX - startX;
    const wallY = endY - startY;
    const before = wallY * startX - wallX * startY;
    if (before < 0) continue;
    const after = before + wallX * moveY - wallY * moveX;
    const startSide = moveX * startY - moveY * startX;
    const endSide = moveX * endY - moveY * endX;
    if (after < 0 && startSide * endSide <= 0) return true;
    const wallSquared = wallX * wallX + wallY * wallY;
    const along = wallX * (moveX - startX) + wallY * (moveY - startY);
    if (along > 0 && along < wallSquared && after * after < least * wallSquared) return true;
    if (missSquared(startX, startY, moveX, moveY) < least) return true;
    if (missSquared(endX, endY, moveX, moveY) < least) return true;
  }
  return false;
}

/** The square of the distance by which a move from the origin misses a point. */
function missSquared(x: number, y: number, moveX: number, moveY: number): number {
  const share = Math.min(Math.max((x * moveX + y * moveY) / (moveX * moveX + moveY * moveY), 0), 1);
  return (x - share * moveX) * (x - share * moveX) + (y - share * moveY) * (y - share * moveY);
}
