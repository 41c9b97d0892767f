import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Crowd, findWaypoints, Grid, packCrowd, Pathfinder, ShapedGrid } from 'wendway';
import { unpackCrowd } from 'wendway';
import { NavMesh, PolygonMap } from 'wendway/mesh';
import { rectangle, Scatter } from '../../bench/crowd/scatter.js';
import { walled } from '../../bench/crowd/scenes.js';
import { apart, Referee } from './referee.js';

const TRAITS = { radius: 0.4, speed: 3 };
const at = (x: number, y: number) => ({ x, y });
const open = (width: number, height: number) => walled(width, height, () => false);
const statusesOf = (units) => [...new Set(units.map(({ status }) => status))];

function stageOn(grid: Grid<any>, kind = 'grid') {
  const map = kind === 'grid' ? undefined : PolygonMap.fromGrid(grid);
  const finder = map ? new NavMesh(map, { radius: 0.4 }) : new Pathfinder(grid);
  const crowd = new Crowd(map ?? grid);
  const referee = new Referee(crowd);
  const add = (x: number, y: number, traits = {}) =>
    crowd.add(finder, at(x, y), { ...TRAITS, ...traits });
  const block = (left: number, top: number, side: number) =>
    Array.from({ length: side * side }, (_, index) =>
      add(left + (index % side) + 0.5, top + Math.floor(index / side) + 0.5),
    );
  /** Walls a cell, and gives a function that opens it again. */
  const build = (x: number, y: number) => {
    const obstacle = map?.add(rectangle(x, y, x + 1, y + 1));
    grid.set(x, y, '#');
    referee.noteEdit();
    return () => (map ? map.remove(obstacle!) : grid.set(x, y, '.'));
  };
  return { crowd, finder, referee, add, block, build };
}

describe.for(['grid', 'polygons'] as const)('on a %s', (kind) => {
  test('a lone unit walks the shortest path at its speed, from the first tick, without jerks', () => {
    const scatter = new Scatter(50, 7);
    const finder = scatter.finder(kind);
    for (const { from, to } of scatter.trips) {
      const isMesh = finder instanceof NavMesh;
      const { cost } = isMesh
        ? finder.findPath(from, to)
        : findWaypoints(finder, from, to, { radius: 0.4 });
      const crowd = new Crowd(isMesh ? finder.map : finder.grid);
      const unit = crowd.add(finder, from, TRAITS);
      crowd.send(unit, to);
      let [walked, seconds] = [0, 0];
      while (unit.status === 'moving') {
        const { position, velocity } = unit;
        expect(crowd.step(1 / 30)).toEqual([unit]);
        walked += apart(position, unit.position);
        seconds += 1 / 30;
        if (unit.status === 'moving') expect(apart(velocity, unit.velocity)).toBeLessThan(1.5);
      }
      expect(apart(unit.position, to)).toBeLessThan(1e-9);
      expect(Math.abs(walked / cost - 1)).toBeLessThan(0.01);
      expect(Math.abs(seconds - cost / 3)).toBeLessThan((0.01 * cost) / 3 + 0.1);
    }
  });

  test('a group keeps its shape on open ground, settles round its goal, and is then still', () => {
    const { crowd, referee, block } = stageOn(open(120, 60), kind);
    const units = block(5, 5, 8);
    const before = units.map(({ position }) => position);
    crowd.send(units, at(105, 45));
    for (let tick = 0; tick < 500; tick++) referee.step();
    for (const [index, { position }] of units.entries()) {
      const formerly = apart(before[index], before[0]);
      expect(Math.abs(apart(position, units[0].position) - formerly)).toBeLessThan(0.5);
    }
    expect(referee.settle(30)).toBeGreaterThan(15);
    for (const { position } of units) expect(apart(position, at(105, 45))).toBeLessThan(4.5);
    expect(crowd.step(1)).toEqual([]);
  });

  test('an order given again at every tick changes nothing', () => {
    const [once, often] = [false, true].map((repeats) => {
      const grid = walled(40, 40, (x, y) => x === 20 && y < 30);
      const { crowd, block } = stageOn(grid, kind);
      const units = block(5, 5, 4);
      for (let tick = 0; tick < 900; tick++) {
        if (repeats || tick === 0) crowd.send(units, at(30, 8));
        crowd.step(1 / 30);
      }
      expect(crowd.isSettled).toBe(true);
      return units.map(({ position }) => position);
    });
    expect(often).toEqual(once);
  });

  test('a unit at rest in a passage gives way, and goes back', () => {
    const grid = walled(20, 5, (x, y) => x >= 6 && x < 12 && y !== 2);
    const { crowd, referee, add } = stageOn(grid, kind);
    const [walker, idler] = [add(2, 2.5), add(8, 2.5)];
    crowd.send(walker, at(18, 2.5));
    for (let tick = 0; tick < 90; tick++) referee.step();
    expect(idler.status).toBe('yielding');
    referee.settle(20);
    expect(statusesOf([walker, idler])).toEqual(['arrived']);
    expect(apart(idler.position, at(8, 2.5))).toBeLessThan(1e-6);
  });

  test('a guard that holds a door stays, and the rest take another, or wait for it', () => {
    const grid = walled(21, 15, (x, y) => x === 10 && y !== 3 && y !== 10);
    const { crowd, referee, add, block, build } = stageOn(grid, kind);
    const [guard, units] = [add(10.5, 3.5), block(2, 2, 3)];
    crowd.hold(guard);
    crowd.send(units, at(17, 3));
    referee.settle(30);
    expect([guard.status, guard.position]).toEqual(['holding', at(10.5, 3.5)]);
    expect(statusesOf(units)).toEqual(['arrived']);
    expect(units.every(({ position }) => position.x > 11)).toBe(true);
    build(10, 10);
    crowd.send(units, at(3, 3));
    referee.settle(30);
    expect(statusesOf(units)).toEqual(['blocked']);
    crowd.stop(guard);
    referee.settle(30);
    expect(units.every(({ position }) => position.x < 10)).toBe(true);
  });

  test('a unit that is walled off is blocked, rests, and goes on when a way opens', () => {
    const { crowd, referee, add, build } = stageOn(open(12, 1), kind);
    const unit = add(0.5, 0.5);
    crowd.send(unit, at(11.5, 0.5));
    referee.step();
    const raze = build(6, 0);
    referee.settle(5);
    expect(unit.status).toBe('blocked');
    expect(unit.position.x).toBeCloseTo(5.5, 0);
    raze();
    expect(crowd.isSettled).toBe(false);
    referee.settle(5);
    expect(unit.status).toBe('arrived');
    expect(unit.position.x).toBeCloseTo(11.5);
  });

  test('units that are built over step out, even those that hold', () => {
    const { crowd, referee, block, build } = stageOn(open(15, 15), kind);
    const units = block(5, 5, 5);
    crowd.hold(units[12]);
    for (let cell = 0; cell < 9; cell++) build(6 + (cell % 3), 6 + Math.floor(cell / 3));
    referee.settle(15);
    expect(units[12].status).toBe('holding');
  });

  test('within and touch stop short of a goal', () => {
    const grid = walled(20, 9, (x, y) => x === 15 && y === 6);
    const { crowd, referee, add } = stageOn(grid, kind);
    const [archer, miner] = [add(1, 1), add(1, 6.5)];
    crowd.send(archer, at(18, 1), { within: 5 });
    crowd.send(miner, at(15.5, 6.5), { touch: true });
    referee.settle(10);
    expect(statusesOf([archer, miner])).toEqual(['arrived']);
    expect(archer.position.x).toBeGreaterThanOrEqual(13);
    expect(archer.position.x).toBeLessThan(13.2);
    expect(apart(miner.position, at(15.5, 6.5))).toBeLessThan(1.1);
  });

  test('followers keep up with a leader, and rest when it does', () => {
    const grid = walled(50, 30, (x, y) => x === 25 && y < 22);
    const { crowd, referee, add, block } = stageOn(grid, kind);
    const [leader, pack] = [add(12, 5), block(2, 2, 6)];
    crowd.send(pack, leader, { within: 1.5 });
    for (const goal of [at(40, 8), at(40, 22)]) {
      crowd.send(leader, goal);
      referee.settle(45);
      expect(statusesOf(crowd.units)).toEqual(['arrived']);
      expect(apart(leader.position, goal)).toBeLessThan(0.4);
      for (const { position } of pack) expect(apart(position, goal)).toBeLessThan(6);
    }
  });

  test('a unit that is sent just ahead at every tick slides along a wall', () => {
    const grid = walled(30, 10, (_, y) => y === 5);
    const { crowd, referee, add } = stageOn(grid, kind);
    const unit = add(2, 2);
    for (let tick = 0; tick < 150; tick++) {
      crowd.send(unit, at(unit.position.x + 0.25, unit.position.y + 0.25));
      referee.step();
    }
    expect(unit.position.y).toBeCloseTo(4.6, 1);
    expect(unit.position.x).toBeGreaterThan(11);
  });

  test('no speed or length of step takes a unit through a thin wall', () => {
    const grid = open(30, 10);
    for (let y = 0; y < 10; y++) grid.setEdge(at(14, y), at(15, y), 'wall');
    for (const [speed, seconds] of [
      [1e4, 1 / 30],
      [3, 1e3],
      [1e12, 1e12],
    ]) {
      const { crowd, referee, add } = stageOn(grid, kind);
      const units = [2, 4, 6].map((y) => add(2, y, { speed }));
      crowd.send(units, at(28, 5));
      referee.settle(5 * seconds, seconds);
      expect(statusesOf(units)).toEqual(['blocked']);
      for (const { position } of units) expect(position.x).toBeCloseTo(14, -0.5);
    }
  });

  test('add refuses a taken spot, or with closest takes the nearest free one', () => {
    const grid = walled(20, 20, (x, y) => x === 10 && y === 10);
    const { crowd, referee, add } = stageOn(grid, kind);
    const first = add(5, 5);
    expect(() => add(5.7, 5)).toThrow('at (5.7, 5): unit 0 is in the way');
    expect(() => add(9.7, 10.5)).toThrow("a wall or the map's edge is in the way");
    for (let count = 0; count < 30; count++) {
      const { position } = add(10.5, 10.5, { closest: true });
      expect(referee.fits(position, 0.4) && apart(position, at(10.5, 10.5)) < 4).toBe(true);
    }
    referee.step();
    expect(referee.overlap).toBeLessThan(1e-6);
    expect([crowd.unitAt(at(5.3, 5)), crowd.unitAt(at(5.3, 5.3))]).toEqual([first, undefined]);
  });
});

test('dear ground slows a unit, and setSpeed changes its speed', () => {
  const { crowd, referee, add } = stageOn(Grid.fromText('......~~~~~~......', { '~': 3 }));
  const unit = add(0.5, 0.5);
  crowd.send(unit, at(17.5, 0.5));
  expect(referee.settle(20)).toBeCloseTo((11 + 6 * 3) / 3, 0.5);
  crowd.setSpeed(unit, 6);
  crowd.send(unit, at(0.5, 0.5));
  expect(referee.settle(20)).toBeCloseTo((11 + 6 * 3) / 6, 0.5);
});

test('groups pass each other on one stair between floors', () => {
  const grid = Grid.stack([open(20, 12), open(20, 12)]);
  grid.link({ x: 10, y: 6, z: 0 }, { x: 10, y: 6, z: 1 }, 2);
  const { crowd, finder, referee } = stageOn(grid);
  for (let index = 0; index < 40; index++) {
    const z = index % 2;
    const unit = crowd.add(finder, { x: 3, y: 6, z }, { ...TRAITS, closest: true });
    crowd.send(unit, { x: 16, y: 6, z: 1 - z });
  }
  referee.settle(60);
  expect(statusesOf(crowd.units)).toEqual(['arrived']);
  for (const { position, goal } of crowd.units) expect(apart(position, goal)).toBeLessThan(4);
});

test('a one-way edge is crossed in its own direction only', () => {
  const grid = open(10, 1);
  grid.setEdge(at(4, 0), at(5, 0), 'one-way');
  const { crowd, referee, add } = stageOn(grid);
  const unit = add(0.5, 0.5);
  const endOf = (x: number) => {
    crowd.send(unit, at(x, 0.5));
    referee.settle(10);
    return [unit.status, unit.position.x > 5];
  };
  expect([endOf(9.5), endOf(0.5)]).toEqual([
    ['arrived', true],
    ['blocked', true],
  ]);
});

test('a crowd that was packed in version 1 opens, and goes on', () => {
  const packed = JSON.parse(readFileSync('test/crowd/packed-crowd-1.json', 'utf8'));
  const crowd = unpackCrowd(packed, [new Pathfinder(walled(12, 6, (x, y) => x === 6 && y < 4))]);
  expect(crowd.units.map(({ status }) => status)).toEqual(['moving', 'moving', 'holding']);
  new Referee(crowd, 10).settle(10);
  expect(crowd.units[0].position).toEqual(at(105, 15));
  expect(crowd.units[1].status).toBe('arrived');
});

test('misuse is refused', () => {
  const grid = open(9, 9);
  const { crowd, finder, add } = stageOn(grid);
  const unit = add(1, 1);
  for (const bad of [0, -1, NaN, Infinity, 1e300, '1', undefined] as number[]) {
    expect(() => add(4, 4, { radius: bad })).toThrow('radius must be a number above 0');
    expect(() => add(4, 4, { speed: bad })).toThrow('speed must be a number above 0');
    expect(() => crowd.setSpeed(unit, bad)).toThrow('speed must be');
    expect(() => crowd.step(bad)).toThrow('The length of a step must be');
  }
  expect(() => add(4, 4, { radius: 0.6 })).toThrow('at most 0.5, unless the pathfinder');
  expect(() => add(4, 4, { mass: 1 })).toThrow('Unknown option');
  expect(() => add(9.5, 4)).toThrow('is not on this 9x9 grid');
  expect(() => crowd.send(unit, at(NaN, 0))).toThrow('The goal');
  expect(() => crowd.add(new Pathfinder(open(9, 9)), at(4, 4), TRAITS)).toThrow('own grid');
  expect(() => new Crowd({} as never)).toThrow('a Grid or a PolygonMap');
  expect(() => new Crowd(new ShapedGrid(grid, { wrap: 'x' }))).toThrow('does not wrap');
  expect(() => new Crowd(new ShapedGrid(grid, { layout: 'hex-odd-rows' }))).toThrow("'square'");
  expect(() => packCrowd(crowd, [])).toThrow('lacks the one that unit 0 uses');
  expect(() => unpackCrowd(packCrowd(crowd, [finder]), [new Pathfinder(open(9, 8))])).toThrow(
    'is not like',
  );

  const [polygons, others] = [stageOn(grid, 'polygons'), stageOn(grid, 'polygons')];
  expect(() => polygons.add(4, 4, { radius: 0.5 })).toThrow('at most 0.4, unless the mesh');
  expect(() => polygons.add(40, 4)).toThrow("the map's edge");
  expect(() => polygons.crowd.add(others.finder, at(4, 4), TRAITS)).toThrow('own map');
  expect(() => polygons.crowd.add(finder, at(4, 4), TRAITS)).toThrow('a NavMesh');
  expect(() => crowd.add(others.finder, at(4, 4), TRAITS)).toThrow('a Pathfinder');
  expect(() => new Crowd(polygons.crowd.map, { cellSize: 2 })).toThrow('Unknown option');
  expect(crowd.units).toEqual([unit]);
});
