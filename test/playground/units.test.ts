import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Grid } from 'wendway';
import type { UnitsAnswer } from '../../playground/model/answers.js';
import { readyScene } from '../../playground/model/ready-scenes.js';
import { rebuilt } from '../../playground/model/roster.js';
import type { Scene } from '../../playground/model/scene.js';
import { indexOf, nearestCell, terrainOf } from '../../playground/model/terrain.js';
import { originsOf, type Unit, unitOf } from '../../playground/model/units.js';
import { codeOf } from '../../playground/sharing/code.js';
import { cellsUnder } from '../../playground/worker/room.js';
import { Solver } from '../../playground/worker/solver.js';
import { runCode } from './run-code.js';

const MOTIONS = ['fleet', 'crowd'] as const;

function begin(scene: Scene) {
  const solver = new Solver({ ...scene.terrain, costs: scene.terrain.costs.slice() });
  const [first] = solver.solve(scene, new Map());
  expect(first).toMatchObject({ kind: 'units' });
  const units = solver.units!;
  const edit = (paint: [number, number][], change = (now: Unit[]) => now) => {
    const now = units.answer.units.map(unitOf);
    const next = change(now);
    const origins = originsOf(next, now);
    return solver.solve({ ...scene, units: next }, new Map(paint), origins)[0] as UnitsAnswer;
  };
  const paint = (index: number, cost: number) => edit([[index, cost]]);
  const walk = (isDone = (answer: UnitsAnswer) => answer.isSettled) => {
    for (let tick = 0; tick < 5000 && !isDone(units.answer); tick++) units.step();
    expect(isDone(units.answer)).toBe(true);
    return units.answer;
  };
  return { units, edit, paint, walk };
}

function sceneWith(view: Scene['view'], text: string, units: Scene['units']): Scene {
  return { ...readyScene('blank').scene, view, terrain: terrainOf(Grid.fromText(text)), units };
}

test.each(MOTIONS)('the code of a %s brings each unit to where the page does', (view) => {
  const { scene: ready } = readyScene('warehouse');
  const units = ready.units.map((unit, index) =>
    unit.position.x < 11
      ? rebuilt({ ...unit, goal: { x: 30, y: 8 } }, { speed: 'mixed' }, index)
      : { ...unit, isHolding: unit.size > 1 },
  );
  const scene = { ...ready, view, units };
  const ended = begin(scene).walk().units;
  expect(ended.filter(({ position }) => position.x > 11)).toHaveLength(units.length);
  expect(ended.filter(({ status }) => status === 'holding')).toHaveLength(2);
  const positions = ended.map(({ position: { x, y }, size }) => {
    const toMiddle = view === 'crowd' ? size / 2 : 0;
    return { x: expect.closeTo(x + toMiddle, 9), y: expect.closeTo(y + toMiddle, 9) };
  });
  expect(runCode(codeOf(scene))).toEqual([[positions]]);
});

test.each(MOTIONS)('a door shuts in the midst of a %s that files through it', (view) => {
  const file = Array(16).fill({ position: { x: 1, y: 2 }, size: 1, goal: { x: 11, y: 2 } });
  const wall = '......#......\n'.repeat(2);
  const scene = sceneWith(view, `${wall}.............\n${wall}`, file);
  const door = indexOf(scene.terrain, { x: 6, y: 2 });
  const { paint, walk } = begin(scene);
  const beyond = ({ units }: UnitsAnswer) => units.filter(({ position }) => position.x > 6).length;
  const isInDoor = ({ position }) => indexOf(scene.terrain, nearestCell(position)) === door;
  const before = walk((answer) => beyond(answer) > 1 && answer.units.some(isInDoor));

  expect(paint(door, Infinity).waitingWalls).toEqual([door]);
  const after = walk();
  expect(after.waitingWalls).toEqual([]);
  expect(beyond(after)).toBeLessThanOrEqual(beyond(before) + 2);
  expect(after.units.filter(({ status }) => status === 'blocked')).toHaveLength(16 - beyond(after));
  paint(door, 1);
  expect(walk().units.filter(({ hasArrived }) => hasArrived)).toHaveLength(16);
});

test.each(MOTIONS)('no unit of a %s is lost or left in a wall, whatever is painted', (view) => {
  const mixed = Array.from({ length: 12 }, (_, index) =>
    rebuilt(
      { position: { x: 1, y: 1 }, size: 1, goal: { x: 8, y: 6 } },
      { size: 'mixed', speed: 'mixed' },
      index,
    ),
  );
  const holds = (edits: [number, number][]) => {
    const scene = sceneWith(view, '..........\n'.repeat(8), mixed);
    const { units, paint } = begin(scene);
    for (const [index, cost] of edits) {
      paint(index, (scene.terrain.costs[index] = cost));
      units.step();
    }
    // The second is what a reload would show.
    for (const answer of [
      units.answer,
      begin({ ...scene, units: units.answer.units.map(unitOf) }).units.answer,
    ]) {
      expect(answer.units.map(({ size, speed }) => [size, speed])).toEqual(
        mixed.map(({ size, speed }) => [size, speed]),
      );
      const walls = answer.units
        .filter(({ status }) => status !== 'no-room')
        .flatMap(({ position, size }) => cellsUnder(scene.terrain, nearestCell(position), size))
        .filter((index) => scene.terrain.costs[index] === Infinity);
      expect(answer.waitingWalls).toEqual(expect.arrayContaining(walls));
    }
  };
  const edit = fc.tuple(fc.nat(79), fc.constantFrom(Infinity, Infinity, 1, 5));
  fc.assert(fc.property(fc.array(edit, { minLength: 20, maxLength: 60 }), holds), {
    seed: 7,
    numRuns: 15,
  });
});

test('units that find no room wait for some', () => {
  const { units, paint } = begin(
    sceneWith('fleet', '..#', Array(3).fill({ position: { x: 0, y: 0 }, size: 1 })),
  );
  expect(units.answer.units.map(({ status }) => status)).toEqual(['arrived', 'arrived', 'no-room']);
  expect(paint(2, 1).units[2]).toMatchObject({ status: 'arrived', position: { x: 2, y: 0 } });
});

test('units that have grown fill their own side of a wall, and no more', () => {
  const block = Array.from({ length: 200 }, (_, index) => ({
    position: { x: (index % 10) + (index < 100 ? 0 : 21), y: Math.floor(index / 10) % 10 },
    size: 2,
  }));
  const row = `${'.'.repeat(20)}#${'.'.repeat(60)}\n`;
  const { units } = begin(sceneWith('fleet', row.repeat(12), block)).units.answer;
  const seated = units.filter(({ status }) => status !== 'no-room');
  const west = seated.filter(({ position }) => position.x < 20).length;
  expect(west).toBeGreaterThan(45);
  expect(seated).toHaveLength(west + 100);
});

test.each(MOTIONS)('a %s takes the stairs', (view) => {
  const { scene } = readyScene('floors');
  const units = Array(3).fill({ position: scene.start, size: 1, goal: scene.goal });
  const ended = begin({ ...scene, view, units }).walk().units;
  expect(ended).toMatchObject(Array(3).fill({ hasArrived: true, position: { z: 0 } }));
});

test('the two crowds get past each other, each in its own colour', () => {
  const { units } = begin(readyScene('crossing').scene).walk();
  expect(units).toMatchObject(
    [0, 1].flatMap((group) => Array(72).fill({ group, hasArrived: true })),
  );
});

test.each(MOTIONS)('a %s in a crush is not shaken by a change to some of its units', (view) => {
  const scene = { ...readyScene('crossing').scene, view };
  const { edit, walk } = begin(scene);
  const before = walk(({ tickCount }) => tickCount === (view === 'crowd' ? 150 : 20));
  expect(() => runCode(codeOf({ ...scene, units: before.units }))).not.toThrow();
  const after = edit([], ([, ...others]) => [
    ...others.map((unit, index) => rebuilt(unit, { speed: index === 0 ? 2 : undefined }, index)),
    { position: { x: 0, y: 0 }, size: 2 },
  ]);
  const placesIn = ({ units }: UnitsAnswer) => units.map(({ to }) => to);
  expect(placesIn(after)).toEqual([...placesIn(before).slice(1), { x: 0, y: 0 }]);
  expect(after.units[0].speed).toBe(2);
  expect(walk().units.filter(({ hasArrived }) => hasArrived)).toHaveLength(143);
});

test('a crowd on a mesh takes a gap that cells close, until that is painted over', () => {
  const { scene: ready } = readyScene('polygons');
  const units = [{ position: ready.start, size: 1, goal: ready.goal }];
  const scene = { ...ready, view: 'crowd', units } as const;
  const isHalfWay = ({ units: [unit] }: UnitsAnswer) => unit.position.x > 13;
  const direct = begin(scene);
  expect(direct.walk(isHalfWay).units[0].position.y).toBeCloseTo(7.5, 0);
  const [{ position }] = direct.walk().units;
  expect(runCode(codeOf(scene))).toEqual([[[{ x: position.x + 0.5, y: position.y + 0.5 }]]]);

  const { paint, walk } = begin(scene);
  for (let y = 5; y < 12; y++) paint(indexOf(scene.terrain, { x: 16, y }), Infinity);
  for (const y of [4, 11]) paint(indexOf(scene.terrain, { x: 15, y }), Infinity);
  expect(Math.abs(walk(isHalfWay).units[0].position.y - 7.5)).toBeGreaterThan(5);
  expect(walk().units).toMatchObject([{ hasArrived: true }]);
});
