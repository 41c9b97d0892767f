import { describe, expect, test } from 'vitest';
import { packPathfinder, Pathfinder, SlicedSearch, unpackPathfinder, WALL } from 'wendway';
import { anyRules, FlatMap, LANDSCAPES } from '../grid/flat.js';
import { judge } from '../grid/judge.js';
import { isClose, key } from '../grid/model.js';
import { anyQuestion, anyWorld, forSeeds } from '../grid/worlds.js';
import { windingWorld } from './winding.js';

function ask(finder, from, { goals, options }) {
  return finder.findPath(from, goals, options);
}

describe.each([
  ['small', (random) => anyWorld(random), 200],
  ['winding', windingWorld, 15],
])('in any %s world', (size, makeWorld, runs) => {
  test('every kind of query stays the cheapest through edits', () => {
    forSeeds(runs, (random) => {
      const { world, edit } = makeWorld(random);
      if (random.chance(0.5)) edit();
      world.finder.prepare();
      for (let round = 0; round < 4; round++, edit()) {
        const from = world.openPoint();
        const question = anyQuestion(world, from, 0.15);
        if (size !== 'small' && round !== 2) question.options.turnCost = undefined;
        const result = ask(world.finder, from, question);
        judge(world.model, from, question, result);
        expect(result.optimal).toBe(result.status !== 'no-path');
      }
    });
  });

  test('players who prepared together agree, however each has asked, caught up or been stored', () => {
    forSeeds(runs, (random) => {
      const { world, edit } = makeWorld(random);
      const { finder: busy, grid, model } = world;
      const [idle, slicing] = random.some(2, () => new Pathfinder(grid, model.options));
      busy.findPath(world.point(), world.point());
      edit();
      const reports = [busy, idle, slicing].map((finder) => finder.prepare().kind);
      expect(new Set(reports).size).toBe(1);
      for (let round = random.below(6); round > 0; round--) {
        edit();
        busy.findPath(world.point(), world.point());
        new SlicedSearch(slicing, world.point(), world.point()).step(1);
      }
      if (random.chance(0.3)) {
        // So many edits that the log forgets the first.
        const point = world.point();
        for (let count = 0; count < 300; count++) world.setTile(point, count % 2 ? '#' : '.');
      }
      const copy = unpackPathfinder(packPathfinder(busy));
      for (let round = 0; round < 4; round++) {
        const from = world.openPoint();
        const question = anyQuestion(world, from, 0.1);
        const expected = ask(busy, from, question);
        expect(ask(idle, from, question)).toEqual(expected);
        expect(ask(copy, from, question)).toEqual(expected);
        const search = new SlicedSearch(slicing, from, question.goals, question.options);
        let result;
        while (!(result = search.step(7)));
        expect(result).toEqual(expected);
      }
    });
  });
});

describe('on larger maps, a prepared pathfinder matches plain Dijkstra', () => {
  test.each(Object.keys(LANDSCAPES))('%s, while costs rise and fall', (name) => {
    forSeeds(4, (random) => {
      const rules = anyRules(random);
      const blank = new FlatMap(50 + random.below(250), 40 + random.below(20), rules);
      const map = LANDSCAPES[name](blank, random);
      const finder = new Pathfinder(map.toGrid(), rules);
      finder.prepare();
      const newCosts = random.pick([[WALL], [WALL, 5], [WALL, 1], [WALL, 1, 0.5, 3]]);
      for (let round = 0; round < 5; round++) {
        const from = map.openPoint(random);
        const costs = map.costsFrom(from);
        const faults = random
          .some(40, () => map.openPoint(random))
          .map((to) => map.faultOf(finder.findPath(from, to), from, to, costs[map.cellOf(to)]));
        expect(faults.filter(Boolean)).toEqual([]);
        const { x, y } = map.pointOf(random.below(map.values.length));
        const cost = random.pick(newCosts);
        for (let along = x; along < Math.min(x + 20, map.width); along++) {
          map.values[map.cellOf({ x: along, y })] = cost;
          finder.grid.set(along, y, cost);
        }
      }
    });
  });
});

test('in any world, both kinds of index reach every cell at the least cost, through edits', () => {
  const sped = { hierarchy: 0, landmarks: 0 };
  const enough = 501;
  forSeeds(25, (random) => {
    const { world, edit } = windingWorld(random, 18);
    const { finder, model, grid } = world;
    edit();
    const { kind } = finder.prepare();
    const plain = new Pathfinder(grid, model.options);
    for (let round = 0; round < 3; round++, edit()) {
      const from = world.openPoint();
      const costs = model.costsFrom(from);
      const wrong = model.points().filter((to) => {
        const { cost, expanded } = finder.findPath(from, to);
        if (sped[kind] < enough && expanded < plain.findPath(from, to).expanded) sped[kind]++;
        return !isClose(cost, costs.get(key(to)) ?? Infinity);
      });
      expect(wrong).toEqual([]);
      for (const to of random.some(8, () => world.openPoint()))
        judge(model, from, { goals: [to] }, finder.findPath(from, to), costs);
    }
  });
  expect(sped).toEqual({ hierarchy: enough, landmarks: enough });
});

test('a search that is paused while doors open and shut ends with a cheapest path', () => {
  forSeeds(60, (random) => {
    const { world, edit } = windingWorld(random, 24);
    const { finder, model } = world;
    finder.prepare();
    const from = world.openPoint();
    const question = anyQuestion(world, from, 0.1);
    const search = new SlicedSearch(finder, from, question.goals, question.options);
    let result;
    for (let edits = 1 + random.below(4); !(result = search.step(5 + random.below(30)));) {
      if (edits-- > 0) edit();
      if (random.chance(0.02)) finder.prepare();
    }
    judge(model, from, question, result);
  });
});
