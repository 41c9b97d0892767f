// Each strategy has maps that call for it. On those it must be taken, and be right, with floors,
// `goalCosts` and `touch` too.

import { expect, test, vi } from 'vitest';
import { Grid, Pathfinder, WALL } from 'wendway';
import { ShortestPathTree } from '../../src/grid/search/shortest-path-tree.js';
import { BestFirstSearch } from '../../src/search/best-first.js';
import { roomsOf } from '../index/winding.js';
import { add, anyRules, FlatMap, takeLeast } from './flat.js';
import { observedPath } from './strategies.js';
import { forSeeds, type Random } from './worlds.js';

/** The grid has a tile beside which a double loses all other steps. The plain search has a milder one. */
const DEAR = 1e20;
const MILDLY_DEAR = 1e6;

/** The heading at a start and after a stair. Those of steps are differences between cells. */
const NO_HEADING = 0;

/** One floor or several with stairs, as a grid and for a plain search that shares no code with it. */
class Building {
  readonly floors: FlatMap[];
  readonly finder;
  private readonly stairs = new Map<number, number>();
  private readonly area: number;

  constructor(
    readonly random: Random,
    floorCount: number,
    { side = 48, fill, rules = {} }: any,
  ) {
    const options = { ...anyRules(random), ...rules };
    this.area = side * side;
    this.floors = random.some(floorCount, () => fill(new FlatMap(side, side, options), random));
    const grids = this.floors.map(({ values }) => {
      const costs = values.map((cost) => (cost === MILDLY_DEAR ? DEAR : cost));
      return Grid.fromCosts(side, side, costs);
    });
    const grid: any = grids.length > 1 ? Grid.stack(grids) : grids[0];
    for (let flight = 0; flight < 2 * (grids.length - 1); flight++) {
      const ends = [flight >> 1, (flight >> 1) + 1].map((z) => this.openPoint(z));
      const [foot, head] = ends.map((end) => this.cellOf(end));
      if (this.stairs.has(foot) || this.stairs.has(head)) continue;
      this.stairs.set(foot, head).set(head, foot);
      grid.link(...ends, 3);
    }
    this.finder = new Pathfinder(grid, options);
  }

  cellOf({ x, y, z = 0 }) {
    return z * this.area + this.floors[0].cellOf({ x, y });
  }

  placed({ x, y }, z) {
    return this.floors.length > 1 ? { x, y, z } : { x, y };
  }

  openPoint(z = this.random.below(this.floors.length)) {
    return this.placed(this.floors[z].openPoint(this.random), z);
  }

  /** Runs `act` while the plain search takes these points for walls. */
  avoiding(points, act) {
    const before = this.floors.map(({ values }) => values.slice());
    for (const { x, y, z = 0 } of points) this.floors[z].values[this.cellOf({ x, y })] = WALL;
    act();
    this.floors.forEach((floor, z) => (floor.values = before[z]));
  }

  /** The cells at which a path to `goal` may end. */
  endsAt(goal, touch) {
    if (!touch) return [this.cellOf(goal)];
    const floor = this.floors[goal.z ?? 0];
    const [cell, cost] = [floor.cellOf(goal), floor.at(goal.x, goal.y)];
    const ends: number[] = [];
    floor.values[cell] = 1;
    floor.forMoves(cell, (next) => ends.push(this.cellOf(goal) + next - cell));
    floor.values[cell] = cost;
    return ends;
  }

  /** The least cost of each cell. */
  costsFrom(start, turnCost = 0) {
    const costs = new Float64Array(this.area * this.floors.length).fill(Infinity);
    const heap = [{ cell: this.cellOf(start), heading: NO_HEADING, cost: 0 }];
    const done = new Set<number>();
    while (heap.length > 0) {
      const { cell, heading, cost } = takeLeast(heap);
      const state = cell * 1000 + heading;
      if (cost > costs[cell] + turnCost || done.has(state)) continue;
      done.add(state);
      costs[cell] = Math.min(costs[cell], cost);
      this.forMoves(cell, heading, turnCost, (next, step, onward) => {
        if (cost + step < costs[next] + turnCost)
          add(heap, { cell: next, heading: onward, cost: cost + step });
      });
    }
    return costs;
  }

  /** What a path costs; Infinity if a step is not legal. */
  walk(path, turnCost = 0) {
    let [sum, heading] = [0, NO_HEADING];
    for (let index = 1; index < path.length; index++) {
      let cost = Infinity;
      this.forMoves(this.cellOf(path[index - 1]), heading, turnCost, (next, step, onward) => {
        if (next === this.cellOf(path[index])) [cost, heading] = [step, onward];
      });
      sum += cost;
    }
    return sum;
  }

  isOpen(cell) {
    return this.floors[Math.floor(cell / this.area)].values[cell % this.area] < WALL;
  }

  private forMoves(cell, heading, turnCost, visit) {
    const onFloor = cell % this.area;
    this.floors[Math.floor(cell / this.area)].forMoves(onFloor, (next, step) => {
      const onward = next - onFloor;
      const turn = heading === NO_HEADING || heading === onward ? 0 : turnCost;
      visit(cell + onward, step + turn, turnCost && onward);
    });
    const end = this.stairs.get(cell);
    if (end !== undefined && this.isOpen(end)) visit(end, 3, NO_HEADING);
  }
}

/** Runs `check` on buildings of one, two and three floors in turn. */
function forBuildings(runs: number, scene, check: (building: Building, random: Random) => void) {
  let run = 0;
  forSeeds(runs, (random) => check(new Building(random, 1 + (run++ % 3), scene), random));
}

const discs = (map, random) => map.discs(random, 8, 5, WALL);
const rooms = (map, random) => niches(roomsOf(map, random), random);
const noise = (map, random) => map.scatter(random, 0.2);
const swamps = (map, random) => map.scatter(random, 0.7, [4, 4, 4, 4, 4, 4, 4, 2, WALL]);

/** A moat of very dear tiles down the middle. */
function moated(map, random) {
  discs(map, random);
  for (let y = 0; y < map.height; y++) map.values[y * map.width + map.width / 2] = MILDLY_DEAR;
  return map;
}

/** Dead ends along the top. Only one cell touches each, so that a path has one place to end. */
function niches(map, random) {
  map.niches = random.some(6, (_, index) => ({ x: 3 + 8 * index, y: 1 }));
  for (const { x, y } of map.niches)
    for (const across of [-1, 0, 1])
      for (const down of across === 0 ? [-1] : [-1, 0, 1])
        map.values[map.cellOf({ x: x + across, y: y + down })] = WALL;
  return map;
}

/** Goals, the options that go with them, and for each cell what it costs to end there. */
function anyGoals(building: Building) {
  const { random, floors } = building;
  const anyGoal = (z = random.below(floors.length)) => {
    const niche = random.chance(0.5) && random.pick((floors[z] as any).niches ?? []);
    return niche ? building.placed(niche, z) : building.openPoint(z);
  };
  const goals = random.some(random.pick([1, 1, 3]), () => anyGoal());
  const touch = random.chance(0.3);
  const goalCosts = random.chance(0.3) ? goals.map(() => random.pick([-2.5, 2, 2, 20])) : undefined;
  const endCosts = new Map<number, number>();
  goals.forEach((goal, index) => {
    for (const end of building.endsAt(goal, touch))
      endCosts.set(end, Math.min(endCosts.get(end) ?? Infinity, goalCosts?.[index] ?? 0));
  });
  const features = Object.entries({ floors: floors.length > 1, goalCosts, touch });
  return {
    goals,
    options: { touch, goalCosts },
    endCosts,
    features: features.flatMap(([name, isOn]) => (isOn ? name : [])),
    leastOf: (costs) => Math.min(...[...endCosts].map(([end, cost]) => costs[end] + cost)),
  };
}

/** Whether a cost from the library is that from the plain search, as far as a double can tell. */
function isSameCost(cost, plain) {
  if (plain < MILDLY_DEAR / 2) return Math.abs(cost - plain) < 1e-9;
  return cost === plain || Math.abs(cost / DEAR / (plain / MILDLY_DEAR) - 1) < 0.01;
}

const USUAL_STEPS = { neighbors: 8, corners: 'avoid', stepCosts: undefined };

test.each([
  ['direct', 'on open ground', { fill: niches }],
  ['jumps', 'among buildings', { fill: discs }],
  ['lazy', 'obstacles', { fill: discs, avoids: true }],
  ['cells', 'on a tiny map', { fill: discs, side: 18 }],
  ['cells', 'on a speckled map', { fill: noise, rules: USUAL_STEPS }],
  ['cells', 'on uneven ground', { fill: swamps }],
  ['turns', 'with a turn cost', { fill: discs, side: 34, turnCost: 1.5 }],
  ['textbook', 'by name', { fill: discs, rules: { algorithm: 'astar' } }],
  ['textbook', 'past very dear tiles', { fill: moated }],
  ['hierarchy', 'in rooms', { fill: rooms, isPrepared: true }],
  ['landmarks', 'on uneven ground', { fill: swamps, isPrepared: true }],
])('%s %s: taken and right, with floors, goalCosts and touch', (strategy, _where, scene: any) => {
  const counts = { all: 0, floors: 0, goalCosts: 0, touch: 0 };
  forBuildings(12, scene, (building, random) => {
    const { finder } = building;
    const { turnCost } = scene;
    if (scene.isPrepared) finder.prepare();
    const from = building.openPoint();
    // A fence two rows from the start is in the way of many paths.
    const y = from.y < 2 ? from.y + 2 : from.y - 2;
    const fence = random.some(7, (_, index) => ({ ...from, x: Math.abs(from.x - index + 3), y }));
    const avoid = scene.avoids && fence.filter(({ x }) => x < finder.grid.width);
    building.avoiding(avoid ?? [], () => {
      const costs = building.costsFrom(from, turnCost);
      for (let trip = 0; trip < 30; trip++) {
        const { goals, options, endCosts, features, leastOf } = anyGoals(building);
        const asked = { ...options, avoid, turnCost };
        const { result, strategies } = observedPath(finder, from, goals, asked);
        const least = leastOf(costs);
        expect(isSameCost(result.cost, least), `${result.cost} for ${least}`).toBe(true);
        if (least === Infinity) continue;
        const { path } = result;
        const walked = building.walk(path, turnCost) + endCosts.get(building.cellOf(path.at(-1)))!;
        expect([path[0], result.optimal]).toEqual([from, true]);
        expect(walked).toBeCloseTo(least, 6);
        if (strategies.includes(strategy)) for (const name of ['all', ...features]) counts[name]++;
      }
    });
  });
  expect(Math.min(...Object.values(counts)), JSON.stringify(counts)).toBeGreaterThanOrEqual(3);
});

test.each([
  ['dense', { fill: swamps }, Infinity],
  ['sparse', { fill: discs, side: 64, rules: { stepCosts: undefined } }, 3],
  ['dense by textbook', { fill: moated }, Infinity],
])('fields, %s: taken and right, with floors, goalCosts and touch', (kind, scene, maxCost) => {
  const byTextbook = vi.spyOn(BestFirstSearch.prototype, 'startAt');
  const parentOf = vi.spyOn(ShortestPathTree.prototype, 'parentOf');
  const counts = { all: 0, floors: 0, goalCosts: 0, touch: 0 };
  forBuildings(9, scene, (building, random) => {
    for (let round = 0; round < 4; round++) {
      const { goals, options, endCosts, features, leastOf } = anyGoals(building);
      byTextbook.mockClear();
      const field = building.finder.flowField(goals, { ...options, maxCost });
      const from = building.openPoint(goals[0].z ?? 0);
      field.next(from);
      const isSparse = (parentOf.mock.contexts.at(-1) as ShortestPathTree).positions !== undefined;
      const fallback = byTextbook.mock.calls.length > 0 ? ' by textbook' : '';
      if (`${isSparse ? 'sparse' : 'dense'}${fallback}` === kind)
        for (const name of ['all', ...features]) counts[name]++;

      // A limit leaves only the cells near a goal in the field.
      const { x, y } = goals[0];
      const near = { ...goals[0], x: Math.abs(x - random.below(4)), y: Math.abs(y - 1) };
      for (const start of [from, near].filter((point) => building.isOpen(building.cellOf(point)))) {
        const least = leastOf(building.costsFrom(start));
        expect(isSameCost(field.costAt(start), least <= maxCost ? least : Infinity)).toBe(true);
        if (field.costAt(start) === Infinity) continue;
        const path = [start];
        for (let at = field.next(start); at; at = field.next(at)) path.push(at);
        const ending = endCosts.get(building.cellOf(path.at(-1)))!;
        expect(building.walk(path) + ending).toBeCloseTo(least, 6);
      }
    }
  });
  expect(Math.min(...Object.values(counts)), JSON.stringify(counts)).toBeGreaterThanOrEqual(3);
});
