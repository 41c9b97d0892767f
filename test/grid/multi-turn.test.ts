import { expect, test } from 'vitest';
import { findMultiTurnPath, findMultiTurnRange, Grid, Pathfinder, WALL } from 'wendway';
import { at, finderOn, spell } from './drawn.js';
import { name, Tower } from './tower.js';
import { forSeeds } from './worlds.js';

const SLACK = 1e-9;

/** The turn and the points left after a step, as a player would count them. */
function afterStep(
  { turn, left },
  from,
  { to, cost: ground },
  { movePoints, overspend, endsTurn, extraCost },
) {
  const cost = ground + (extraCost?.(from, to) ?? 0);
  if (cost === WALL) return undefined;
  const canGo = cost <= left + SLACK || (overspend && left > SLACK);
  if (!canGo && !overspend && cost > movePoints + SLACK) return undefined;
  const rest = endsTurn?.(from, to) ? 0 : Math.max((canGo ? left : movePoints) - cost, 0);
  return { turn: canGo ? turn : turn + 1, left: rest };
}

const isSooner = (one, other) =>
  !other || one.turn < other.turn || (one.turn === other.turn && one.left > other.left + SLACK);

function bestArrivals(tower: Tower, start, options) {
  const best = new Map();
  if (!tower.fits(start)) return best;
  best.set(name(start), { turn: 1, left: options.pointsLeft });
  const queue = [start];
  for (const from of queue) {
    for (const move of tower.moves(from, options.avoid)) {
      const arrival = afterStep(best.get(name(from)), from, move, options);
      if (!arrival || arrival.turn > options.maxTurns) continue;
      if (!isSooner(arrival, best.get(name(move.to)))) continue;
      best.set(name(move.to), arrival);
      queue.push(move.to);
    }
  }
  return best;
}

test('arrives as soon as a plain search does, with any rules', () => {
  forSeeds(200, (random) => {
    const costs = random.pick([
      { '.': 1, m: 2, h: 3, '#': WALL },
      { '.': 1, r: 1 / 3, t: 0.1, m: 2, '#': WALL },
      { '.': 2, m: 7, '#': WALL },
    ]);
    const tower = new Tower(random, { costs, isLarge: random.chance(0.03) });
    random.some(4, () => tower.edit());
    const from = tower.openPoint();
    const movePoints = random.pick([1, 2, 3, 4.5, 7]);
    const options = {
      movePoints,
      pointsLeft: movePoints * random.pick([1, 1, 1 / 3, 0]),
      overspend: random.chance(0.5),
      endsTurn: random.pick([undefined, (one, other) => (one.y + 3 * other.y + other.x) % 5 === 0]),
      maxTurns: random.pick([Infinity, Infinity, 3]),
      avoid: tower.anyAvoid(from),
      extraCost: random.pick([
        undefined,
        (one, other) => [0, 0, 0, 0.5, WALL][Math.abs(one.x + 2 * other.y) % 5],
      ]),
    };
    const best = bestArrivals(tower, from, options);
    const range: any = findMultiTurnRange(tower.finder, from, options);
    expect(range.cells.map(name).toSorted()).toEqual([...best.keys()].toSorted());
    const isOff = (cell) =>
      cell.turn !== best.get(name(cell)).turn ||
      Math.abs(cell.pointsLeft - best.get(name(cell)).left) > SLACK;
    expect(range.cells.filter(isOff)).toEqual([]);
    const timesOf = (path) => {
      const times = [best.get(name(from))];
      for (const [index, to] of path.slice(1).entries()) {
        const cost = tower.walk([path[index], to], options.avoid);
        times.push(afterStep(times[index], path[index], { to, cost }, options));
      }
      return times;
    };
    const last = range.cells.at(-1);
    if (last) expect(timesOf(range.pathTo(last)).at(-1).turn).toBe(last.turn);
    random.some(3, () => {
      const goals = random.some(random.pick([1, 1, 3]), () => tower.openPoint());
      const aim = random.pick([
        {},
        {},
        { touch: true },
        { within: 1 },
        { beyond: 2 },
        { closest: true },
      ]);
      const tests = goals.map((goal) => {
        if (aim.touch) return (point) => tower.touches(point, goal, options.avoid);
        const steps = aim.closest ? 0 : (aim.within ?? aim.beyond);
        return steps >= 0 ? tower.nearTest(goal, steps) : (point) => name(point) === name(goal);
      });
      const inReach = tower.points().filter((point) => best.has(name(point)));
      let ends = inReach.filter((point) => tests.some((arrives) => arrives(point)) === !aim.beyond);
      let status = ends.length > 0 ? 'found' : 'no-path';
      if (aim.closest && ends.length === 0 && inReach.length > 0) {
        ends = tower.nearestTo(goals, inReach);
        status = 'partial';
      }
      const result: any = findMultiTurnPath(tower.finder, from, goals, { ...options, ...aim });
      expect(result.status).toBe(status);
      if (ends.length === 0) return;
      const { path, turnAt, pointsLeftAt } = result;
      expect(ends.map(name)).toContain(name(path.at(-1)));
      const times = timesOf(path);
      const now = times.at(-1);
      expect(turnAt).toEqual(times.map(({ turn }) => turn));
      expect(pointsLeftAt).toEqual(times.map(({ left }) => expect.closeTo(left, 9)));
      if (status === 'found' && !aim.beyond)
        expect(tests[result.goalIndex](path.at(-1))).toBe(true);
      expect(ends.filter((end) => isSooner(best.get(name(end)), now))).toEqual([]);
      const extra = path
        .slice(1)
        .reduce((sum, to, index) => sum + (options.extraCost?.(path[index], to) ?? 0), 0);
      expect(result.cost).toBeCloseTo(tower.walk(path, options.avoid) + extra, 9);
    });
  });
});

test('takes the dearer way that wastes no points', () => {
  const finder = finderOn('.22222/.####./.....2', { neighbors: 4 });
  const { path, turnAt } = findMultiTurnPath(finder, at(0, 0), at(5, 0), { movePoints: 3 });
  expect([path[1], turnAt.at(-1)]).toEqual([at(0, 1), 4]);
});

test('a dear step waits, unless the unit overspends', () => {
  const march = (options) => findMultiTurnPath(finderOn('.222'), at(0, 0), at(3, 0), options);
  expect(march({ movePoints: 3 })).toMatchObject({
    cost: 6,
    turnAt: [1, 1, 2, 3],
    pointsLeftAt: [3, 1, 1, 1],
  });
  expect(march({ movePoints: 3, overspend: true })).toMatchObject({
    turnAt: [1, 1, 1, 2],
    pointsLeftAt: [3, 1, 0, 1],
  });
  expect(march({ movePoints: 1 })).toMatchObject({ reason: 'unreachable', turnAt: [] });
});

test.each([3, 10])('steps of 1/%i add up exactly, turn after turn', (parts) => {
  const steps = 2000 * parts;
  const finder = new Pathfinder(Grid.fromText('.'.repeat(steps + 1), { '.': 1 / parts }));
  const result = findMultiTurnPath(finder, at(0, 0), at(steps, 0), { movePoints: 2 });
  expect([result.cost, result.turnAt.at(-1), result.pointsLeftAt.at(-1)]).toEqual([2000, 1000, 0]);
  expect(result.pointsLeftAt.at(-3)).toBe(2 / parts);
});

test('closest, maxTurns, beyond and escape have their meanings', () => {
  const march = (rows, to, options) =>
    findMultiTurnPath(finderOn(rows), at(0, 0), to, { movePoints: 2, ...options });
  expect(march('....#.', at(5, 0), { closest: true })).toMatchObject({
    status: 'partial',
    turnAt: [1, 1, 1, 2],
  });
  expect(march('......', at(9, 0), { closest: true, maxTurns: 1 })).toMatchObject({
    reason: 'max-cost',
    cost: 2,
  });
  expect(spell(march('......', at(1, 0), { beyond: 2 }).path)).toBe('0,0 1,0 2,0 3,0 4,0');
  expect(march('###.2', at(4, 0), { escape: true }).turnAt).toEqual([1, 1, 1, 2, 3]);
});

test('a goal on another island takes no search', () => {
  const result = findMultiTurnPath(finderOn('...#.'), at(0, 0), at(4, 0), { movePoints: 2 });
  expect(result).toMatchObject({ reason: 'unreachable', expanded: 0 });
});

test('a range is of one turn by default, and leads out of a wall', () => {
  const finder = finderOn('#.2..');
  const range = findMultiTurnRange(finder, at(0, 0), {
    movePoints: 2,
    overspend: true,
    escape: true,
  });
  expect(range.cells).toEqual([
    { x: 1, y: 0, turn: 1, pointsLeft: 1 },
    { x: 2, y: 0, turn: 1, pointsLeft: 0 },
  ]);
  expect([spell(range.pathTo(at(2, 0))), range.pathTo(at(3, 0))]).toEqual(['0,0 1,0 2,0', []]);
  expect(findMultiTurnRange(finder, at(0, 0), { movePoints: 2 }).cells).toEqual([]);
  expect(() => findMultiTurnRange(finder, at(1, 0), { movePoints: 2, touch: true } as any)).toThrow(
    'Unknown option',
  );
});

test("a pathfinder's weight and algorithm do not cost a turn", () => {
  for (const rules of [{ heuristicWeight: 3 }, { heuristicWeight: 0 }, { algorithm: 'dfs' }]) {
    const finder = finderOn('.22222/.####./.....2', { neighbors: 4, ...rules });
    expect(findMultiTurnPath(finder, at(0, 0), at(5, 0), { movePoints: 3 }).turnAt.at(-1)).toBe(4);
  }
});

test.each([
  [undefined, 'must be an object'],
  [{}, 'movePoints must be'],
  [{ movePoints: 2, pointsLeft: 3 }, 'at most movePoints'],
  [{ movePoints: 2, turnCost: 1 }, "Unknown option 'turnCost' for findMultiTurnPath"],
])('%o is a clear error', (options: any, message) => {
  expect(() => findMultiTurnPath(finderOn('..'), at(0, 0), at(1, 0), options)).toThrow(message);
});
