import { Option } from 'commander';
import type { MapFile } from '../formats/file.js';
import { blaming, FormatError } from '../formats/format-error.js';
import { formatOf } from '../formats/maps/detect.js';
import { readMap } from '../formats/maps/read-map.js';
import type { LoadedMap, MapOptions } from '../formats/maps/types.js';
import { Grid } from '../grid/grid.js';
import { TEXT_COSTS } from '../grid/map/tile-costs.js';
import type { FloorPoint, Layout, Point } from '../index.js';
import { isOnGrid } from '../render/geometry.js';
import { WendwayError } from '../search/errors.js';
import { FlagGroup, MAP_FLAGS } from './flags.js';
import { withLayout } from './layout.js';
import { amount, numbersIn, repeated } from './values.js';

/** The flags that join several maps into floors. */
export const FLOOR_FLAGS = new FlagGroup<{ stairs?: string[]; stairCost?: number }>(
  'Floors (several maps, the lowest first):',
  [
    new Option(
      '--stairs <foot[:head]>',
      'a tile, a name or X,Y that leads to the next floor; can be repeated',
    ).argParser(repeated),
    new Option('--stair-cost <cost>', 'of going up or down a floor (default: 1)').argParser(amount),
  ],
);

/** Reads the map in one file, or those in several as the floors of one grid, joined by stairs. */
export async function readFloors(
  files: MapFile[],
  flags: object & { layout?: Layout },
): Promise<LoadedMap> {
  const { stairs = [], stairCost } = FLOOR_FLAGS.pick(flags);
  if (files.length === 1 && (stairs.length > 0 || stairCost !== undefined)) {
    throw new WendwayError('stairs need floors: give a map for each, the lowest first');
  }
  if (files.length > 1 && stairs.length === 0) {
    throw new WendwayError('several maps are floors, so name what joins them with --stairs');
  }
  const floors: LoadedMap[] = [];
  for (const file of files) {
    const options = withStairTiles(file, MAP_FLAGS.pick(flags), stairs.flatMap(endsOf));
    floors.push(withLayout(file, await readMap(file, options), flags.layout));
    checkLinesUp(file, floors.at(-1)!, files[0], floors[0]);
  }
  if (floors.length === 1) return floors[0];

  const grid = blaming(files[0], () => Grid.stack(floors.map((floor) => floor.grid)));
  for (const text of stairs) {
    for (const [foot, head] of flightsOf(floors, text)) grid.link(foot, head, stairCost ?? 1);
  }
  return { ...floors[0], grid, points: pointsOf(floors) };
}

/** What marks the foot of a flight of stairs, and what marks its head. */
function endsOf(text: string): string[] {
  return /^(.+?):(.+)$/.exec(text)?.slice(1) ?? [text, text];
}

/** In a text map, a character that marks stairs is open unless the costs say otherwise. */
function withStairTiles(file: MapFile, options: MapOptions, marks: string[]): MapOptions {
  const tiles = marks.filter((mark) => mark.length === 1 && !Object.hasOwn(TEXT_COSTS, mark));
  if (tiles.length === 0 || formatOf(file, options.format) !== 'text') return options;
  const open = Object.fromEntries(tiles.map((tile) => [tile, 1]));
  return { ...options, costs: Object.assign(open, options.costs) };
}

function checkLinesUp(
  file: MapFile,
  floor: LoadedMap,
  lowestFile: MapFile,
  lowest: LoadedMap,
): void {
  const [own, wanted] = [floor, lowest].map(({ grid: { width, height }, units, toWorld }) => {
    const [first, last] = [toWorld({ x: 0, y: 0 }), toWorld({ x: width - 1, y: height - 1 })];
    const span = ` from ${first.x},${first.y} to ${last.x},${last.y} in ${units}`;
    return `${width}x${height} cells${units === 'cells' ? '' : span}`;
  });
  if (own === wanted) return;
  const problem = `it is ${own}, but ${lowestFile.name} is ${wanted}; floors must line up`;
  throw new FormatError(file, problem);
}

/**
 * Each foot on a floor with the head right above it. Where there is just one of each, they are
 * joined wherever they lie, unless they are the same tile, which may as well lead the other way.
 */
function flightsOf(floors: LoadedMap[], text: string): FloorPoint[][] {
  const [foot, head] = endsOf(text);
  const flights = floors.slice(1).flatMap((above, z) => {
    const [feet, heads] = [cellsMarked(floors[z], foot, z), cellsMarked(above, head, z + 1)];
    const isPair = feet.length === 1 && heads.length === 1;
    if (isPair && (foot !== head || above.points.has(head))) return [[feet[0], heads[0]]];
    const hasHead = new Set(heads.map(({ x, y }) => `${x},${y}`));
    const pairs = feet.filter(({ x, y }) => hasHead.has(`${x},${y}`));
    return pairs.map((cell) => [cell, { ...cell, z: z + 1 }]);
  });
  if (flights.length > 0) return flights;
  throw new WendwayError(
    `--stairs ${text} joins no floors: it must be a tile, a named point or X,Y, ` +
      'with its foot on one floor and its head right above, on the next',
  );
}

/** The cells of a floor that have this name, or else this position, or else this tile. */
function cellsMarked({ grid, points }: LoadedMap, mark: string, z: number): FloorPoint[] {
  const named = [...points].filter(([name]) => name === mark || name.replace(/#\d+$/, '') === mark);
  if (named.length > 0) return named.map(([, cell]) => ({ ...cell, z }));
  const numbers = numbersIn(mark) ?? [];
  if (numbers.length > 1) {
    const [x, y, floor = z] = numbers;
    const isCell = numbers.length <= 3 && numbers.every(Number.isInteger);
    return isCell && floor === z && isOnGrid(grid, { x, y }) ? [{ x, y, z }] : [];
  }
  const cells: FloorPoint[] = [];
  for (let y = 0; y < grid.height; y++) {
    for (let x = 0; x < grid.width; x++)
      if (String(grid.get(x, y)) === mark) cells.push({ x, y, z });
  }
  return cells;
}

/** A name that several floors have becomes `name@z`. */
function pointsOf(floors: LoadedMap[]): Map<string, Point> {
  const isShared = (name: string): boolean =>
    floors.filter(({ points }) => points.has(name)).length > 1;
  return new Map(
    floors.flatMap(({ points }, z) =>
      Array.from(
        points,
        ([name, cell]) => [isShared(name) ? `${name}@${z}` : name, { ...cell, z }] as const,
      ),
    ),
  );
}
