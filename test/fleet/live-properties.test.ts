import { expect, test } from 'vitest';
import { packFleet, unpackFleet } from 'wendway';
import { key } from './checker.js';
import { Game } from './game.js';
import { drawn, openPoints, Random, Watched } from './worlds.js';

test('whatever happens, no units collide, and in the end all rest and truly say why', () => {
  const statuses = { arrived: 0, blocked: 0, holding: 0 };
  for (let seed = 0; seed < 80; seed++) {
    const game = new Game(seed).play(60);
    expect(() => game.fleet.settle(1000), `seed ${seed}`).not.toThrow();
    for (const unit of game.fleet.units) {
      expect(game.faultOf(unit), `seed ${seed}, unit ${unit.id}`).toBeUndefined();
      statuses[unit.status]++;
    }
  }
  expect(Math.min(...Object.values(statuses))).toBeGreaterThan(20);
  expect(statuses.arrived).toBeGreaterThan(statuses.blocked);
});

test.each([
  ['a leader whose large follower is in its way', 210],
  ['a long way round a jam', 344],
  ['a long way round a jam, by other stairs', 1085],
  ['a long way to the last place that touches the goal', 1401],
  ['a goal that a large mate has given up', 378],
  ['a goal that a large mate has been pushed off', 1141],
  ['a goal that a blocked unit has claimed', 1020],
  ['a claimed goal that comes free after the last try', 934],
  ['a free goal behind a unit that cannot make way', 105],
  ['a goal that is built over while a route is refined', 1004],
])('statuses are true in a game with %s', (_, seed) => {
  const game = new Game(seed).play(60);
  game.fleet.settle();
  expect(game.fleet.units.flatMap((unit) => game.faultOf(unit) ?? [])).toEqual([]);
});

test('a copy that is packed at any moment makes the moves of the original', () => {
  for (let seed = 400; seed < 425; seed++) {
    const [original, copy] = [new Game(seed), new Game(seed)];
    const moment = seed % 50;
    original.play(50, (tick) => tick === moment && packFleet(original.fleet, original.finders));
    copy.play(50, (tick) => {
      if (tick !== moment) return;
      const saved = JSON.stringify(packFleet(copy.fleet, copy.finders));
      copy.finders = copy.freshFinders();
      copy.fleet = unpackFleet(JSON.parse(saved), copy.finders);
    });
    expect(copy.log, `seed ${seed}`).toEqual(original.log);
  }
});

test('what a pathfinder was asked before, or has prepared, changes no move, also on long ways', () => {
  const [fresh, used] = [0, 200].map((queries) => {
    const random = new Random(1);
    const fleet = new Watched(drawn(200, 200, () => (random.below(12) === 0 ? '#' : '.')));
    const finder = fleet.finder();
    const points = openPoints(fleet.grid);
    for (const unit of fleet.scatter(random, [finder], 60, 0, 199))
      fleet.send(unit, random.pick(points));
    if (queries > 0) finder.prepare();
    for (let query = 0; query < queries; query++)
      finder.findPath(random.pick(points), random.pick(points));
    return Array.from({ length: 80 }, () =>
      fleet
        .step()
        .map(({ position }) => key(position))
        .join(' '),
    );
  });
  expect(used).toEqual(fresh);
});
