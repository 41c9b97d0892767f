import { describe, expect, test } from 'vitest';
import {
  neighborsOf,
  packGrid,
  Pathfinder,
  SlicedSearch,
  unpackGrid,
  regionSizes,
  wouldDisconnect,
} from 'wendway';
import { judge, unfold } from './judge.js';
import { isClose, key } from './model.js';
import { anyQuestion, anyWorld, forSeeds, wideWorld } from './worlds.js';

describe('in any world, between edits', () => {
  test.each([
    ['auto', 700],
    ['astar', 200],
    ['dijkstra', 60],
  ])('%s gives a cheapest path for any mix of options', (algorithm, runs) => {
    forSeeds(runs, (random) => {
      const { world, edit } = anyWorld(random, { algorithm });
      for (let round = 0; round < 4; round++, edit()) {
        if (random.chance(0.3)) world.finder.prepare();
        const from = world.openPoint();
        const question = anyQuestion(world, from);
        const result = world.finder.findPath(from, question.goals, question.options);
        judge(world.model, from, question, result);
        expect(result.optimal).toBe(result.status !== 'no-path');
      }
    });
  });

  test.each([
    ['jumps on small maps', { algorithm: 'jps' }, false, 500],
    ['the default on large maps', {}, true, 25],
  ])('%s give a cheapest path, which slicing does not change', (_, rules, isLarge, runs) => {
    forSeeds(runs, (random) => {
      const stepCosts = random.pick([undefined, { straight: 1, diagonal: 1 }]);
      const { world, edit } = anyWorld(random, { ...rules, stepCosts }, isLarge);
      for (let round = 0; round < 3; round++, edit()) {
        if (random.chance(0.2)) world.finder.prepare();
        const from = world.openPoint();
        const question = anyQuestion(world, from);
        const { goals, options } = question;
        options.turnCost = undefined;
        const costs = world.model.costsFrom(from, question);
        const result = world.finder.findPath(from, goals, options);
        judge(world.model, from, question, result, costs);
        const sliced = new SlicedSearch(world.finder, from, goals, { ...options, onExpand() {} });
        while (!sliced.step(1 + random.below(5)));
        expect(sliced.result).toEqual(result);

        const { avoid, extraCost } = options;
        const costTo = (to) => world.finder.findPath(from, to, { avoid, extraCost }).cost;
        const ends = random.some(40, () => world.point());
        expect(ends.filter((to) => !isClose(costTo(to), costs.get(key(to)) ?? Infinity))).toEqual(
          [],
        );
      }
    });
  });

  test('the other searches give a legal path, and are optimal when they say so', () => {
    let vouched = 0;
    forSeeds(400, (random) => {
      const algorithm = random.pick(['auto', 'auto', 'astar', 'bfs', 'dfs', 'greedy']);
      const { world, edit } = anyWorld(random);
      const names = world.model.isHex ? ['euclidean'] : ['manhattan', 'euclidean', 'diagonal'];
      const heuristic = random.pick([...names, undefined, ({ x, y }) => (x * 7 + y * 3) % 11]);
      const heuristicWeight = random.pick([0, 0.7, 1, 1, 1, 2.5]);
      const finder = new Pathfinder(world.grid, {
        ...world.model.options,
        algorithm,
        heuristic,
        heuristicWeight,
      });
      edit();
      const from = world.openPoint();
      const question = anyQuestion(world, from, 0.15);
      question.options.maxCost = undefined;
      const result = finder.findPath(from, question.goals, question.options);
      judge(world.model, from, question, result);
      vouched += Number(result.optimal);
    });
    expect(vouched).toBeGreaterThan(40);
  });

  test('a heuristic that is admissible but not consistent still gives the cheapest path', () => {
    forSeeds(60, (random) => {
      const { world } = anyWorld(random);
      const [from, to] = [world.openPoint(), world.openPoint()];
      const truth = world.finder.flowField(to);
      const heuristic = (point) =>
        (point.x + point.y) % 2 ? Math.min(truth.costAt(point), 1e9) : 0;
      const result = new Pathfinder(world.grid, { ...world.model.options, heuristic }).findPath(
        from,
        to,
      );
      expect(isClose(result.cost, world.model.costsFrom(from).get(key(to)) ?? Infinity)).toBe(true);
    });
  });

  test('explain has a step for each expansion, and ends as astar does', () => {
    forSeeds(150, (random) => {
      const { world, edit } = anyWorld(random);
      edit();
      const from = world.openPoint();
      const { goals, options } = anyQuestion(world, from);
      const textbook = new Pathfinder(world.grid, { ...world.model.options, algorithm: 'astar' });
      const expected = textbook.findPath(from, goals, options);
      const steps = world.finder.explain(from, goals, options);
      for (let count = 0; count < expected.expanded; count++) expect(steps.next().done).toBe(false);
      expect(steps.next()).toEqual({ done: true, value: expected });
    });
  });

  test('a range holds just the cells within its cost, with a cheapest path to each', () => {
    forSeeds(150, (random) => {
      const { world, edit } = anyWorld(random);
      edit();
      const from = world.openPoint();
      const { options, isAvoided, extra } = anyQuestion(world, from, 0.5);
      const { avoid, extraCost } = options;
      const maxCost = random.below(8) * world.model.straight;
      const range = world.finder.reachable(from, maxCost, { avoid, extraCost });
      const costs = world.model.costsFrom(from, { isAvoided, extra });
      const inRange = [...costs]
        .filter(([, cost]) => cost <= maxCost * (1 + 1e-9))
        .map(([name]) => name);
      expect(range.cells.map(key).toSorted()).toEqual(inRange.toSorted());
      for (const { x, y, cost } of range.cells.slice(-3)) {
        expect(isClose(cost, costs.get(key({ x, y })))).toBe(true);
        const result = { status: 'found', path: range.pathTo({ x, y }), cost, optimal: true };
        judge(world.model, from, { goals: [{ x, y }], isAvoided, extra }, result, costs);
      }
    });
  });

  test('a flow field leads to the nearest goal, as the grid was when it was made', () => {
    forSeeds(200, (random) => {
      const { world, edit } = anyWorld(random);
      edit();
      const goals = random.some(1 + random.below(3), () => world.openPoint());
      const field = world.finder.flowField(goals);
      for (const from of random.some(3, () => world.openPoint())) {
        const cost = field.costAt(from);
        const path = [from];
        for (let at = field.next(from); at; at = field.next(at)) path.push(at);
        expect(field.costs[from.y * world.grid.width + from.x]).toBe(cost);
        if (cost < Infinity)
          judge(world.model, from, { goals }, { status: 'found', path, cost, optimal: true });
        else expect(goals.some((goal) => world.model.costsFrom(from).has(key(goal)))).toBe(false);
      }
      const read = () =>
        world.model.points().map((point) => [field.costAt(point), field.next(point)]);
      const before = read();
      edit();
      world.finder.flowField(goals);
      expect(read()).toEqual(before);
    });
  });

  test('a flow field takes costs of goals, a limit, avoided cells and extra costs', () => {
    forSeeds(150, (random) => {
      const { world, edit } = anyWorld(random, {}, random.chance(0.04));
      edit();
      const { model } = world;
      const goals = random.some(1 + random.below(3), () => world.openPoint());
      const goalCosts = goals.map(() => random.pick([0, 0, -7.5, 2, Infinity]));
      const maxCost = random.pick([Infinity, 0, 2, 9]);
      const { options, isAvoided, extra } = anyQuestion(world, goals[0], 0.4, false);
      const { avoid, extraCost } = options;
      const field = world.finder.flowField(goals, { goalCosts, maxCost, avoid, extraCost });
      for (const from of [goals[0], ...random.some(3, () => world.openPoint())]) {
        const costs = model.costsFrom(from, { isAvoided, extra });
        const totals = goals.map(
          (goal, index) => (costs.get(key(goal)) ?? Infinity) + goalCosts[index],
        );
        const least = Math.min(...totals);
        const cost = field.costAt(from);
        expect(field.costs[from.y * model.width + from.x]).toBe(cost);
        expect(cost).toBeCloseTo(least <= maxCost + 1e-12 ? least : Infinity, 7);
        const path = [from];
        for (let at = field.next(from); at; at = field.next(at)) path.push(at);
        if (cost === Infinity) expect(path).toEqual([from]);
        else {
          const ending = Math.min(
            ...goalCosts.filter((_, index) => key(goals[index]) === key(path.at(-1))),
          );
          expect(Math.min(...model.walk(path, { isAvoided, extra })) + ending).toBeCloseTo(
            least,
            7,
          );
        }
      }
    });
  });

  test('a test for a goal leads to the cheapest cell that passes', () => {
    forSeeds(100, (random) => {
      const { world, edit } = anyWorld(random, { algorithm: random.pick(['auto', 'astar']) });
      edit();
      const from = world.openPoint();
      const question = anyQuestion(world, from);
      Object.assign(question.options, { closest: false, within: undefined, beyond: undefined });
      const passes = (point) => question.goals.map(key).includes(key(point));
      const result = world.finder.findPath(from, passes, question.options);
      const listed = world.finder.findPath(from, question.goals, question.options);
      expect(isClose(result.cost, listed.cost)).toBe(true);
      if (listed.status !== 'found') return;
      judge(world.model, from, question, result);
      expect(question.goals[listed.goalIndex!]).toEqual(listed.path.at(-1));
    });
  });

  test('isConnected, wouldDisconnect, neighborsOf and regionSizes follow edits', () => {
    forSeeds(200, (random) => {
      const { world, edit } = anyWorld(random);
      const { finder, model } = world;
      for (let round = 0; round < 6; round++, edit()) {
        const [from, to] = [world.openPoint(), world.openPoint()];
        const walls = random.some(3, () => world.point());
        const isAvoided = (cell) => walls.map(key).includes(key(cell));
        expect(wouldDisconnect(finder, walls, [from], to)).toBe(
          !model.costsFrom(from, { isAvoided }).has(key(to)),
        );
        expect(finder.isConnected(from, to)).toBe(model.costsFrom(from).has(key(to)));
        const moves = model.costAt(from) < Infinity ? model.moves(from) : [];
        expect(new Set(neighborsOf(finder, from).map(key))).toEqual(
          new Set(moves.map((move) => key(move.to))),
        );
        expect(regionSizes(finder)).toEqual(regionSizes(new Pathfinder(world.grid, model.options)));
      }
    });
  });

  test('a sliced search is right for the grid as it is when the search ends', () => {
    forSeeds(400, (random) => {
      const algorithm = random.pick(['auto', 'jps', 'astar']);
      const rules = algorithm === 'jps' ? { algorithm, stepCosts: undefined } : { algorithm };
      const { world, edit } = anyWorld(random, rules, random.chance(0.03));
      const from = world.openPoint();
      const question = anyQuestion(world, from, 0.2);
      if (algorithm === 'jps') question.options.turnCost = undefined;
      const search = new SlicedSearch(world.finder, from, question.goals, question.options);
      while (!search.step(1 + random.below(3 + world.model.width))) {
        if (random.chance(0.3)) edit();
        world.finder.findPath(world.point(), world.point());
      }
      judge(world.model, from, question, search.result);
    });
  });

  test('a grid rebuilt from its data gives the same answers', () => {
    forSeeds(60, (random) => {
      const { world, edit } = anyWorld(random);
      random.some(3, edit);
      const copy = new Pathfinder(
        unpackGrid(structuredClone(packGrid(world.grid))),
        world.model.options,
      );
      const goal = world.openPoint();
      expect(copy.flowField(goal).costs).toEqual(world.finder.flowField(goal).costs);
    });
  });
});

describe('on maps whose sides straddle multiples of 32', () => {
  test.each([
    ['auto', false],
    ['jps', false],
    ['auto', true],
  ])(
    '%s (prepared: %s) stays cheapest through edits, and forgets what was asked before',
    (algorithm, isPrepared) => {
      forSeeds(30, (random) => {
        const world = wideWorld(random, algorithm);
        const { finder, model } = world;
        for (let round = 0; round < 3; round++) {
          const from = world.openPoint();
          const costs = model.costsFrom(from);
          // An index outlives edits, so no new pathfinder is in the same state as one that kept it.
          const keepsIndex = isPrepared && round === 1;
          const fresh = keepsIndex ? finder : new Pathfinder(world.grid, model.options);
          if (isPrepared && !keepsIndex) for (const each of [finder, fresh]) each.prepare();
          let lastPath: any[] = [];
          const wrong = model
            .points()
            .filter(
              (to) => !isClose(finder.findPath(from, to).cost, costs.get(key(to)) ?? Infinity),
            );
          expect(wrong).toEqual([]);
          for (let ask = 0; ask < 6; ask++) {
            const goals = random.some(random.pick([1, 1, 1, 3]), () => world.openPoint());
            const options = random.pick([
              {},
              {},
              {},
              { closest: true },
              { maxCost: 20 * model.straight },
            ]);
            const result = finder.findPath(from, goals, options);
            judge(model, from, { goals, options }, result, costs);
            expect(fresh.findPath(from, goals, options)).toEqual(result);
            expect(
              unfold(finder.findPath(from, goals, { ...options, points: 'turns' }).path),
            ).toEqual(result.path);
            finder.findPath(world.point(), world.point(), {
              avoid: [world.point(), world.point()],
            });
            lastPath = [...lastPath, ...result.path];
          }
          world.setTile(lastPath.length > 0 ? random.pick(lastPath) : from, '#');
          world.setTile(from, model.rows[from.y][from.x] === '#' ? '.' : '#');
          random.some(random.pick([1, 3, 20, 200]), () => world.setTile());
        }
      });
    },
  );

  test('sliced searches and avoided cells keep to the cheapest path', () => {
    forSeeds(40, (random) => {
      const world = wideWorld(random);
      const from = world.openPoint();
      const question = anyQuestion(world, from, 0.4);
      question.options.turnCost = undefined;
      const search = new SlicedSearch(world.finder, from, question.goals, question.options);
      while (!search.step(3)) {
        if (random.chance(0.1)) world.setTile();
        world.finder.findPath(world.point(), world.point(), { avoid: [world.point()] });
      }
      const costs = world.model.costsFrom(from, question);
      judge(world.model, from, question, search.result, costs);
      judge(
        world.model,
        from,
        question,
        world.finder.findPath(from, question.goals, question.options),
        costs,
      );
    });
  });
});
