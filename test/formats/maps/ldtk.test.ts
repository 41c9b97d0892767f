import { expect, test } from 'vitest';
import { WALL } from 'wendway';
import { inspectMap, readMap } from 'wendway/formats';
import { drawn, fileOf, ldtkLayer } from './helpers.js';

const intGridValues = [
  { value: 1, identifier: 'rock' },
  { value: 2, identifier: 'mud' },
];
const defs = { layers: [{ identifier: 'Ground', intGridValues }] };
const ground = ldtkLayer('Ground', [0, 1, 2, 0, 0, 0], { __pxTotalOffsetX: 4 });
const fences = ldtkLayer('Fences', [0, 0, 0, 7, 0, 0], { __pxTotalOffsetX: 4 });
const entityInstances = [{ __identifier: 'Player', __grid: [5, 3] }];
const entities = ldtkLayer('Things', [], { __type: 'Entities', __gridSize: 4, entityInstances });
const cave = { identifier: 'Cave', layerInstances: [entities, ground, fences] };
const attic = { identifier: 'Attic', layerInstances: [ldtkLayer('Ground', [1, 1, 1, 0, 0, 2])] };
const project = (fields, others?) => fileOf('a.ldtk', { defs, ...fields }, others);
const file = project({ levels: [cave, attic] });

test.each([
  [{ wallLayer: 'Ground' }, '.##/...'],
  [{ wallLayer: ['ground', 'Fences'] }, '.##/#..'],
  [{ wallLayer: 'Ground', costs: { mud: 3 } }, '.#3/...'],
  [{ costLayer: 'Ground', wallLayer: 'Fences', costs: { 1: 2, Mud: 3 } }, '.23/#..'],
  [{ level: 'Attic', costs: { rock: WALL, 2: 4 } }, '###/..4'],
  [{ level: 1, costs: (tile) => ({ rock: WALL, mud: 5 })[tile] }, '###/..5'],
  [{ level: '1', wallLayer: 'Ground' }, '###/..#'],
])('reads with %j', async (options, expected) => {
  expect(await drawn(file, options)).toBe(expected);
});

test('is told from a Tiled map by its content', async () => {
  expect((await inspectMap({ ...file, name: 'a.json' })).format).toBe('ldtk');
});

test('lists what a level holds, with no options', async () => {
  const summary = await inspectMap(file);
  expect(summary).toMatchObject({
    format: 'ldtk',
    width: 3,
    height: 2,
    levels: ['Cave', 'Attic'],
    level: 'Cave',
  });
  expect(summary.layers).toContainEqual({ name: 'Ground', kind: 'intgrid', count: 2 });
  expect(summary.tiles).toContainEqual({ tile: 2, name: 'mud', layer: 'Ground', count: 1 });
  expect(summary.needs).toMatch(/'Ground' \(0, 1 'rock', 2 'mud'\).*--wall-layer/);
});

test('places entities and pixels by the offset and cell size of each layer', async () => {
  const { points, toWorld } = await readMap(file, { wallLayer: 'Ground' });
  expect(points.get('Player')).toEqual({ x: 2, y: 1 });
  expect(toWorld({ x: 2, y: 1 })).toEqual({ x: 24, y: 12 });
});

test.each([
  ['smaller than the cells of its layer', { px: [0, 0], __grid: [0, 0] }, { x: 0, y: 0 }],
  ['on its feet', { px: [12, 16], __pivot: [0.5, 1], __grid: [0, 0] }, { x: 1, y: 1 }],
  ['held by its right edge', { px: [16, 0], __pivot: [1, 0], __grid: [1, 0] }, { x: 1, y: 0 }],
])('places an entity %s on a cell under it', async (_, fields, expected) => {
  const entity = { __identifier: 'Bat', __pivot: [0, 0], width: 8, height: 8, ...fields };
  const coarse = { ...entities, __gridSize: 16, entityInstances: [entity] };
  const source = withLayers(coarse, ldtkLayer('Rock', [0, 0, 0, 0, 0, 0]));
  expect((await inspectMap(source)).points.get('Bat')).toEqual(expected);
});

test('finds levels in several worlds, and in files of their own', async () => {
  const outside = { identifier: 'Attic', layerInstances: null, externalRelPath: 'a/Attic.ldtkl' };
  const worlds = [
    { identifier: 'Low', levels: [cave] },
    { identifier: 'High', levels: [outside] },
  ];
  const split = project({ levels: [], worlds }, { 'a/Attic.ldtkl': attic });
  const wallLayer = 'Ground';
  expect(await drawn(split, { wallLayer })).toBe('.##/...');
  expect(await drawn(split, { wallLayer, world: 'High' })).toBe('###/..#');
  expect(await drawn(split, { wallLayer, level: 'Attic' })).toBe('###/..#');
  expect(await drawn(fileOf('Attic.ldtkl', attic), { wallLayer })).toBe('###/..#');
  await expect(readMap(project({ worlds }), { world: 1 })).rejects.toThrow(/level file 'a\/Attic/);
});

const withLayers = (...layerInstances) =>
  project({ levels: [{ identifier: 'L', layerInstances }] });

test.each([
  [{ wallLayer: 'Hedges' }, '.#./..#'],
  [{ wallLayer: ['Hedges', 'Ground'] }, '##./..#'],
  [{ wallLayer: 'Hedges', costs: { rock: 4 } }, '4#./..#'],
])('takes walls from a layer of tiles, with %j', async (options, expected) => {
  const tiles = { gridTiles: [{ px: [8, 0] }], autoLayerTiles: [{ px: [16, 8] }, { px: [24, 0] }] };
  const hedges = ldtkLayer('Hedges', [], { __type: 'Tiles', ...tiles });
  const source = withLayers(hedges, ldtkLayer('Ground', [1, 0, 0, 0, 0, 0]));
  expect(await drawn(source, options)).toBe(expected);
  expect((await inspectMap(source)).needs).toContain("the tile layers are 'Hedges'");
});

test.each([
  [project({ jsonVersion: '0.6.2' }), {}, /LDtk '0.6.2', and only 0.8 and later.*save it again/],
  [fileOf('data.json', { identifier: 'L', uniqueIdentifer: 'x' }), {}, /simplified export/],
  [file, { level: 'Roof' }, /no level 'Roof'.*'Cave', 'Attic'/],
  [file, { wallLayer: 'Things' }, /no IntGrid or tile layer 'Things'.*'Ground', 'Fences'/],
  [file, { costs: { 1: WALL } }, /--cost-layer/],
  [file, { level: 1, costs: { rock: WALL } }, /whether 2 is a wall.*mud/],
  [file, { level: 1, costs: { rok: WALL } }, /names 'rok'/],
  [withLayers(ldtkLayer('A', [1])), {}, /layer 'A': intGridCsv has 1 values/],
  [withLayers(ldtkLayer('A', [], { __cWid: 1e9 })), {}, /limit/],
  [
    withLayers(ground, { ...fences, __gridSize: 16 }),
    { wallLayer: ['Ground', 'Fences'] },
    /line up/,
  ],
])('refuses case %#', async (source, options, message) => {
  await expect(readMap(source, options)).rejects.toThrow(message);
});
