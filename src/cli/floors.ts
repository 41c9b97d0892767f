import { Option } from 'commander';
import type { MapFile } from '../formats/file.js';
import { blaming, FormatError, listOf } from '../formats/format-error.js';
import { formatOf } from '../formats/maps/detect.js';
import { readMap } from '../formats/maps/read-map.js';
import type { LoadedMap, MapOptions } from '../formats/maps/types.js';
import { Grid } from '../grid/grid.js';
import { TEXT_COSTS } from '../grid/map/tile-costs.js';
import type { FloorPoint, Layout, Point } from '../index.js';
import { spellPoint } from '../render/describe.js';
import { floorsOf } from '../render/geometry.js';
import { show, WendwayError } from '../search/errors.js';
import { FlagGroup, MAP_FLAGS, PLACE_FLAGS } from './flags.js';
import { withLayout } from './layout.js';
import { type NamedGrid, Places } from './places.js';
import { amount, numbersIn, repeated } from './values.js';

/** The flags that join several maps into floors. */
export const FLOOR_FLAGS = new FlagGroup<{ stairs?: string[]; stairCost?: number }>(
  'Floors (several maps, the lowest first):',
  [
    new Option(
      '--stairs <foot[:head]>',
      'a tile, a name or a place that leads to the next floor; can be repeated',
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
  const map = { ...floors[0], grid, points: pointsOf(floors) };
  const places = new Places(files[0], map, PLACE_FLAGS.pick(flags).units);
  for (const text of stairs) {
    for (const [foot, head] of flightsOf(map, places, text)) grid.link(foot, head, stairCost ?? 1);
  }
  return map;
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

/** The flights that one `--stairs` names. Throws if it leaves a foot or a head without the other. */
function flightsOf(map: NamedGrid, places: Places, text: string): FloorPoint[][] {
  const [foot, head] = endsOf(text);
  const [feet, heads] = [foot, head].map((mark) => cellsMarked(map, places, mark));
  if (foot !== head && feet.length === 1 && heads.length === 1) return [[feet[0], heads[0]]];

  const top = map.grid.floorCount - 1;
  const flights = Array.from({ length: top }, (_, z) => {
    const below = feet.filter((cell) => cell.z === z);
    const above = heads.filter((cell) => cell.z === z + 1);
    if (foot !== head && below.length === 1 && above.length === 1) return [[below[0], above[0]]];
    const hasHead = new Set(above.map(spellPoint));
    return below
      .map((cell) => [cell, { ...cell, z: z + 1 }])
      .filter(([, overhead]) => hasHead.has(spellPoint(overhead)));
  }).flat();

  const joined = new Set(flights.flat().map(spellPoint));
  const ends = [...feet.filter(({ z }) => z < top), ...heads.filter(({ z }) => z > 0)];
  const stray = ends.find((cell) => !joined.has(spellPoint(cell)));
  if (stray === undefined && flights.length > 0) return flights;
  const problem = stray
    ? `the one at ${places.spell(stray)} has no other end right above or below it`
    : 'no floor has its foot with its head on the next';
  throw new WendwayError(
    `--stairs ${text}: ${problem}; name both ends, as in --stairs 3,4,0:9,9,1`,
  );
}

/** The cells of all floors that have this name, or else this position, or else this tile. */
function cellsMarked({ grid, points }: NamedGrid, places: Places, mark: string): FloorPoint[] {
  const isNamed = (name: string): boolean =>
    name === mark || name.replace(/(#\d+)?(@\d+)?$/, '') === mark;
  const named = [...points].flatMap(([name, cell]) => (isNamed(name) ? [cell as FloorPoint] : []));
  if (named.length > 0) return named;
  const numbers = numbersIn(mark) ?? [];
  if (numbers.length > 1) {
    const texts = numbers.length > 2 ? [mark] : floorsOf(grid).map((z) => [...numbers, z].join());
    return texts.map((text) => places.cellOf('--stairs', text) as FloorPoint);
  }
  const { tiles, lattice } = grid.board;
  const cells: FloorPoint[] = [];
  for (let cell = 0; cell < lattice.cellCount; cell++) {
    if (String(tiles.at(cell)) === mark) cells.push(lattice.pointOf(cell) as FloorPoint);
  }
  if (cells.length > 0) return cells;
  const known = listOf([...points.keys()]);
  throw new WendwayError(
    `--stairs ${show(mark)} is no tile or place; the named points are ${known}`,
  );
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
