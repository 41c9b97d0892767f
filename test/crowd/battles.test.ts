import { expect, test } from 'vitest';
import { packCrowd, unpackCrowd } from 'wendway';
import { Battle } from './battle.js';
import { apart, Referee } from './referee.js';

const casesOf = (count: number, first: number) =>
  (['grid', 'polygons'] as const).flatMap((kind) =>
    Array.from({ length: count }, (_, index) => ({ kind, seed: first + index })),
  );

const stateOf = ({ crowd }: Battle) =>
  crowd.units.map(({ id, position, velocity, goal, status }) => ({
    id,
    position,
    velocity,
    goal,
    status,
  }));

test.for(casesOf(8, 0))('on a $kind, all who have a way arrive: seed $seed', ({ kind, seed }) => {
  const battle = new Battle(seed, kind);
  battle.sendAll();
  battle.referee.settle(120);
  const { units } = battle.crowd;
  for (const unit of units.filter((each) => battle.wayTo(each, each.goal) < Infinity)) {
    expect(unit.status).toBe('arrived');
    const mates = units.filter(({ goal }) => apart(goal, unit.goal) < 3 * battle.cellSize);
    const spread = (3 + 2 * Math.sqrt(mates.length)) * battle.cellSize;
    expect(apart(unit.position, unit.goal)).toBeLessThan(spread);
  }
});

test.for(casesOf(5, 100))(
  'on a $kind, under orders and edits, a copy goes on to the bit, and all rest: seed $seed',
  ({ kind, seed }) => {
    const [battle, twin] = [new Battle(seed, kind), new Battle(seed, kind)];
    for (const each of [battle, twin]) each.sendAll();
    for (let tick = 0; tick < 300; tick++) {
      if (tick % 7 === 0) for (const each of [battle, twin]) each.act();
      if (tick % 20 === 1 || tick % 49 === 0) {
        const packed = JSON.parse(JSON.stringify(packCrowd(twin.crowd, twin.finders)));
        twin.finders = twin.newFinders();
        twin.referee = new Referee(unpackCrowd(packed, twin.finders), twin.cellSize);
        expect(stateOf(twin)).toEqual(stateOf(battle));
      }
      const seconds = [1 / 30, 1 / 144, 1 / 30, 0.3][tick % 4];
      battle.referee.step(seconds);
      twin.crowd.step(seconds);
    }
    expect(stateOf(twin)).toEqual(stateOf(battle));
    battle.referee.settle(200, 0.1);
  },
);
