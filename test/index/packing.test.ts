import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import {
  Grid,
  packPathfinder,
  packRouter,
  Graph,
  Pathfinder,
  Router,
  unpackPathfinder,
  WALL,
  WendwayError,
} from 'wendway';
import { GRID_INDEX_VERSION } from '../../src/grid/search/index/grid-index.js';
import { openStored, store } from '../../src/search/stored.js';
import { at, drawn, finderOn, gridOf } from '../grid/drawn.js';
import { FlatMap } from '../grid/flat.js';
import { Random } from '../grid/worlds.js';
import { roomsOf } from './winding.js';

function prepared() {
  const finder = new Pathfinder(roomsOf(new FlatMap(63, 63), new Random(1)).toGrid());
  finder.prepare();
  return finder;
}

test('bytes of version 1 open, whole', () => {
  const finder = unpackPathfinder(readFileSync(new URL('version-1.wendway', import.meta.url)));
  expect([drawn(finder.grid), finder.grid.wrap]).toEqual(['..#./.3#./..#.', 'y']);
  expect(finder.findPath(at(0, 0), at(3, 2)).cost).toBe(10 + 20 + 5 + 10);
  expect(finder.findPath(at(0, 0), at(1, 0)).cost).toBe(30);
  expect(finder.findPath(at(3, 0), at(1, 1)).status).toBe('no-path');
});

test('bytes of version 2 open with their floors and origin', () => {
  const finder = unpackPathfinder(readFileSync(new URL('version-2.wendway', import.meta.url)));
  const [west, east] = [-2, 1].map((x) => ({ x, y: 10, z: 0 }));
  expect(finder.grid).toMatchObject({ floorCount: 2, origin: at(-2, 10) });
  // Round a thin wall, up the stairs, along the upper floor, and down a one-way link.
  expect(finder.findPath(west, east).cost).toBe(8 + 2 + 3 + 3 + 2);
  expect(finder.findPath(east, west).status).toBe('no-path');
});

test.each([
  { algorithm: 'greedy', heuristic: 'euclidean' },
  { heuristicWeight: 3 },
  { heuristicWeight: 0.5, corners: 'squeeze' },
  { size: { width: 2, height: 1 }, margin: { distance: 2, cost: 3 } },
] as const)('a copy keeps the options %o', (options) => {
  const grid = new FlatMap(30, 30).scatter(new Random(1), 0.1, [WALL, 3]).toGrid();
  const finder = new Pathfinder(grid, options);
  const ask = (asked) => asked.findPath(at(1, 1), at(27, 28), { closest: true, escape: true });
  expect(ask(unpackPathfinder(packPathfinder(finder)))).toEqual(ask(finder));
  expect(ask(finder)).not.toEqual(ask(new Pathfinder(grid)));
});

test("a unit's function for costs becomes a table, laid over the grid's costs", () => {
  const grid = gridOf('.w3.', { w: WALL });
  const finder = new Pathfinder(grid, { costs: (tile) => (tile === 'w' ? 2 : undefined) });
  const copy = unpackPathfinder(packPathfinder(finder));
  copy.grid.setCost('3', 5);
  expect(copy.findPath(at(0, 0), at(3, 0)).cost).toBe(2 + 5 + 1);
});

test("a unit's function also prices the tiles that are not on the map yet", () => {
  const grid = Grid.fromTiles(3, 1, [0, 0, 0], { 0: 1, 1: 1, 2: 1 });
  const speeds = [{ cost: 2 }, { cost: 7 }];
  const finder = new Pathfinder(grid, { costs: (tile) => speeds[tile].cost });
  const copy = unpackPathfinder(packPathfinder(unpackPathfinder(packPathfinder(finder))));
  copy.grid.set(1, 0, 1);
  expect(copy.findPath(at(0, 0), at(2, 0)).cost).toBe(7 + 2);
  copy.grid.set(1, 0, 2);
  expect(() => copy.findPath(at(0, 0), at(2, 0))).toThrow(/tile 2 has no cost/);
});

test('where tiles are their own costs, a copy takes a new wall, and guesses no other cost', () => {
  const grid = Grid.fromCosts(3, 1, [1, 1, 1]);
  const copy = unpackPathfinder(
    packPathfinder(new Pathfinder(grid, { costs: (cost) => 2 * +cost })),
  );
  copy.grid.set(1, 0, WALL);
  expect(copy.findPath(at(0, 0), at(2, 0)).status).toBe('no-path');
  copy.grid.set(1, 0, 7);
  expect(() => copy.findPath(at(0, 0), at(2, 0))).toThrow(/tile 7 has no cost/);
});

test('pathfinders share an index in shared memory, and never write to it', () => {
  const bytes = packPathfinder(prepared());
  const shared = new Uint8Array(new SharedArrayBuffer(bytes.length));
  shared.set(bytes);
  const [one, other] = [unpackPathfinder(shared), unpackPathfinder(shared.buffer)];
  const { snapshot, landmarks, subgoals } = one.context.index!.data;
  for (const array of [snapshot.masks, landmarks.levels, subgoals!.jumps, subgoals!.hierarchy.runs])
    expect(array.buffer).toBe(shared.buffer);
  for (let x = 0; x < 63; x++) one.grid.set(x, 0, 1);
  const ends = [at(0, 0), at(62, 0)] as const;
  expect(one.findPath(...ends, { within: 1 }).cost).toBe(61);
  expect(other.findPath(...ends)).toEqual(prepared().findPath(...ends));
  one.prepare();
  expect(Buffer.from(shared).equals(bytes)).toBe(true);
});

test('an index of another version is built again', () => {
  const format = { kind: 'pathfinder', version: 2, indexVersion: GRID_INDEX_VERSION } as const;
  const bytes = packPathfinder(prepared());
  const older = store({ ...format, indexVersion: 'other' }, openStored(bytes, format).content, {});
  expect(Buffer.from(packPathfinder(unpackPathfinder(older))).equals(bytes)).toBe(true);
});

test.each<[string, () => unknown, RegExp]>([
  [
    'a heuristic function',
    () => packPathfinder(finderOn('..', { heuristic: () => 0 })),
    /function/,
  ],
  ['a grid', () => packPathfinder(Grid.fromText('..') as any), /must be a Pathfinder/],
  ['cut-off bytes', () => unpackPathfinder(packPathfinder(prepared()).subarray(0, -8)), /cut off/],
  [
    'damaged bytes',
    () => unpackPathfinder(packPathfinder(prepared()).fill(7, 9000, 9001)),
    /damaged/,
  ],
  [
    'a router',
    () => unpackPathfinder(packRouter(new Router(Graph.directed([[1, 2, 3]])))),
    /packed 'router'/,
  ],
])('%s is refused', (_, call, message) => {
  expect(call).toThrow(WendwayError);
  expect(call).toThrow(message);
});
