import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Fleet, Grid, packFleet, Pathfinder, unpackFleet } from 'wendway';
import { key } from './checker.js';

/** The map and the pathfinders of the stored sample. */
function world() {
  const grid = Grid.fromText(
    `....................#...................
     ....33..............D...................
     ....33..............#........####.......
     ........................................`,
    { D: 1 },
  );
  const size = { width: 2, height: 2 };
  const rules = [{}, { costs: { D: Infinity } }, { size }];
  return { grid, finders: rules.map((options) => new Pathfinder(grid, options)) };
}

const sample = () => JSON.parse(readFileSync('test/fleet/samples/fleet-1.json', 'utf8'));

test('version 1 opens, and its units finish what they were doing', () => {
  const fleet = unpackFleet(sample(), world().finders);
  const states = () =>
    fleet.units.map(({ id, position, status }) => `${id} ${key(position)} ${status}`);
  expect(states()).toEqual([
    '0 3,0 moving',
    '1 5,0 moving',
    '3 2,1 arrived',
    '4 24,1 moving',
    '5 25,0 holding',
  ]);
  while (!fleet.isSettled) fleet.step();
  const [one, other, follower, miner, guard] = fleet.units;
  expect(fleet.units.map(({ status }) => status).join()).toBe(
    'arrived,arrived,arrived,arrived,holding',
  );
  expect([one, other]).toContain(fleet.unitAt({ x: 38, y: 0 }));
  expect([follower.goal, miner.goal, key(guard.position)]).toEqual([
    one.position,
    { x: 30, y: 2 },
    '25,0',
  ]);
  expect([one.speed, follower.speed]).toEqual([0.4, Infinity]);
  expect(fleet.add(one.finder, { x: 0, y: 0 }).id).toBe(6);
});

test('damaged data is an error that says so', () => {
  const { finders } = world();
  const {
    version,
    data: [text],
  } = sample();
  const open = (data: unknown) => () => unpackFleet({ version, data } as any, finders);
  expect(open([text.slice(0, 400)])).toThrow('cut off');
  expect(open([`${text.slice(0, 400)}AAAA${text.slice(404)}`])).toThrow('checksum does not match');
  expect(open('text')).toThrow('what packing returned');
});

test('the wrong pathfinders are an error that names the difference', () => {
  const { grid, finders } = world();
  const [first, second, large] = finders;
  expect(() => unpackFleet(sample(), [first])).toThrow('number of finders');
  expect(() => unpackFleet(sample(), [large, second, first])).toThrow('a size of 1x1');
  expect(() => unpackFleet(sample(), [second, first, large])).toThrow('walls and costs');
  const fleet = new Fleet(grid);
  fleet.add(second, { x: 0, y: 0 });
  expect(() => packFleet(fleet, [first])).toThrow('lacks the one that unit 0 uses');
});
