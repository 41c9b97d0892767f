import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { describe, expect, test } from 'vitest';
import { WALL, type Grid } from 'wendway';
import { inspectMap, readMap, readScenarios } from 'wendway/formats';
import { OPEN_CELLS } from './open-cells.js';

const DATA = process.env.WENDWAY_DATA ?? '';
const paths = DATA
  ? readdirSync(DATA, { recursive: true }).map((path) => String(path).replaceAll(sep, '/'))
  : [];

function open(path: string) {
  const name = join(DATA, path);
  return {
    name,
    bytes: readFileSync(name),
    readFile: (other) => readFileSync(resolve(dirname(name), other)),
  };
}

function openCells(grid: Grid): number {
  let count = 0;
  for (let y = 0; y < grid.height; y++) {
    for (let x = 0; x < grid.width; x++) if (grid.costAt(x, y) !== WALL) count++;
  }
  return count;
}

describe.skipIf(!DATA)('real maps', () => {
  test('every map has a count', () => {
    const maps = paths.filter((path) =>
      /^images\/.*png$|\.(tmx|tmj|ldtk|yaml)$|(?<!\/tileset)\.json$/.test(path),
    );
    expect(new Set(OPEN_CELLS.map(([path]) => path))).toEqual(new Set(maps));
  });

  test.each(OPEN_CELLS)('%s with %j', async (path, options, width, height, count) => {
    const { grid } = await readMap(open(path), options);
    expect([grid.width, grid.height, openCells(grid)]).toEqual([width, height, count]);
    expect((await inspectMap(open(path))).tiles.length).toBeGreaterThan(0);
  });

  test('a map has the same points in XML and in JSON', async () => {
    const [xml, json] = await Promise.all(
      ['tmx', 'json'].map((kind) =>
        inspectMap(open(`tiled/phaser-tuxemon-town/tuxemon-town.${kind}`)),
      ),
    );
    expect(xml.points.has('Spawn Point')).toBe(true);
    expect(json.points).toEqual(xml.points);
    expect(json.tiles).toEqual(xml.tiles);
  });

  test('each Moving AI map has as many open cells as open characters', async () => {
    const maps = paths.filter((path) => path.endsWith('.map'));
    expect(maps.length).toBeGreaterThan(0);
    for (const file of maps.map(open)) {
      // The header is in small letters.
      const expected = file.bytes.toString().replace(/[^.GS]+/g, '').length;
      expect(openCells((await readMap(file)).grid)).toBe(expected);
    }
  });

  test('each scenario file has a query on every line but the first', () => {
    // Those for maps that change are another format.
    const files = paths.filter(
      (path) => /^movingai.*scen$/.test(path) && !path.includes('/dynamic/'),
    );
    expect(files.length).toBeGreaterThan(0);
    for (const file of files.map(open)) {
      expect(readScenarios(file).length).toBe(file.bytes.toString().trim().split('\n').length - 1);
    }
  });
});
