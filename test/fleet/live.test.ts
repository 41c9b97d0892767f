import { expect, test } from 'vitest';
import { Fleet, type FleetUnit, Grid, Pathfinder, ShapedGrid } from 'wendway';
import { key } from './checker.js';
import { drawn, fleetOn, gap, Random, walled, Watched, withStatus } from './worlds.js';

function trailOf(fleet: Fleet, unit: FleetUnit) {
  const trail = [unit.position];
  while (!fleet.isSettled) if (fleet.step().includes(unit)) trail.push(unit.position);
  return trail;
}

test('a unit alone takes a cheapest path, a step a tick', () => {
  const fleet = fleetOn('..9999../..9999../........');
  const unit = fleet.add(fleet.finder(), { x: 0, y: 0 });
  expect(unit).toMatchObject({ id: 0, status: 'arrived', goal: { x: 0, y: 0 } });
  fleet.send(unit, { x: 7, y: 0 });
  expect(unit).toMatchObject({ status: 'moving', goal: { x: 7, y: 0 } });
  expect(trailOf(fleet, unit).map(({ y }) => y)).toEqual([0, 1, 2, 2, 2, 2, 1, 0]);
  expect(unit.status).toBe('arrived');
});

test('a long way on a large map is walked with few steps to spare', () => {
  const fleet = walled(300, 300, (x, y) => x % 60 === 30 && (y + 2 * x) % 150 > 3);
  const finder = fleet.finder();
  const [from, to] = [
    { x: 0, y: 0 },
    { x: 299, y: 280 },
  ];
  const unit = fleet.add(finder, from);
  fleet.send(unit, to);
  expect(fleet.settle()).toBeLessThan(1.05 * finder.findPath(from, to).path.length);
  expect(unit.position).toEqual(to);
});

test.for([4, 8] as const)('a group with %i neighbours spreads round its goal', (neighbors) => {
  const fleet = walled(60, 30, () => false);
  const units = fleet.scatter(new Random(1), [fleet.finder(1, 1, { neighbors })], 100, 0, 15);
  const goal = { x: 45, y: 15 };
  fleet.send(units, goal);
  expect(fleet.settle()).toBeLessThan(120);
  expect(withStatus(units, 'arrived')).toHaveLength(100);
  expect(fleet.unitAt(goal)).toBeDefined();
  expect(Math.max(...units.map((unit) => gap(unit, goal)))).toBeLessThanOrEqual(8);
});

test.for(['one order', 'an order each'])(
  '300 units get through a door three cells wide, on %s',
  (how) => {
    const fleet = walled(70, 40, (x, y) => x === 30 && (y < 18 || y > 20));
    const units = fleet.scatter(new Random(1), [fleet.finder()], 300, 0, 25);
    for (const group of how === 'one order' ? [units] : units) fleet.send(group, { x: 50, y: 19 });
    fleet.settle(600);
    expect(withStatus(units, 'arrived').filter(({ position }) => position.x > 30)).toHaveLength(
      300,
    );
  },
);

test.for([4, 8] as const)(
  'so do 98% of sizes 1 to 3 with %i neighbours, and the rest are blocked',
  (neighbors) => {
    const fleet = walled(110, 60, (x, y) => x === 55 && (y < 28 || y > 30));
    const finders = [1, 2, 3].map((size) => fleet.finder(size, size, { neighbors }));
    const units = fleet.scatter(new Random(1), finders, 300, 0, 52);
    fleet.send(units, { x: 68, y: 29 });
    fleet.settle();
    const arrived = withStatus(units, 'arrived');
    expect(arrived.filter(({ position }) => position.x > 55).length).toBeGreaterThanOrEqual(294);
    expect(withStatus(units, 'blocked')).toHaveLength(300 - arrived.length);
  },
);

test.for([
  [1, [1]],
  [2, [1, 2]],
  [3, [1, 2, 3]],
] as const)('groups get past each other in a corridor %i wide', ([width, sizes]) => {
  const fleet = walled(70, 21, (x, y) => x >= 25 && x < 45 && (y < 10 || y >= 10 + width));
  const finders = sizes.map((size) => fleet.finder(size));
  const west = fleet.scatter(new Random(1), finders, 24, 0, 20);
  const east = fleet.scatter(new Random(2), finders, 24, 47, 66);
  fleet.send(west, { x: 60, y: 10 });
  fleet.send(east, { x: 9, y: 10 });
  fleet.settle();
  expect(withStatus(west, 'arrived').filter(({ position }) => position.x >= 45)).toHaveLength(24);
  expect(withStatus(east, 'arrived').filter(({ position }) => position.x < 25)).toHaveLength(24);
});

test.for([
  ['a corridor', '...########.../............../...########...'],
  ['a dead end', '...###########/............../...###########'],
])('resting units make way in %s, and go back', ([, map]) => {
  const fleet = fleetOn(map);
  const finder = fleet.finder();
  const resting = [4, 5, 8].map((x) => fleet.add(finder, { x, y: 1 }));
  const runner = fleet.add(finder, { x: 0, y: 1 });
  fleet.send(runner, { x: 13, y: 1 });
  for (let tick = 0; tick < 5; tick++) fleet.step();
  expect(resting[0].status).toBe('yielding');
  fleet.settle();
  expect(fleet.units.map(({ position, status }) => `${position.x} ${status}`)).toEqual([
    '4 arrived',
    '5 arrived',
    '8 arrived',
    '13 arrived',
  ]);
});

test('a large unit and a small one each make way for the other', () => {
  for (const [resting, running] of [
    [3, 1],
    [1, 3],
    [2, 2],
  ]) {
    const fleet = walled(
      24,
      11,
      (x, y) => x >= 8 && x < 14 && (y < 4 || y >= 4 + Math.max(resting, running)),
    );
    const idler = fleet.add(fleet.finder(resting), { x: 10, y: 4 });
    const runner = fleet.add(fleet.finder(running), { x: 0, y: 4 });
    fleet.send(runner, { x: 21, y: 4 });
    fleet.settle();
    expect([key(idler.position), key(runner.position)]).toEqual(['10,4', '21,4']);
  }
});

test('two units change places, and one that is sent to a taken cell stops beside it', () => {
  const fleet = fleetOn('...../.....');
  const [one, other] = [0, 4].map((x) => fleet.add(fleet.finder(), { x, y: 0 }));
  fleet.send(one, other.position);
  fleet.send(other, one.position);
  fleet.settle();
  expect([key(one.position), key(other.position)]).toEqual(['4,0', '0,0']);
  fleet.send(one, other.position);
  fleet.settle();
  expect([one.status, gap(one, other.position), key(other.position)]).toEqual([
    'arrived',
    1,
    '0,0',
  ]);
});

test('a unit goes round a wall that is built while it walks', () => {
  const fleet = fleetOn('......../.######./........');
  const unit = fleet.add(fleet.finder(), { x: 0, y: 0 });
  fleet.send(unit, { x: 7, y: 0 });
  fleet.step();
  fleet.grid.set(5, 0, '#');
  expect(
    trailOf(fleet, unit)
      .map(({ x }) => x)
      .join(''),
  ).toBe('1000123456777');
});

test.for([1, 2])(
  'a unit of size %i that is cut off goes as near as it can, and on once a way opens',
  (size) => {
    const fleet = fleetOn('.....#../.....#..');
    const unit = fleet.add(fleet.finder(size), { x: 0, y: 0 });
    fleet.send(unit, { x: 7, y: 0 });
    fleet.settle();
    expect([unit.status, unit.position.x]).toEqual(['blocked', 5 - size]);
    for (const y of [0, 1]) fleet.grid.set(5, y, '.');
    fleet.settle();
    expect([unit.status, fleet.unitAt({ x: 7, y: 0 })]).toEqual(['arrived', unit]);
  },
);

test('a unit that cannot get past another is blocked until that one goes', () => {
  const fleet = fleetOn('......');
  const [runner, idler] = [0, 3].map((x) => fleet.add(fleet.finder(), { x, y: 0 }));
  fleet.send(runner, { x: 5, y: 0 });
  fleet.settle();
  expect(runner.status).toBe('blocked');
  fleet.remove(idler);
  fleet.settle();
  expect(runner).toMatchObject({ status: 'arrived', position: { x: 5, y: 0 } });
});

test('a unit on which a wall is built is blocked until that is removed', () => {
  const fleet = fleetOn('....');
  const unit = fleet.add(fleet.finder(), { x: 0, y: 0 });
  fleet.grid.set(0, 0, '#');
  fleet.send(unit, { x: 3, y: 0 });
  fleet.settle();
  expect([unit.status, unit.position.x]).toEqual(['blocked', 0]);
  fleet.grid.set(0, 0, '.');
  fleet.settle();
  expect([unit.status, unit.position.x]).toEqual(['arrived', 3]);
});

test('units take links and keep to one-way edges', () => {
  const fleet = fleetOn('....#....');
  fleet.grid.link({ x: 3, y: 0 }, { x: 5, y: 0 }, 4, { oneWay: true });
  const units = [0, 1].map((x) => fleet.add(fleet.finder(), { x, y: 0 }));
  fleet.send(units, { x: 8, y: 0 });
  fleet.settle();
  expect(units.map(({ position }) => position.x)).toEqual([7, 8]);
  fleet.send(units, { x: 0, y: 0 });
  fleet.settle();
  expect(withStatus(units, 'blocked')).toHaveLength(2);
});

test.for([false, true])('a search that outlasts a tick goes on, with edits: %s', (hasEdits) => {
  // Pillars in their thousands, and a wall whose only gap is far from the straight line.
  const isPillar = (x: number, y: number) => x % 2 === 1 && (y + x) % 4 === 0;
  const fleet = walled(260, 260, (x, y) => (x === 200 ? y < 258 : isPillar(x, y)));
  const [from, to] = [
    { x: 0, y: 0 },
    { x: 258, y: 0 },
  ];
  const { path, expanded } = fleet.finder().findPath(from, to);
  expect(expanded).toBeGreaterThan(4000);
  const unit = fleet.add(fleet.finder(), from);
  fleet.send(unit, to);
  for (let tick = 0; tick < 1.1 * path.length; tick++) {
    if (hasEdits) fleet.grid.set(259, 259, tick % 2 ? '.' : '#');
    fleet.step();
  }
  expect(unit).toMatchObject({ position: to, status: 'arrived' });
});

test('a link on a large map with terrain keeps no group waiting for its route', () => {
  const fleet = new Watched(drawn(400, 400, (x, y) => ((x + 3 * y) % 97 === 50 ? '3' : '.')));
  fleet.grid.link({ x: 0, y: 399 }, { x: 0, y: 300 }, 5);
  const finder = fleet.finder();
  const units = [0, 60, 120].flatMap((y) => {
    const group = [0, 1, 2].map((down) => fleet.add(finder, { x: 0, y: y + down }));
    fleet.send(group, { x: 390, y: y + 100 });
    return group;
  });
  for (let tick = 0; tick < 20; tick++) fleet.step();
  expect(Math.min(...units.map(({ position }) => position.x))).toBeGreaterThan(12);
});

test('a group on terrain takes a link that shortens a long way', () => {
  const fleet = new Watched(drawn(300, 40, (x, y) => ((x + 3 * y) % 97 === 50 ? '3' : '.')));
  fleet.grid.link({ x: 20, y: 39 }, { x: 280, y: 39 }, 1);
  const units = [0, 1, 2].map((y) => fleet.add(fleet.finder(), { x: 0, y }));
  fleet.send(units, { x: 299, y: 0 });
  expect(fleet.settle()).toBeLessThan(100);
  expect(withStatus(units, 'arrived')).toHaveLength(3);
});

test('units take a road at once, though there are too many of them for exact searches', () => {
  const fleet = new Fleet(drawn(300, 300, (x, y) => (x % 97 === 5 || y % 89 === 7 ? '.' : '4')));
  const finder = new Pathfinder(fleet.grid);
  const goalOf = (id: number) => ({ x: 290 - 2 * id, y: 280 });
  const units = Array.from({ length: 60 }, (_, id) => fleet.add(finder, { x: 20, y: 4 * id }));
  const cheapest = units.map(({ id, position }) => finder.findPath(position, goalOf(id)).cost);
  let paid = 0;
  for (const unit of units) fleet.send(unit, goalOf(unit.id));
  while (!fleet.isSettled) {
    const before = units.map(({ position }) => position);
    for (const { id, position } of fleet.step())
      paid += fleet.grid.costAt(position.x, position.y) * gap(units[id], before[id]);
  }
  expect(paid).toBeLessThan(1.15 * cheapest.reduce((sum, cost) => sum + cost));
});

test('a group gathers on hexagons', () => {
  const fleet = new Watched(
    new ShapedGrid(
      drawn(20, 12, () => '.'),
      { layout: 'hex-odd-rows' },
    ),
  );
  const units = fleet.scatter(new Random(1), [fleet.finder()], 19, 0, 4);
  fleet.send(units, { x: 15, y: 6 });
  fleet.settle();
  const steps = units.map(
    ({ finder, position }) => finder.findPath(position, { x: 15, y: 6 }).cost,
  );
  expect(Math.max(...steps)).toBe(2);
});

test('a new order replaces the old, and stop ends it', () => {
  const fleet = fleetOn('.........');
  const unit = fleet.add(fleet.finder(), { x: 4, y: 0 });
  fleet.send(unit, { x: 8, y: 0 });
  fleet.step();
  fleet.send(new Set([unit]), { x: 0, y: 0 });
  fleet.step();
  fleet.step();
  fleet.stop(unit);
  expect(fleet.settle()).toBe(0);
  expect(unit).toMatchObject({ status: 'arrived', position: { x: 3 }, goal: { x: 3 } });
});

test('a queue of 20,000 units does not overflow the stack', () => {
  const fleet = new Fleet(Grid.fromText('.'.repeat(20_100)));
  const finder = new Pathfinder(fleet.grid);
  const [last] = Array.from({ length: 20_000 }, (_, x) => fleet.add(finder, { x, y: 0 }));
  fleet.send(last, { x: 20_099, y: 0 });
  expect(() => Array.from({ length: 20 }, () => fleet.step())).not.toThrow();
});

/** Wraps what Vue's `reactive` wraps, but with a new proxy at each read. */
function reactive<Value>(value: Value): Value {
  const isPlain =
    /Object|Array]/.test(Object.prototype.toString.call(value)) && !ArrayBuffer.isView(value);
  if (!isPlain || !Object.isExtensible(value)) return value;
  return new Proxy(value as object, {
    get: (target, name, receiver) => reactive(Reflect.get(target, name, receiver)),
  }) as Value;
}

test('a fleet works behind a proxy', () => {
  const grid = Grid.fromText('.....\n.....');
  const finder = new Pathfinder(grid);
  const fleet = reactive(new Fleet(reactive(grid)));
  const units = [0, 1].map((y) => reactive(fleet.add(reactive(finder), { x: 0, y })));
  fleet.send(units, { x: 4, y: 0 });
  while (!fleet.isSettled) fleet.step();
  expect(units.every(({ status, position }) => status === 'arrived' && position.x >= 3)).toBe(true);
});

test('misuse is an error that names the cause, and changes nothing', () => {
  const fleet = fleetOn('...#/....');
  const unit = fleet.add(fleet.finder(), { x: 1, y: 1 });
  expect(() => fleet.add(unit.finder, { x: 3, y: 0 })).toThrow('at (3, 0): a wall');
  expect(() => fleet.add(fleet.finder(2), { x: 0, y: 0 })).toThrow('unit 0 is in the way');
  expect(() => fleet.add(unit.finder, { x: 4, y: 0 })).toThrow('not a cell');
  const other = fleetOn('....');
  const stranger = other.add(other.finder(), { x: 0, y: 0 });
  expect(() => fleet.add(stranger.finder, { x: 0, y: 0 })).toThrow("fleet's own grid");
  expect(() => fleet.send([unit, stranger], { x: 0, y: 0 })).toThrow('added to this fleet');
  expect(() => fleet.send(unit, { x: 0.5, y: 0 })).toThrow('The goal (0.5, 0)');
  expect(() => fleet.stop(undefined as any)).toThrow('but got undefined');
  const free = { x: 0, y: 0 };
  expect(() => fleet.add(unit.finder, free, { sped: 1 } as any)).toThrow('it takes speed');
  expect(() => fleet.add(unit.finder, free, { speed: 0 })).toThrow('above 0');
  expect(() => fleet.setSpeed(unit, NaN)).toThrow('above 0');
  expect(() => fleet.send(unit, free, { avoid: [] } as any)).toThrow('it takes within, touch');
  expect(() => fleet.send(unit, free, { within: 1, touch: true })).toThrow('takes no within');
  expect(() => fleet.send(unit, unit)).toThrow('follow itself');
  expect([fleet.units, fleet.isSettled]).toEqual([[unit], true]);
  fleet.remove(unit);
  expect(() => fleet.remove(unit)).toThrow('and not removed');
  expect(() => new Fleet(unit.finder as any)).toThrow('must be a Grid');
});
