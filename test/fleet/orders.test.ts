import { expect, test } from 'vitest';
import { type FleetUnit, Grid, type Point, ShapedGrid } from 'wendway';
import { key } from './checker.js';
import { drawn, fleetOn, gap, Random, walled, Watched, withStatus } from './worlds.js';

const at = (x: number, y: number, z?: number) => (z === undefined ? { x, y } : { x, y, z });

test.for([100, 400])('an order may be given again at every tick, on %i cells a side', (side) => {
  const random = new Random(1);
  const goal = at(0.75 * side, side / 4);
  const { grid } = walled(side, side, (x, y) => x === side / 2 && y < 0.8 * side);
  const [once, again, shaking] = [-1, 0, 2].map((shake) => {
    const fleet = new Watched(grid);
    const unit = fleet.add(fleet.finder(), at(side / 4, side / 4));
    const send = () => fleet.send(unit, at(goal.x + random.below(shake + 1), goal.y));
    fleet.send(unit, goal);
    return fleet.until(() => gap(unit, goal) <= 2, shake < 0 ? undefined : send);
  });
  expect(once).toBeLessThan(1.15 * side);
  expect(again).toBe(once);
  expect(shaking).toBeLessThan(1.03 * once);
});

/** Sends a block of 100, and watches it. */
function march(fleet: Watched, goal: Point, each = (_units: FleetUnit[]) => {}) {
  const units = fleet.block(at(10, 10), 10);
  const steps = new Map<FleetUnit, Point>();
  let [ticks, moves, sharp] = [0, 0, 0];
  for (fleet.send(units, goal); !fleet.isSettled; ticks++) {
    const before = units.map(({ position }) => position);
    for (const unit of fleet.step()) {
      const step = at(unit.position.x - before[unit.id].x, unit.position.y - before[unit.id].y);
      const last = steps.get(unit) ?? step;
      steps.set(unit, step);
      moves++;
      if (last.x * step.x + last.y * step.y <= 0) sharp++;
    }
    each(units);
  }
  expect(withStatus(units, 'arrived')).toHaveLength(100);
  return { ticks, sharpShare: sharp / moves };
}

const spread = (numbers: number[]) => Math.max(...numbers) - Math.min(...numbers) + 1;

test('a group on open ground goes as a block, by the straight line', () => {
  const offLine = ({ x, y }: Point) => Math.abs((x - 15) * 65 - (y - 15) * 155) / 168;
  const fleet = walled(200, 200, () => false);
  const { ticks, sharpShare } = march(fleet, at(170, 80), (units) => {
    expect(spread(units.map(({ position }) => position.x))).toBeLessThanOrEqual(20);
    expect(Math.max(...units.map(({ position }) => offLine(position)))).toBeLessThan(10);
  });
  expect(ticks).toBeLessThan(1.1 * 155);
  expect(sharpShare).toBeLessThan(0.02);
});

test('a group narrows for a door, and spreads again', () => {
  const rows: number[] = [];
  const fleet = walled(150, 30, (x, y) => x === 50 && (y < 14 || y > 16));
  const { ticks } = march(fleet, at(140, 15), (units) => {
    for (const { position } of units) if (position.x === 90) rows.push(position.y);
  });
  expect(spread(rows)).toBeGreaterThanOrEqual(9);
  expect(ticks).toBeLessThan(1.35 * 125);
});

test.for(['remove', 'send'])('a unit beside a taken goal moves up after a %s', (how) => {
  const fleet = fleetOn('...../.....');
  const [unit, other] = [0, 4].map((x) => fleet.add(fleet.finder(), at(x, 0)));
  fleet.send(unit, at(4, 0));
  fleet.settle();
  if (how === 'remove') fleet.remove(other);
  else fleet.send(other, at(0, 1));
  fleet.settle();
  expect(unit).toMatchObject({ status: 'arrived', position: at(4, 0) });
});

test('of a group on both sides of a wall, only those on the side of the goal arrive', () => {
  const fleet = fleetOn('...#.../...#.../...#...');
  const finder = fleet.finder();
  const units = [0, 1, 5, 6].map((x) => fleet.add(finder, at(x, 1)));
  fleet.send(units, at(4, 1));
  fleet.settle();
  expect(units.map(({ status }) => status)).toEqual(['blocked', 'blocked', 'arrived', 'arrived']);
});

test('a few units that block each other on a tiny map soon rest', () => {
  for (let seed = 0; seed < 150; seed++) {
    const random = new Random(seed);
    const fleet = walled(7, 4, (_, y) => y > 0 && random.below(3) === 0);
    for (const unit of fleet.scatter(random, [fleet.finder(1, 1, { neighbors: 4 })], 5, 0, 6))
      fleet.send(unit, at(random.below(7), random.below(4)));
    expect(fleet.settle(), `seed ${seed}`).toBeLessThan(400);
  }
});

test.for([0.3, 0.5, 0.9])(
  'at a speed of %d, a way takes its cost over that, and is smooth',
  (speed) => {
    const fleet = fleetOn('..33..9.../..#.......');
    const unit = fleet.add(fleet.finder(), at(0, 0), { speed });
    const { cost } = unit.finder.findPath(at(0, 0), at(9, 1));
    let last = unit.exactPosition;
    fleet.send(unit, at(9, 1));
    const ticks = fleet.until(() => {
      const { x, y } = unit.exactPosition;
      expect(Math.hypot(x - last.x, y - last.y)).toBeLessThan(1.5 * speed);
      last = { x, y };
      return unit.status === 'arrived';
    });
    expect(ticks).toBe(Math.ceil(cost / speed));
    expect(last).toEqual(at(9, 1));
  },
);

test('a new speed holds from the next step', () => {
  const fleet = fleetOn('.........');
  const unit = fleet.add(fleet.finder(), at(0, 0), { speed: 0.25 });
  fleet.send(unit, at(8, 0));
  fleet.step();
  fleet.setSpeed(unit, 1);
  expect([unit.speed, fleet.settle()]).toEqual([1, 3 + 7]);
});

test.for([
  [1, 240],
  [2, 52],
])('in a passage %i wide, a fast unit behind a slow one takes about %i ticks', ([width, most]) => {
  const fleet = walled(60, width, () => false);
  const slow = fleet.add(fleet.finder(), at(5, 0), { speed: 0.2 });
  const fast = fleet.add(fleet.finder(), at(0, 0), { speed: 1 });
  fleet.send(slow, at(59, 0));
  fleet.send(fast, at(50, 0));
  expect(fleet.until(() => fast.status === 'arrived')).toBeLessThanOrEqual(most);
  expect(fast.position.x > slow.position.x).toBe(width > 1);
});

test.for([7, 70, -1])(
  'a guard holds a door; the other is %i rows off, or there is none',
  (rows) => {
    const fleet = walled(40, 90, (x, y) => x === 20 && y !== 10 && (rows < 0 || y !== 10 + rows));
    const guard = fleet.add(fleet.finder(), at(20, 10));
    const units = fleet.block(at(3, 8), 4);
    fleet.hold(guard);
    fleet.send(units, at(35, 10));
    expect(fleet.settle()).toBeLessThan(60 + 2 * rows);
    expect(guard).toMatchObject({ status: 'holding', position: at(20, 10) });
    expect(withStatus(units, rows < 0 ? 'blocked' : 'arrived')).toHaveLength(16);
    fleet.stop(guard);
    fleet.settle();
    expect(withStatus(units, 'arrived').filter(({ position }) => position.x > 20)).toHaveLength(16);
  },
);

test('a guard that shuts in most of a group does not stop the rest', () => {
  const fleet = fleetOn('...#......../............/...#........');
  const finder = fleet.finder();
  const units = [at(0, 1), at(1, 1), at(2, 1), at(4, 0)].map((point) => fleet.add(finder, point));
  fleet.hold(fleet.add(finder, at(3, 1)));
  fleet.send(units, at(11, 1));
  fleet.settle();
  expect(units.map(({ status }) => status)).toEqual(['blocked', 'blocked', 'blocked', 'arrived']);
});

test('a unit waits, blocked, for a goal where another holds', () => {
  const fleet = fleetOn('...../.....');
  const [unit, other] = [0, 4].map((x) => fleet.add(fleet.finder(), at(x, 0)));
  fleet.hold(other);
  fleet.send(unit, at(4, 0));
  fleet.settle();
  expect([unit.status, key(unit.position)]).toEqual(['blocked', '3,0']);
  fleet.send(other, at(0, 1));
  fleet.settle();
  expect([unit.status, key(unit.position)]).toEqual(['arrived', '4,0']);
});

test('within stops as soon as it may, also across a wall', () => {
  const fleet = fleetOn('.......#..');
  const unit = fleet.add(fleet.finder(), at(0, 0));
  fleet.send(unit, at(9, 0), { within: 4 });
  fleet.settle();
  expect(unit).toMatchObject({ status: 'arrived', position: at(5, 0) });
});

test('as many touch a rock as there is room for, and the next moves up when one leaves', () => {
  const fleet = walled(20, 11, (x, y) => x === 15 && y === 5);
  const units = fleet.block(at(0, 4), 3);
  fleet.send(units, at(15, 5), { touch: true });
  fleet.settle();
  const miners = withStatus(units, 'arrived');
  expect(miners.map((unit) => gap(unit, at(15, 5)) < 1.5)).toEqual(Array(8).fill(true));
  const [waiting] = withStatus(units, 'blocked');
  fleet.remove(miners[0]);
  fleet.settle();
  expect(waiting.status).toBe('arrived');
});

test('a unit follows another, and goes on to where that was if it is removed', () => {
  const fleet = walled(80, 40, (x, y) => x === 40 && y < 30);
  const leader = fleet.add(fleet.finder(), at(30, 5), { speed: 0.5 });
  const dog = fleet.add(fleet.finder(), at(0, 0), { speed: 1 });
  fleet.send(dog, leader);
  fleet.send(leader, at(75, 5));
  fleet.until(() => leader.position.x > 50);
  expect(gap(dog, leader.position)).toBeLessThan(3);
  fleet.settle();
  expect([dog.status, dog.goal, gap(dog, leader.position) < 1.5]).toEqual([
    'arrived',
    at(75, 5),
    true,
  ]);
  fleet.remove(leader);
  fleet.settle();
  expect(dog.position).toEqual(at(75, 5));
});

test('units of two factions go up by the stairs that their doors let them reach', () => {
  const floor = Grid.fromText('..A.......\n###.......\n..B.......', { A: 1, B: 1 });
  const fleet = new Watched(Grid.stack([floor, Grid.fromText('..........\n'.repeat(3))]));
  for (const y of [0, 2]) fleet.grid.link(at(0, y, 0), at(0, y, 1), 2);
  const units = ['B', 'A'].map((shut, index) =>
    fleet.add(fleet.finder(1, 1, { costs: { [shut]: Infinity } }), at(9, 2 - 2 * index, 0)),
  );
  const doors: string[] = [];
  fleet.send(units, at(9, 1, 1));
  fleet.until(() => {
    for (const { position, id } of units)
      if (position.x === 2 && !position.z) doors[id] = key(position);
    return fleet.isSettled;
  });
  expect(doors).toEqual(['2,0', '2,2']);
  expect(units.map(({ status, position }) => `${status} ${position.z}`)).toEqual([
    'arrived 1',
    'arrived 1',
  ]);
});

test('points are in the terms of the origin', () => {
  const grid = new ShapedGrid(
    drawn(6, 2, () => '.'),
    { origin: at(-5, -1) },
  );
  const fleet = new Watched(grid);
  const unit = fleet.add(fleet.finder(), at(-5, -1), { speed: 0.5 });
  fleet.send(unit, at(0, -1));
  fleet.step();
  expect([unit.exactPosition, fleet.unitAt(at(-4, -1))]).toEqual([at(-4.5, -1), unit]);
});
