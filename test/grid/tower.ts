// Seeded random worlds of floors with an origin, and a plain search over them that shares no code
// with the library. Each floor is a flat `Model`.

import { expect } from 'vitest';
import { Grid, Pathfinder, ShapedGrid, WALL } from 'wendway';
import { isClose, key, Model } from './model.js';
import type { Random } from './worlds.js';

export const name = ({ x, y, z }: any) => `${x},${y},${z}`;

const SHIFTS = ['odd-rows', 'even-rows', 'odd-columns', 'even-columns'];

export class Tower {
  readonly floors: Model[];
  readonly origin;
  readonly grid;
  readonly finder;
  readonly options;
  readonly links: any[] = [];
  private readonly ground;

  constructor(
    readonly random: Random,
    {
      isLarge = false,
      isSquare = false,
      costs = { '.': 1, m: 3, '#': WALL } as any,
      rules = {},
    } = {},
  ) {
    const kind = isSquare ? 'square' : random.pick(['square', 'square', 'hex', 'staggered']);
    const layout = kind === 'square' ? kind : `${kind}-${random.pick(SHIFTS)}`;
    const wrap = random.chance(0.25) ? random.pick(['x', 'y', 'both']) : 'none';
    const side = () =>
      (isLarge ? 20 : 0) + (wrap === 'none' ? 1 + random.below(9) : 6 + 2 * random.below(2));
    const [width, height] = [side(), side()];
    const isBig = kind === 'square' && random.chance(0.25);
    this.options = {
      neighbors: kind === 'hex' ? undefined : random.pick([4, 8, 8]),
      corners: kind === 'hex' ? undefined : random.pick(['avoid', 'avoid', 'cut', 'squeeze']),
      size: isBig ? { width: 1 + random.below(2), height: 1 + random.below(3) } : undefined,
      margin: random.chance(0.15) ? { distance: 2.5, cost: 4 } : undefined,
      algorithm: random.pick(['auto', 'auto', 'auto', 'astar']),
      ...rules,
    };
    const origin = (this.origin = {
      x: random.pick([0, -3, -2, 2 ** 40 + 1]),
      y: random.pick([0, -5, 4]),
    });
    // The models count from 0, so for them an odd origin swaps the odd and the even lines.
    const isSwapped = (layout.endsWith('rows') ? origin.y : origin.x) % 2 !== 0;
    const swapped = layout.replace(/odd|even/, (word) => (word === 'odd' ? 'even' : 'odd'));
    const shape = { layout: isSwapped ? swapped : layout, wrap };
    this.ground = random.chance(0.5) ? ['.'] : ['.', '.', '.', ...Object.keys(costs)];
    const wallShare = random.pick([0, 0.05, 0.2, 0.35]);
    const tile = () =>
      random.chance(wallShare) ? '#' : random.pick(isLarge ? ['.'] : this.ground);
    this.floors = random.some(isLarge ? 3 : 1 + random.below(3), () => {
      const rows = random.some(height, () => random.some(width, tile));
      return new Model(rows, costs, shape, this.options);
    });
    const grids = this.floors.map(({ rows }) => Grid.fromRows(rows, costs));
    this.grid = random.chance(0.5)
      ? new ShapedGrid(Grid.stack(grids), { layout, wrap, origin } as any)
      : Grid.stack(grids.map((grid) => new ShapedGrid(grid, { layout, wrap, origin } as any)));
    this.finder = new Pathfinder(this.grid, this.options);
    random.some(random.below(3 * this.floors.length), () => this.addLink());
  }

  /** A point as its floor's model knows it, and the reverse. */
  local({ x, y }: any) {
    return { x: x - this.origin.x, y: y - this.origin.y };
  }

  world({ x, y }: any, z) {
    return { x: x + this.origin.x, y: y + this.origin.y, z };
  }

  points() {
    return this.floors.flatMap((floor, z) => floor.points().map((point) => this.world(point, z)));
  }

  point() {
    const { random, grid } = this;
    const local = { x: random.below(grid.width), y: random.below(grid.height) };
    return this.world(local, random.below(grid.floorCount));
  }

  openPoint() {
    const tries = this.random.some(6, () => this.point());
    return tries.find((point) => this.fits(point)) ?? tries[0];
  }

  fits(point, avoid: any[] = []) {
    return this.floors[point.z].costAt(this.local(point), this.testFor(avoid, point.z)) < WALL;
  }

  addLink() {
    const [from, to] = [this.openPoint(), this.openPoint()];
    const isTaken = this.links.some((link) => [name(from), name(to)].includes(name(link.from)));
    if (name(from) === name(to) || isTaken) return;
    const [cost, oneWay] = [this.random.pick([0, 1, 5]), this.random.chance(0.2)];
    this.grid.link(from, to, cost, { oneWay });
    this.links.push({ from, to, cost }, ...(oneWay ? [] : [{ from: to, to: from, cost }]));
  }

  edit(hasEdges = this.random.chance(0.3)) {
    const { random } = this;
    const point = this.point();
    const [floor, local] = [this.floors[point.z], this.local(point)];
    if (!hasEdges) {
      const tile = random.pick(['#', random.pick(this.ground)]);
      this.grid.set(point.x, point.y, tile, point.z);
      floor.rows[local.y][local.x] = tile;
      return;
    }
    const other = floor.wrap(random.pick(floor.sides(local)));
    if (!other) return;
    const state = random.pick(['wall', 'one-way']);
    this.grid.setEdge(point, this.world(other, point.z), state);
    floor.barred[state === 'wall' ? 'add' : 'delete'](`${key(local)}>${key(other)}`);
    floor.barred.add(`${key(other)}>${key(local)}`);
  }

  /** The cells under a unit. */
  under(point) {
    const floor = this.floors[point.z];
    const cells = floor.under(this.local(point)).flatMap((cell) => floor.wrap(cell) ?? []);
    return cells.map((cell) => this.world(cell, point.z));
  }

  moves(from, avoid: any[] = []) {
    const steps = this.floors[from.z].moves(this.local(from), this.testFor(avoid, from.z));
    return [
      ...steps.map(({ to, cost }) => ({ to: this.world(to, from.z), cost })),
      ...this.links.filter((link) => name(link.from) === name(from) && this.fits(link.to, avoid)),
    ];
  }

  /** The least cost of each position, by name, by relaxing steps until none helps. */
  costsFrom(start, avoid: any[] = []) {
    const least = new Map<string, number>();
    if (!this.fits(start, avoid)) return least;
    const moves = new Map();
    least.set(name(start), 0);
    const queue = [start];
    for (const from of queue) {
      if (!moves.has(name(from))) moves.set(name(from), this.moves(from, avoid));
      for (const { to, cost } of moves.get(name(from))) {
        const total = least.get(name(from))! + cost;
        if (total + 1e-9 >= (least.get(name(to)) ?? Infinity)) continue;
        least.set(name(to), total);
        queue.push(to);
      }
    }
    return least;
  }

  /** What a path costs. `Infinity` if a step is not legal. */
  walk(path, avoid: any[] = []) {
    const costOf = (to, index) => {
      const moves = this.moves(path[index], avoid).filter((move) => name(move.to) === name(to));
      return Math.min(...moves.map(({ cost }) => cost));
    };
    return path.slice(1).reduce((sum, to, index) => sum + costOf(to, index), 0);
  }

  /** Tells whether a unit has a cell at most `steps` from `goal`, which may be off the map. */
  nearTest(goal, steps) {
    const near = this.floors[goal.z].near(this.local(goal), steps);
    const names = new Set(near.map((cell) => name(this.world(cell, goal.z))));
    return (point) => this.under(point).some((cell) => names.has(name(cell)));
  }

  /** Whether a cell of a unit that is not on `goal` could step into it, if that were open. */
  touches(point, goal, avoid: any[] = []) {
    const [floor, target] = [this.floors[goal.z], this.local(goal)];
    const cells = this.under(point);
    if (point.z !== goal.z || cells.some((cell) => name(cell) === name(goal))) return false;
    if (floor.distance(this.local(point), target) > 5 || !floor.wrap(target)) return false;
    const rows = floor.rows.with(target.y, floor.rows[target.y].with(target.x, '.'));
    const opened = new Model(rows, floor.costs, floor.shape, { ...this.options, size: undefined });
    opened.barred = floor.barred;
    const others = cells.length > 1 ? [] : avoid.filter((cell) => name(cell) !== name(goal));
    return cells.some((cell) =>
      opened
        .moves(this.local(cell), this.testFor(others, goal.z))
        .some(({ to }) => key(to) === key(target)),
    );
  }

  /** Holds a result of `findPath` to the plain search. */
  judge(from, goals, options, result, costs = this.costsFrom(from, options.avoid)) {
    const { within, beyond, touch, closest, goalCosts, avoid, maxCost = Infinity } = options;
    const ownCosts = goals.map((_, index) => goalCosts?.[index] ?? 0);
    const inReach = this.points().filter((point) => costs.has(name(point)));
    const arrives = goals.map((goal) => {
      if (touch) return (point) => this.touches(point, goal, avoid);
      if (within !== undefined || closest) return this.nearTest(goal, within ?? 0);
      return (point) => name(point) === name(goal);
    });
    const threats = beyond === undefined ? [] : goals.map((goal) => this.nearTest(goal, beyond));
    const endCost = (point) => {
      if (beyond !== undefined) return threats.some((isNear) => isNear(point)) ? Infinity : 0;
      return Math.min(...ownCosts.filter((_, index) => arrives[index](point)));
    };
    const best = Math.min(...inReach.map((point) => costs.get(name(point))! + endCost(point)));
    const end = result.path.at(-1);
    if (best < Infinity && best <= maxCost + 1e-9) {
      expect(result.status).toBe('found');
      expect(result.cost).toBeCloseTo(best, 8);
      expect(this.walk(result.path, avoid) + endCost(end)).toBeCloseTo(best, 8);
      expect(result.path[0]).toEqual(from);
      if (beyond !== undefined || !('expanded' in result)) return;
      expect(arrives[result.goalIndex](end)).toBe(true);
      expect(ownCosts[result.goalIndex]).toBe(endCost(end));
      return;
    }
    const live = goals.filter((_, index) => ownCosts[index] < Infinity);
    if (!closest || inReach.length === 0 || live.length === 0)
      return expect(result.status).toBe('no-path');
    const affordable = inReach.filter((point) => costs.get(name(point))! <= maxCost + 1e-9);
    const nearest = this.nearestTo(live, affordable);
    expect(result.status).toBe('partial');
    expect(nearest.map(name)).toContain(name(end));
    expect(isClose(this.walk(result.path, avoid), result.cost)).toBe(true);
    expect(result.cost).toBeCloseTo(Math.min(...nearest.map((at) => costs.get(name(at))!)), 8);
  }

  /** Those of `points` at which a unit is nearest to a goal, by floors first. */
  nearestTo(goals, points) {
    const gapBetween = (goal, cell) =>
      1e4 * Math.abs(goal.z - cell.z) + this.floors[0].distance(this.local(goal), this.local(cell));
    const gaps = points.map((point) =>
      Math.min(...goals.flatMap((goal) => this.under(point).map((cell) => gapBetween(goal, cell)))),
    );
    const least = Math.min(...gaps);
    return points.filter((_, index) => gaps[index] <= least + 1e-9);
  }

  /** Some cells to avoid, none of them under a unit at `from`. */
  anyAvoid(from?) {
    if (this.random.chance(0.7)) return undefined;
    const exempt = from ? this.under(from).map(name) : [];
    return this.random.some(5, () => this.point()).filter((cell) => !exempt.includes(name(cell)));
  }

  private testFor(avoid, z) {
    const keys = avoid.filter((cell) => cell.z === z).map((cell) => key(this.local(cell)));
    return (cell) => keys.length > 0 && keys.includes(key(cell));
  }
}
