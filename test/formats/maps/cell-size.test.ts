import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { inspectMap, readMap } from 'wendway/formats';
import { csvLayer, draw, drawn, fileOf, ldtkLayer, pgm, rosYaml, tmx } from './helpers.js';

const ros = (rows: number[][], fields?) =>
  fileOf('a.yaml', rosYaml(fields), { 'map.pgm': pgm(rows) });

test('finer cells open a door in a Tiled map that its tiles would close', async () => {
  const walls =
    '<object y="40" width="40" height="8"/><object x="88" y="40" width="40" height="8"/>';
  const door = '<object name="Door" x="60" y="44"><point/></object>';
  const body = `<objectgroup name="Walls">${walls}</objectgroup><objectgroup>${door}</objectgroup>`;
  const file = fileOf('a.tmx', tmx(body, { width: 4, height: 3, tilewidth: 32, tileheight: 32 }));
  const rowAt = async (cellSize, y) =>
    (await drawn(file, { wallLayer: 'Walls', cellSize })).split('/')[y];
  expect(await rowAt(32, 1)).toBe('####');
  expect(await rowAt(8, 5)).toBe('#####......#####');
  expect(await rowAt(20, 2)).toBe('##..###');
  const map = await readMap(file, { wallLayer: 'Walls', cellSize: 8 });
  expect([map.cellSize, map.points.get('Door')]).toEqual([8, { x: 7, y: 5 }]);
  expect(map.toWorld({ x: 7, y: 5 })).toEqual({ x: 60, y: 44 });
  expect(await inspectMap(file, { cellSize: 20 })).toMatchObject({ width: 7, height: 5 });
});

test('collision shapes and offsets are traced in the finer cells', async () => {
  const shape = '<objectgroup><object x="5" width="5" height="5"/></objectgroup>';
  const tileset = `<tileset tilewidth="10" tileheight="10"><tile id="0">${shape}</tile></tileset>`;
  const layer = csvLayer('A', [1, 0, 0, 1]);
  const file = (body) => fileOf('a.tmx', tmx(tileset + body, { width: 2 }));
  expect(await drawn(file(layer), { wallShapes: true, cellSize: 5 })).toBe('.#../..../...#/....');
  const moved = file(`<group offsetx="5">${layer}</group>`);
  expect(await drawn(moved, { wallLayer: 'A', cellSize: 5 })).toBe('.##./.##./...#/...#');
});

test('in every format, a cell costs as much as the dearest tile under it', async () => {
  const costs = { 0: 1, 1: 1, 2: 3, 3: Infinity };
  const greys = [0, 1, 2, 100];
  const formats = (tiles: number[]) => {
    const rows = [tiles.slice(0, 3), tiles.slice(3)];
    const layerInstances = [ldtkLayer('A', tiles)];
    const raw = rows.map((row) => row.map((tile) => greys[tile]));
    return [
      [fileOf('a.json', rows), 1, 1],
      [fileOf('a.ldtkl', { identifier: 'L', layerInstances }), 8, 8],
      [fileOf('a.tmx', tmx(csvLayer('A', tiles), { tilewidth: 20 })), 20, 10],
      [ros(raw, { mode: 'raw', resolution: 0.05 }), 0.05, 0.05],
    ] as const;
  };
  const tiles = fc.array(fc.nat(3), { minLength: 6, maxLength: 6 });
  const ratios = fc.constantFrom(0.25, 0.5, 0.6, 1, 1.5, 2, 3, 7);
  const holds = fc.asyncProperty(tiles, ratios, async (values, ratio) => {
    for (const [file, width, height] of formats(values)) {
      const cellSize = ratio * height;
      const own = await readMap(file, { costs });
      const { grid, toWorld, toCell } = await readMap(file, { costs, cellSize });
      for (let index = 0; index < grid.width * grid.height; index++) {
        const cell = { x: index % grid.width, y: Math.floor(index / grid.width) };
        const centre = toWorld(cell);
        const under = values.filter((_, at) => {
          const { x, y } = own.toWorld({ x: at % 3, y: Math.floor(at / 3) });
          const reaches = (gap, side) => 2 * Math.abs(gap) < side + cellSize - 1e-6;
          return reaches(x - centre.x, width) && reaches(y - centre.y, height);
        });
        expect(grid.costAt(cell.x, cell.y)).toBe(costs[Math.max(...under)]);
        expect(toCell(centre)).toEqual(cell);
      }
      for (let at = 0; at < 6; at++) {
        const { x, y } = toCell(own.toWorld({ x: at % 3, y: Math.floor(at / 3) }));
        expect(grid.costAt(x, y)).toBeGreaterThanOrEqual(costs[values[at]]);
      }
    }
  });
  await fc.assert(holds, { seed: 1, numRuns: 30 });
});

test("a ROS map's coarser cells start at its origin, and keep the radius clear", async () => {
  const rows = Array.from({ length: 3 }, () => Array(8).fill(255));
  rows[2][0] = 0;
  const { grid, toWorld } = await readMap(ros(rows), { cellSize: 1 });
  expect([draw(grid), toWorld({ x: 0, y: 1 })]).toEqual(['..../#...', { x: -0.5, y: 2.5 }]);
  expect(await drawn(ros(rows), { cellSize: 1, radius: 0.6 })).toBe('#.../##..');
});

test.each([
  [fileOf('a.txt', '..'), 0, /cellSize must be a number above 0/],
  [fileOf('a.txt', '..'), 1e-5, /--cell-size.*limit/],
  [fileOf('a.tmx', tmx('')), 1e-300, /--cell-size/],
  [fileOf('a.tmx', tmx('', { orientation: 'staggered' })), 5, /needs square cells/],
])('refuses case %#', async (file, cellSize, message) => {
  await expect(inspectMap(file, { cellSize })).rejects.toThrow(message);
});
