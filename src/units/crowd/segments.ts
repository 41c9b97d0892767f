// Geometry on lists of walls, each of which is `x1, y1, x2, y2`.

/** The share of its radius by which rounding may put a unit in a wall. */
export const ROUNDING = 1e-10;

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

/**
 * A disc that makes a straight move. It is used again, since numbers in a call may be allocated.
 */
export class Sweep {
  private x = 0;
  private y = 0;
  private moveX = 0;
  private moveY = 0;
  private radius = 0;

  set(x: number, y: number, moveX: number, moveY: number, radius: number): this {
    this.x = x;
    this.y = y;
    this.moveX = moveX;
    this.moveY = moveY;
    this.radius = radius;
    return this;
  }

  /** Whether any of the walls is in its way. */
  hits(walls: readonly number[]): boolean {
    const { x, y, moveX, moveY, radius } = this;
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
}

/** The square of the distance by which a move from the origin misses a point. */
function missSquared(x: number, y: number, moveX: number, moveY: number): number {
  const share = Math.min(Math.max((x * moveX + y * moveY) / (moveX * moveX + moveY * moveY), 0), 1);
  return (x - share * moveX) * (x - share * moveX) + (y - share * moveY) * (y - share * moveY);
}
