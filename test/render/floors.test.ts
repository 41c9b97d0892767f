import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { Grid, Pathfinder, ShapedGrid } from 'wendway';
import {
  describeStep,
  Geometry,
  renderFleetSvg,
  renderPng,
  renderStepText,
  renderSvg,
  renderText,
} from 'wendway/render';
import { COLORS } from '../../src/render/colors.js';
import { LAYOUTS, replayOf } from './helpers.js';

const FLOORS = ['....\n.##.', '#...\n....', '....\n...#'];

function house(shape = {}) {
  const grid = Grid.stack(FLOORS.map((text) => new ShapedGrid(Grid.fromText(text), shape)));
  const at = (x: number, y: number, z: number) => ({
    x: grid.origin.x + x,
    y: grid.origin.y + y,
    z,
  });
  grid.link(at(3, 0, 0), at(3, 0, 1), 1);
  const [start, goal] = [at(0, 0, 0), at(1, 0, 1)];
  const finder = new Pathfinder(grid);
  return {
    grid,
    at,
    start,
    goal,
    finder,
    path: finder.findPath(start, goal, { points: 'cells' }).path,
  };
}

const origin = { x: -7, y: 1000 };

test.each([{}, { origin }])('text has the floors side by side, with %j', (shape) => {
  const { grid, path } = house(shape);
  expect(renderText(grid, { path })).toBe('S**@   #G*@   ....\n.##.   ....   ...#');
});

test('text that must fit shows the floors of the route, and says which', () => {
  const { grid, path } = house({ origin });
  expect(renderText(grid, { path, columns: 11 }).split('\n')).toEqual([
    'S**@   #G*@',
    '.##.   ....',
    'Cells (-7,1000) to (-4,1001) of 4×2, at z = 0, 1',
  ]);
  for (const columns of [1, 4, 7]) {
    const lines = renderText(grid, { path, columns }).split('\n').slice(0, -1);
    expect(Math.max(...lines.map((line) => line.length))).toBeLessThanOrEqual(columns);
  }
});

test('floors that are shrunk to fit are parted by a line', () => {
  const floor = Grid.fromTiles(60, 60, '.'.repeat(3600), { '.': 1 });
  const lines = renderText(Grid.stack([floor, floor, floor]), { columns: 36 }).split('\n');
  expect(new Set(lines.slice(0, -1))).toEqual(new Set([Array(3).fill(' '.repeat(10)).join(' │ ')]));
});

test('a search is followed upstairs, and its close-up shows the floor that it is on', () => {
  const { grid, finder, start, goal, at } = house({ origin });
  const search = replayOf(finder.explain(start, goal));
  expect(search.cellAt(goal)).toMatchObject({ ...goal, state: 'current' });
  expect(search.cellAt(at(1, 0, 0))?.state).toBe('closed');
  expect(search.cellAt(at(1, 0, 2))).toBeUndefined();
  expect(describeStep(search.step!)).toMatch(/^Took \(-6,1000,1\)/);
  expect(renderStepText(grid, { search })).toMatch(/^┌.*\n│#{9}│6 [^]*at z = 1$/);
});

test.each(LAYOUTS)('a PNG has each floor where Geometry puts it, in %s', async (layout) => {
  const { grid, at } = house({ layout, origin: { x: -7, y: 3 } });
  const { width, data, palette } = decode(await renderPng(grid));
  const geometry = new Geometry(grid);
  const scale = width / geometry.width;
  const glyphAt = (cell) => {
    const { x, y } = geometry.centerOf(cell);
    expect(geometry.cellAt({ x, y })).toEqual(cell);
    const color = palette![data[Math.floor(y * scale) * width + Math.floor(x * scale)]];
    return color.reduce((sum, channel) => sum * 256 + channel) === COLORS.wall ? '#' : '.';
  };
  const rowOf = (y, z) => [0, 1, 2, 3].map((x) => glyphAt(at(x, y, z))).join('');
  expect([0, 1, 2].map((z) => `${rowOf(0, z)}\n${rowOf(1, z)}`)).toEqual(FLOORS);
});

test('an origin changes no picture', async () => {
  const pictures = async (shape) => {
    const { grid, path, finder, start, goal } = house(shape);
    const search = replayOf(finder.explain(start, goal));
    return Promise.all([
      renderSvg(grid, { path, search }),
      renderPng(grid, { path }),
      renderFleetSvg(grid, [path]),
    ]);
  };
  expect(await pictures({ origin })).toEqual(await pictures({}));
});

test("a fleet's unit leaps to the next floor", async () => {
  const { grid, path } = house();
  const svg = await renderFleetSvg(grid, [path]);
  expect(/values="(.*?)"/.exec(svg)![1]).toBe('16 16;112 16;112 16;272 16;208 16;208 16');
});

test('refuses a point that has no floor, or lies off the window', () => {
  const { grid } = house({ origin });
  for (const start of [origin, { ...origin, z: 3 }, { x: 0, y: 0, z: 0 }]) {
    expect(() => renderText(grid, { start })).toThrow('starts at (-7,1000), with a z from 0 to 2');
  }
});
