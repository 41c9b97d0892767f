/** Lines whose normals differ by less than this are parallel. */
const PARALLEL = 1e-12;

/**
 * Finds the move that is nearest to a wished one, of those that go no further than a gap in each
 * of some directions. No gap is negative, so standing still is always allowed.
 */
export class HalfPlanes {
  /** The wished move, until `solve` makes it the allowed one. */
  x = 0;
  y = 0;
  /** Three numbers for each limit: its direction, of length 1, and its gap. */
  private readonly limits: number[] = [0.5];
  private end = 0;

  clear(): void {
    this.end = 0;
  }

  add(normalX: number, normalY: number, gap: number): void {
    this.limits[this.end++] = normalX;
    this.limits[this.end++] = normalY;
    this.limits[this.end++] = Math.max(gap, 0);
  }

  /** Takes the limits one by one. If the best move so far breaks one, the next lies on its line. */
  solve(): void {
    const { limits, end, x: wishX, y: wishY } = this;
    for (let at = 0; at < end; at += 3) {
      const normalX = limits[at];
      const normalY = limits[at + 1];
      const gap = limits[at + 2];
      if (this.x * normalX + this.y * normalY <= gap) continue;
      let least = -Infinity;
      let most = Infinity;
      for (let other = 0; other < at; other += 3) {
        const slope = normalX * limits[other + 1] - normalY * limits[other];
        const room =
          limits[other + 2] - gap * (normalX * limits[other] + normalY * limits[other + 1]);
        if (slope > PARALLEL) most = Math.min(most, room / slope);
        else if (slope < -PARALLEL) least = Math.max(least, room / slope);
      }
      const along = Math.min(Math.max(normalX * wishY - normalY * wishX, least), most);
      this.x = gap * normalX - along * normalY;
      this.y = gap * normalY + along * normalX;
    }
    // Between lines that are nearly parallel, rounding can do harm. A shorter move mends that.
    const slack = PARALLEL * (Math.abs(wishX) + Math.abs(wishY));
    for (let at = 0; at < end; at += 3) {
      const reach = this.x * limits[at] + this.y * limits[at + 1];
      if (reach <= limits[at + 2] + slack) continue;
      this.x *= limits[at + 2] / reach;
      this.y *= limits[at + 2] / reach;
    }
  }
}
