import { Crowd, Pathfinder, type Point } from 'wendway';
import { NavMesh, PolygonMap } from 'wendway/mesh';
import { Random } from '../harness/random.js';
import { type Kind, RADIUS, SPEED, walled } from './scenes.js';

/** Each obstacle stands somewhere on a lot this many cells across, so that none touch. */
const LOT = 8;
const LARGEST = 5;

/** Rectangles on a square map, and units that each have a goal of their own. */
export class Scatter {
  readonly side: number;
  /** The corners of each, counter-clockwise where y points up. */
  readonly obstacles: Point[][] = [];
  readonly trips: { from: Point; to: Point }[];
  private readonly walls = new Set<number>();

  /** `count` units among as many obstacles. A goal is at most `reach` cells off along each axis. */
  constructor(count: number, seed: number, reach = 256) {
    const random = new Random(seed);
    const lots = Math.ceil(Math.sqrt(count));
    const side = (this.side = lots * LOT);
    for (let lot = 0; lot < count; lot++) {
      const [width, height] = [1 + random.below(LARGEST), 1 + random.below(LARGEST)];
      const left = (lot % lots) * LOT + 1 + random.below(LOT - 1 - width);
      const top = Math.floor(lot / lots) * LOT + 1 + random.below(LOT - 1 - height);
      this.obstacles.push(rectangle(left, top, left + width, top + height));
      for (let cell = 0; cell < width * height; cell++)
        this.walls.add((top + Math.floor(cell / width)) * side + left + (cell % width));
    }
    const [starts, goals] = [new Set(this.walls), new Set(this.walls)];
    const along = (middle: number): number => {
      const least = Math.max(Math.floor(middle) - reach, 0);
      return least + random.below(Math.min(middle + reach, side) - least);
    };
    const take = (taken: Set<number>, near: Point): Point => {
      const [x, y] = [along(near.x), along(near.y)];
      if (taken.has(y * side + x)) return take(taken, near);
      taken.add(y * side + x);
      return { x: x + 0.5, y: y + 0.5 };
    };
    this.trips = Array.from({ length: count }, () => {
      const from = take(starts, { x: random.below(side), y: random.below(side) });
      return { from, to: take(goals, from) };
    });
  }

  isWall(x: number, y: number): boolean {
    return this.walls.has(y * this.side + x);
  }

  /** A new pathfinder or mesh, on a new map. */
  finder(kind: Kind): Pathfinder | NavMesh {
    const { side, obstacles } = this;
    return kind === 'grid'
      ? new Pathfinder(walled(side, side, (x, y) => this.isWall(x, y)))
      : new NavMesh(new PolygonMap(rectangle(0, 0, side, side), obstacles), { radius: RADIUS });
  }

  /** A crowd with a unit at the start of each trip. */
  crowd(finder: Pathfinder | NavMesh): Crowd {
    const crowd = new Crowd(finder instanceof NavMesh ? finder.map : finder.grid);
    for (const { from } of this.trips) crowd.add(finder, from, { radius: RADIUS, speed: SPEED });
    return crowd;
  }
}

/** The corners of a rectangle. */
export function rectangle(left: number, top: number, right: number, bottom: number): Point[] {
  return [
    { x: left, y: top },
    { x: right, y: top },
    { x: right, y: bottom },
    { x: left, y: bottom },
  ];
}
