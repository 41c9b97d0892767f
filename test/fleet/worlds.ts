import {
  Fleet,
  type FleetUnit,
  Grid,
  neighborsOf,
  Pathfinder,
  type PathfinderOptions,
  type Point,
  ShapedGrid,
} from 'wendway';
import { Random } from '../../bench/harness/random.js';
import { faultIn } from './checker.js';

export { Random };

export function drawn(width: number, height: number, tileAt: (x: number, y: number) => string) {
  const row = (y: number) => Array.from({ length: width }, (_, x) => tileAt(x, y)).join('');
  return Grid.fromText(Array.from({ length: height }, (_, y) => row(y)).join('\n'));
}

/** A fleet on a map whose rows are divided by `/`. */
export const fleetOn = (map: string) => new Watched(Grid.fromText(map.replaceAll('/', '\n')));

export const walled = (width: number, height: number, isWall: (x: number, y: number) => boolean) =>
  new Watched(drawn(width, height, (x, y) => (isWall(x, y) ? '#' : '.')));

export const withStatus = (units: FleetUnit[], status: string) =>
  units.filter((unit) => unit.status === status);

export const gap = ({ position }: FleetUnit, { x, y }: Point) =>
  Math.hypot(position.x - x, position.y - y);

export function pointsOf({ width, height }: Grid) {
  return Array.from({ length: width * height }, (_, cell) => ({
    x: cell % width,
    y: Math.floor(cell / width),
  }));
}

export const openPoints = (grid: Grid) =>
  pointsOf(grid).filter(({ x, y }) => grid.get(x, y) !== '#');

/** A grid of any layout, with or without terrain, edges and links. Half of them are plain. */
export function anyGrid(random: Random, width: number, height: number) {
  const tiles = random.pick(['.', '......#', '...#', '.....239#']);
  const plain = drawn(width, height, () => random.pick(tiles));
  if (random.below(2) === 0) return plain;
  const wrap = Math.min(width, height) > 3 ? 'both' : 'none';
  const shapes = [
    {},
    { wrap },
    { layout: 'hex-odd-rows' },
    { layout: 'staggered-even-columns' },
  ] as const;
  const grid = new ShapedGrid(plain, random.pick(shapes));
  const points = pointsOf(grid);
  for (let count = random.below(4); count > 0; count--) {
    const from = random.pick(points);
    const sides = neighborsOf(
      new Pathfinder(grid, grid.layout.startsWith('hex') ? {} : { neighbors: 4 }),
      from,
    );
    if (sides.length > 0)
      grid.setEdge(from, random.pick(sides), random.pick(['wall', 'one-way'] as const));
  }
  for (let count = random.pick([0, 0, 1, 2]); count > 0; count--) {
    const [from, to] = random.shuffled(points);
    grid.link(from, to, random.pick([0, 1, 7]), { oneWay: random.below(2) === 0 });
  }
  return grid;
}

export function anyRules(random: Random, { layout }: Grid): PathfinderOptions {
  if (layout.startsWith('hex')) return {};
  return {
    neighbors: random.pick([4, 8] as const),
    corners: random.pick(['avoid', 'cut', 'squeeze'] as const),
  };
}

export function anyTasks(random: Random, grid: Grid, count: number) {
  const goals = random.shuffled(openPoints(grid));
  return random
    .shuffled(goals)
    .slice(0, count)
    .map((from, unit) => ({ from, to: goals[unit] }));
}

/** A fleet whose every tick is judged. */
export class Watched extends Fleet {
  readonly sizes = new Map<Pathfinder, { width: number; height: number }>();

  finder(width = 1, height = width, rules: PathfinderOptions = {}) {
    const finder = new Pathfinder(this.grid, { ...rules, size: { width, height } });
    this.sizes.set(finder, { width, height });
    return finder;
  }

  /** Adds a unit if it fits. */
  tryAdd(finder: Pathfinder, point: Point, options = {}) {
    try {
      return [this.add(finder, point, options)];
    } catch (error) {
      if (!String(error).includes('cannot be added')) throw error;
      return [];
    }
  }

  /** Adds a square of units. */
  block({ x, y }: Point, side: number, options = {}) {
    const finder = this.finder();
    return Array.from({ length: side * side }, (_, index) =>
      this.add(finder, { x: x + (index % side), y: y + Math.floor(index / side) }, options),
    );
  }

  /** Steps until something is so, and returns the ticks. `each` comes before each of them. */
  until(isDone: () => boolean, each = (_tick: number) => {}) {
    let ticks = 0;
    for (; !isDone(); ticks++) {
      if (ticks === 3000) throw new Error('It is still not so');
      each(ticks);
      this.step();
    }
    return ticks;
  }

  /** Adds units at random between two columns, with these pathfinders by turns. */
  scatter(random: Random, finders: Pathfinder[], count: number, left: number, right: number) {
    const units: FleetUnit[] = [];
    for (const point of random.shuffled(
      pointsOf(this.grid).filter(({ x }) => x >= left && x <= right),
    )) {
      if (units.length < count)
        units.push(...this.tryAdd(finders[units.length % finders.length], point));
    }
    if (units.length < count) throw new Error(`Only ${units.length} units fit`);
    return units;
  }

  override step() {
    const { units } = this;
    const before = units.map(({ position }) => position);
    const moved = super.step();
    const fault = faultIn(
      units.map(({ finder, position }, index) => ({
        finder,
        size: this.sizes.get(finder),
        from: before[index],
        to: position,
      })),
    );
    if (fault) throw new Error(fault);
    return moved;
  }

  /** Steps until the fleet says that it is settled, holds it to that, and returns the ticks. */
  settle(most = 3000) {
    let ticks = 0;
    for (; !this.isSettled; ticks++) {
      if (ticks === most) throw new Error(`The fleet still moves after ${most} ticks`);
      this.step();
    }
    for (let more = 0; more < 20; more++)
      if (this.step().length > 0) throw new Error('A settled fleet moved');
    return ticks;
  }
}
