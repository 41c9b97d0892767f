import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Grid, packGrid, Pathfinder, ShapedGrid, unpackGrid, WALL, WendwayError } from 'wendway';
import { at, drawn, gridOf } from './drawn.js';
import { anyWorld, forSeeds } from './worlds.js';

const throughJson = (grid) => unpackGrid(JSON.parse(JSON.stringify(packGrid(grid))));

const contentsOf = (grid) => ({
  shape: [grid.constructor, grid.width, grid.height, grid.layout, grid.wrap],
  cells: Array.from({ length: grid.width * grid.height }, (_, cell) => {
    const [x, y] = [cell % grid.width, Math.floor(cell / grid.width)];
    return [grid.get(x, y), grid.costAt(x, y)];
  }),
  edges: grid.edges(),
  links: grid.links(),
});

test('a ShapedGrid keeps the edges and links of its source, or refuses it', () => {
  const grid = gridOf('.../...');
  grid.setEdge(at(0, 0), at(1, 0), 'wall');
  grid.setEdge(at(2, 1), at(2, 0), 'one-way');
  grid.link(at(0, 1), at(2, 0), 3, { oneWay: true });
  const copy = new ShapedGrid(grid, { wrap: 'x' });
  expect([copy.edges(), copy.links()]).toEqual([grid.edges(), grid.links()]);
  expect(() => new ShapedGrid(grid, { layout: 'hex-odd-rows' })).toThrow('do not fit');
});

describe('through JSON, a packed grid', () => {
  test('keeps its shape, tiles, costs, edges and links', () => {
    forSeeds(60, (random) => {
      const { world, edit } = anyWorld(random);
      random.some(4, edit);
      expect(contentsOf(throughJson(world.grid))).toEqual(contentsOf(world.grid));
    });
  });

  test.each([
    ['walls that are their own cost', Grid.fromCosts(3, 1, [0.1, WALL, 1e100])],
    ['numbers and strings that look alike', Grid.fromRows([[1, '1', 'Infinity']], () => 2)],
    ['odd names', Grid.fromRows([['__proto__', '\ud83c', '']], (tile) => `${tile}`.length + 1)],
    ['more cells than one piece holds', gridOf('.#3'.repeat(5000))],
  ])('keeps %s', (_, grid) => {
    expect(contentsOf(throughJson(grid))).toEqual(contentsOf(grid));
  });

  test('keeps the costs of tiles that are not on the map', () => {
    const [named, own] = [gridOf('..', { '~': 5 }), Grid.fromCosts(2, 1, [1, 1])];
    own.setCost('~', 5);
    for (const copy of [named, own].map(throughJson)) {
      copy.set(1, 0, '~');
      expect(copy.costAt(1, 0)).toBe(5);
    }
  });

  test('is refused if it is cut off or changed', () => {
    const { data, ...rest } = packGrid(gridOf('.#3'.repeat(5000)));
    const changed = data.with(1, `BBBB${data[1].slice(4)}`);
    for (const damaged of [data.slice(0, -1), changed, []])
      expect(() => unpackGrid({ ...rest, data: damaged })).toThrow(WendwayError);
  });
});

describe('a sample of a later version opens whole', () => {
  const sample = (version) =>
    unpackGrid(JSON.parse(readFileSync(`test/grid/packed-grid-${version}.json`, 'utf8')));

  test('2, with a shape, edges, a link and a changed cost', () => {
    const grid = sample(2);
    expect([drawn(grid), grid.layout, grid.wrap]).toEqual(['.#../.~../..#.', 'hex-odd-rows', 'x']);
    expect([grid.costAt(1, 1), grid.isStacked, grid.origin]).toEqual([3, false, at(0, 0)]);
    expect(grid.edges()).toEqual([
      { from: at(0, 0), to: at(0, 1), state: 'wall' },
      { from: at(3, 1), to: at(2, 1), state: 'one-way' },
    ]);
    expect(grid.links()).toEqual([{ from: at(0, 0), to: at(1, 2), cost: 0.5 }]);
  });

  test('3, with floors and an origin', () => {
    const { costs } = new Pathfinder(sample(3), { neighbors: 4 }).flowField({ x: -2, y: 8, z: 1 });
    expect([...costs]).toEqual([13, WALL, 9, 12, 11, 10, 1, 6, 7, 0, 7, WALL]);
  });
});

describe('a grid packed in version 1', () => {
  // Each sample is what that release's packGrid gave, with the costs of its flow field to (3, 0).
  const cells = Uint16Array.of(0, 1, 2, 0, 0, 3, 0, 0, 0, 0, 1, 0);
  const digits = { 1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 6, 7: 7, 8: 8, 9: 9 };
  const textCosts = { ...digits, '.': 1, ' ': 1, S: 1, G: 1, '#': WALL };
  const unpacked = (fields) =>
    unpackGrid({ version: 1, width: 4, height: 3, cells, shaped: undefined, ...fields });
  const fieldOn = (grid, options?) => [...new Pathfinder(grid, options).flowField(at(3, 0)).costs];

  test('from text', () => {
    const grid = unpacked({ palette: ['.', '#', '~', '3'], costs: { ...textCosts, '~': 5 } });
    expect(drawn(grid)).toBe('.#~./.3../..#.');
    expect(fieldOn(grid, { neighbors: 4 })).toEqual([7, WALL, 1, 0, 6, 3, 2, 1, 7, 6, WALL, 2]);
    grid.set(0, 0, '9');
    expect(grid.costAt(0, 0)).toBe(9);
  });

  test('whose tiles are their own costs', () => {
    const grid = unpacked({ palette: [1, WALL, 0.5, 2.5], costs: undefined });
    expect(fieldOn(grid, { neighbors: 4 })).toEqual([6, WALL, 1, 0, 5, 2.5, 1.5, 1, 6, 5, WALL, 2]);
    grid.set(0, 0, 0.75);
    expect(grid.costAt(0, 0)).toBe(0.75);
  });

  test('with too many costs for a palette', () => {
    const values = new Float64Array(90_000).map((_, cell) => 1 + cell);
    const grid = unpacked({ width: 300, height: 300, cells: values, palette: [] });
    expect([grid.costAt(5, 0), grid.costAt(299, 299)]).toEqual([6, 90_000]);
  });

  test('with a shape, edges and links', () => {
    const passages = [
      { kind: 'edge', from: 0, to: 4, forward: false, backward: false },
      { kind: 'edge', from: 7, to: 6, forward: true, backward: false },
      { kind: 'edge', from: 2, to: 3, forward: true, backward: false },
      { kind: 'link', from: 0, to: 9, forward: 0.5, backward: Infinity },
      { kind: 'link', from: 11, to: 2, forward: 0.25, backward: 0.25 },
      { kind: 'link', from: 7, to: 8, forward: 0, backward: Infinity },
    ];
    const grid = unpacked({
      cells: Uint16Array.of(0, 1, 0, 0, 0, 2, 0, 0, 0, 0, 1, 0),
      palette: ['.', '#', '3'],
      costs: textCosts,
      shaped: { shape: { layout: 'hex-odd-rows', wrap: 'x' }, passages },
    });
    expect(grid).toBeInstanceOf(ShapedGrid);
    expect(fieldOn(grid)).toEqual([1, WALL, 1, 0, 2, 2, 1, 1, 2, 3, WALL, 1.25]);
    expect(grid.edges()).toEqual([
      { from: at(0, 0), to: at(0, 1), state: 'wall' },
      { from: at(2, 0), to: at(3, 0), state: 'one-way' },
      { from: at(3, 1), to: at(2, 1), state: 'one-way' },
    ]);
    expect(grid.links()).toEqual([
      { from: at(0, 0), to: at(1, 2), cost: 0.5 },
      { from: at(2, 0), to: at(3, 2), cost: 0.25 },
      { from: at(3, 1), to: at(0, 2), cost: 0 },
      { from: at(3, 2), to: at(2, 0), cost: 0.25 },
    ]);
  });
});
