// Checks a crowd's promises after every step, by geometry that shares no code with the library.
import { type Crowd, type CrowdUnit, Grid, type Point } from 'wendway';
import type { Polygon, PolygonMap } from 'wendway/mesh';

export type Position = Point & { z?: number };

export const apart = (one: Position, other: Position) =>
  one.z === other.z ? Math.hypot(one.x - other.x, one.y - other.y) : Infinity;

function fromSegment({ x, y }: Point, a: Point, b: Point) {
  const [across, down] = [b.x - a.x, b.y - a.y];
  const along = ((x - a.x) * across + (y - a.y) * down) / (across * across + down * down);
  const share = Math.min(Math.max(along, 0), 1);
  return Math.hypot(a.x + share * across - x, a.y + share * down - y);
}

function contains(polygon: Polygon, { x, y }: Point) {
  let isInside = false;
  polygon.forEach((a, index) => {
    const b = polygon.at(index - 1)!;
    if (a.y > y !== b.y > y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y))
      isInside = !isInside;
  });
  return isInside;
}

function clearanceOnPolygons(map: PolygonMap, position: Point) {
  const { outlines, obstacles } = map;
  if (!contains(outlines[0], position) || obstacles.some((one) => contains(one, position)))
    return 0;
  let least = Infinity;
  for (const polygon of [...outlines, ...obstacles]) {
    for (const [index, corner] of polygon.entries())
      least = Math.min(least, fromSegment(position, corner, polygon.at(index - 1)!));
  }
  return least;
}

/** The position and the reach are in cells. */
function clearanceOnGrid(grid: Grid<any>, thin: Set<string>, position: Position, cells: number) {
  const { x, y, z } = position;
  const { origin, width, height } = grid;
  const isOpen = (column: number, row: number) =>
    column >= origin.x &&
    row >= origin.y &&
    column < origin.x + width &&
    row < origin.y + height &&
    grid.costAt(column, row, z) < Infinity;
  let least = Infinity;
  for (let row = Math.floor(y - cells); row <= y + cells; row++) {
    for (let column = Math.floor(x - cells); column <= x + cells; column++) {
      if (!isOpen(column, row)) {
        const across = Math.max(column - x, x - column - 1, 0);
        least = Math.min(least, Math.hypot(across, Math.max(row - y, y - row - 1, 0)));
        continue;
      }
      for (const [right, down] of [
        [1, 0],
        [0, 1],
      ]) {
        const next = { x: column + right, y: row + down };
        if (thin.size === 0 || !thin.has([column, row, z, next.x, next.y].join())) continue;
        least = Math.min(least, fromSegment({ x, y }, next, { x: column + 1, y: row + 1 }));
      }
    }
  }
  return least;
}

export class Referee {
  /** The most that two units have overlapped, as a share of the sum of their radii. */
  overlap = 0;
  seconds = 0;
  /** Units that a wall was built over, until they are out of it. */
  private readonly buried = new Set<CrowdUnit<any>>();
  private thinWalls = new Set<string>();
  private hasLinks = false;

  constructor(
    readonly crowd: Crowd<any>,
    readonly cellSize = 1,
  ) {
    this.noteEdit();
  }

  fits(position: Position, radius: number) {
    const { cellSize, crowd } = this;
    const { map } = crowd;
    const inCells = { ...position, x: position.x / cellSize, y: position.y / cellSize };
    const clearance =
      map instanceof Grid
        ? cellSize * clearanceOnGrid(map, this.thinWalls, inCells, radius / cellSize)
        : clearanceOnPolygons(map, position);
    return clearance >= radius * (1 - 1e-5);
  }

  hasRoom(position: Position, radius: number) {
    const isClear = (unit: CrowdUnit) => apart(unit.position, position) >= radius + unit.radius;
    return this.fits(position, 1.001 * radius) && this.crowd.units.every(isClear);
  }

  /** Due after an edit. */
  noteEdit() {
    const { map } = this.crowd;
    if (map instanceof Grid) {
      const walls = map.edges().filter(({ state }) => state === 'wall');
      this.thinWalls = new Set(
        walls.map(({ from, to }) => [from.x, from.y, from.z, to.x, to.y].join()),
      );
      this.hasLinks = map.links().length > 0;
    }
    for (const unit of this.crowd.units)
      if (!this.fits(unit.position, unit.radius)) this.buried.add(unit);
  }

  step(seconds = 1 / 30) {
    const { crowd, buried } = this;
    const { units } = crowd;
    const before = units.map(({ position, status }) => ({ position, status }));
    const moved = new Set(crowd.step(seconds));
    this.seconds += seconds;
    const discs = units.map((unit, index) => {
      const { position, radius, speed, velocity } = unit;
      const fail = (what: string) => this.fail(unit, what);
      const stride = apart(position, before[index].position);
      if (stride > 0 && !moved.has(unit)) fail('moved, but is not listed');
      if (Math.hypot(velocity.x, velocity.y) > speed * (1 + 1e-9)) fail('is too fast');
      if (stride > speed * seconds * (1 + 1e-6) && !this.hasLinks) fail('jumped');
      const holds = before[index].status === 'holding';
      if (stride > 0 && holds && !buried.has(unit)) fail('was pushed');
      if (stride > 0 && !buried.has(unit) && !this.fits(position, radius)) fail('is in a wall');
      if (buried.has(unit) && !holds && this.fits(position, radius)) buried.delete(unit);
      return { unit, position, radius };
    });
    discs.sort((one, other) => one.position.x - other.position.x);
    const largest = Math.max(...discs.map(({ radius }) => radius));
    for (const [index, { unit, position, radius }] of discs.entries()) {
      for (let at = index + 1; discs[at]?.position.x < position.x + radius + largest; at++) {
        const other = discs[at];
        const overlap = 1 - apart(position, other.position) / (radius + other.radius);
        if (overlap > 0.1) this.fail(unit, `overlaps unit ${other.unit.id} by ${overlap}`);
        this.overlap = Math.max(this.overlap, overlap);
      }
    }
  }

  /** Steps until the crowd is settled, and gives how long that took. Throws after `limit` seconds. */
  settle(limit: number, seconds = 1 / 30) {
    const start = this.seconds;
    while (!this.crowd.isSettled) {
      if (this.seconds - start > limit) {
        const busy = this.crowd.units.filter(({ status }) => /moving|yielding/.test(status));
        throw new Error(`Not settled after ${limit} s: ${busy.map(({ id }) => id).join()}`);
      }
      this.step(seconds);
    }
    for (const unit of this.crowd.units) {
      if (/moving|yielding/.test(unit.status)) this.fail(unit, 'is still on its way');
      if (unit.velocity.x !== 0 || unit.velocity.y !== 0) this.fail(unit, 'has a velocity');
      if (!this.fits(unit.position, unit.radius)) this.fail(unit, 'rests in a wall');
    }
    return this.seconds - start;
  }

  private fail({ id, position, status }: CrowdUnit, what: string): never {
    const place = `${JSON.stringify(position)}, ${status}, after ${this.seconds.toFixed(2)} s`;
    throw new Error(`Unit ${id} ${what}: ${place}`);
  }
}
