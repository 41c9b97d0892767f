import { expect, test } from 'vitest';
import { findMultiTurnPath, Grid, Pathfinder, WALL } from 'wendway';
import { at, finderOn, spell } from './drawn.js';
import { name, Tower } from './tower.js';
import { forSeeds } from './worlds.js';

const SLACK = 1e-9;

/** The turn and the points left after a step, as a player would count them. */
function afterStep({ turn, left }, from, { to, cost }, { movePoints, overspend, endsTurn }) {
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
      ...random.pick([{}, {}, { touch: true }, { within: 1 }]),
    };
    const best = bestArrivals(tower, from, options);
    random.some(3, () => {
      const goals = random.some(random.pick([1, 1, 3]), () => tower.openPoint());
      const tests = goals.map((goal) => {
        if (options.touch) return (point) => tower.touches(point, goal, options.avoid);
        return options.within ? tower.nearTest(goal, 1) : (point) => name(point) === name(goal);
      });
      const ends = tower
        .points()
        .filter((point) => best.has(name(point)) && tests.some((arrives) => arrives(point)));
      const result: any = findMultiTurnPath(tower.finder, from, goals, options);
      expect(result.status).toBe(ends.length > 0 ? 'found' : 'no-path');
      if (ends.length === 0) return;
      const { path, turnAt, pointsLeftAt } = result;
      let now = best.get(name(from));
      path.forEach((point, index) => {
        const before = path[index - 1];
        if (before)
          now = afterStep(
            now,
            before,
            { to: point, cost: tower.walk([before, point], options.avoid) },
            options,
          );
        expect([turnAt[index], pointsLeftAt[index]]).toEqual([
          now.turn,
          expect.closeTo(now.left, 9),
        ]);
      });
      expect(tests[result.goalIndex](path.at(-1))).toBe(true);
      expect(ends.filter((end) => isSooner(best.get(name(end)), now))).toEqual([]);
      expect(result.cost).toBeCloseTo(tower.walk(path, options.avoid), 9);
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

test.each([
  [undefined, 'must be an object'],
  [{}, 'movePoints must be'],
  [{ movePoints: 2, pointsLeft: 3 }, 'at most movePoints'],
  [{ movePoints: 2, turnCost: 1 }, "Unknown option 'turnCost' for findMultiTurnPath"],
])('%o is a clear error', (options: any, message) => {
  expect(() => findMultiTurnPath(finderOn('..'), at(0, 0), at(1, 0), options)).toThrow(message);
});
