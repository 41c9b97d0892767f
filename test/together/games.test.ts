import { describe, expect, test } from 'vitest';
import { Random } from '../../bench/harness/random.js';
import { Game, KINDS } from './games.js';

const SEEDS = Array.from(
  { length: 2 * Number(process.env.WENDWAY_RUNS ?? 1) },
  (_, index) => 3 + index,
);
const TICKS = 400;
const MOST_TICKS_TO_SETTLE = 4000;

function expectApart({ army }: Game) {
  const { units } = army;
  if ('grid' in army) {
    const hidden = units.filter((unit) => army.unitAt(unit.position) !== unit);
    const places = new Set(units.map(({ position }) => Object.values(position).join()));
    return expect([hidden, places.size]).toEqual([[], units.length]);
  }
  const overlaps = units.flatMap((one, index) =>
    units.slice(index + 1).flatMap((other) => {
      const [here, there] = [one.position, other.position];
      const gap = Math.hypot(here.x - there.x, here.y - there.y);
      const isApart = here.z !== there.z || gap >= 0.9 * (one.radius + other.radius);
      return isApart ? [] : `${one.id} and ${other.id}`;
    }),
  );
  expect(overlaps).toEqual([]);
}

describe.for(Object.keys(KINDS))('%s, under random edits and orders', (name) => {
  test.for(SEEDS)('keeps apart, goes on alike after saving, and comes to rest: seed %i', (seed) => {
    const game = Game.start(name, seed);
    let copy = game.rejoin();
    for (let tick = 0; tick < TICKS; tick++) {
      for (const player of [game, copy]) {
        const random = new Random(1000 * seed + tick);
        for (let actions = random.below(3); actions > 0; actions--) player.act(random);
      }
      if (tick % 9 === 8) copy = game.rejoin();
      for (const player of [game, copy]) player.step(new Random(tick));
      expect(JSON.stringify(copy.state), `at tick ${tick}`).toBe(JSON.stringify(game.state));
      expectApart(game);
    }
    const random = new Random(seed);
    // Units that follow each other in a ring need never rest.
    for (const unit of game.army.units)
      if (unit.status !== 'holding') game.army.send(unit, unit.goal);
    for (let tick = 0; tick < MOST_TICKS_TO_SETTLE && !game.army.isSettled; tick++)
      game.step(random);
    expect(game.army.isSettled).toBe(true);
    expect(game.state.filter(({ status }) => status === 'moving')).toEqual([]);
  });
});
