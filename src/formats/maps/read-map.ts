import type { Point } from '../../grid/map/lattice.js';
import { WRAPS } from '../../grid/map/shape.js';
import { layOver, TILE_COSTS } from '../../grid/map/tile-costs.js';
import { ShapedGrid } from '../../grid/shaped-grid.js';
import {
  A_BOOLEAN,
  aNumber,
  check,
  checkOptions,
  oneOf,
  type Rule,
  type Rules,
} from '../../search/options.js';
import { unpacked } from '../companions.js';
import { checkFile, type MapFile } from '../file.js';
import { blaming, flagOf, FormatError } from '../format-error.js';
import { WallsUnknown, type MapContents, type MapReader } from './contents.js';
import { formatOf } from './detect.js';
import { resized } from './resample.js';
import {
  MAP_FORMATS,
  type LoadedMap,
  type MapFormat,
  type MapOptions,
  type MapSummary,
} from './types.js';

interface Format {
  readonly title: string;
  /** The options that it takes besides {@link COMMON_OPTIONS}. */
  readonly options?: readonly (keyof MapOptions)[];
  /** A reader and its libraries load only when a file needs them. */
  readonly load: () => Promise<{ read: MapReader }>;
}

const COMMON_OPTIONS: readonly string[] = ['format', 'costs', 'cellSize', 'wrap'];

const FORMATS: Readonly<Record<MapFormat, Format>> = {
  text: { title: 'a text map', load: () => import('./text.js') },
  movingai: { title: 'a Moving AI map', load: () => import('./movingai.js') },
  tiled: {
    title: 'a Tiled map',
    options: ['wallLayer', 'wallProperty', 'wallShapes', 'costProperty', 'project'],
    load: () => import('./tiled/read.js'),
  },
  ldtk: {
    title: 'an LDtk project',
    options: ['wallLayer', 'costLayer', 'level', 'world'],
    load: () => import('./ldtk/read.js'),
  },
  ros: { title: 'a ROS map', options: ['unknown', 'radius'], load: () => import('./ros/read.js') },
  png: { title: 'a PNG picture', load: () => import('./picture.js') },
  jpeg: { title: 'a JPEG picture', load: () => import('./picture.js') },
  bmp: { title: 'a BMP picture', load: () => import('./picture.js') },
  csv: { title: 'a table', load: () => import('./csv.js') },
  json: { title: 'a JSON array', load: () => import('./json.js') },
};

const A_NAME: Rule = { expected: 'a name', accepts: (value) => typeof value === 'string' };

const A_NAME_OR_INDEX: Rule = {
  expected: 'a name or an index from 0',
  accepts: (value) => A_NAME.accepts(value) || (Number.isInteger(value) && Number(value) >= 0),
};

const A_POSITION: Rule = {
  expected: '{ x, y } with finite numbers',
  accepts: (value) => Number.isFinite(Object(value).x) && Number.isFinite(Object(value).y),
};

/** The rules for {@link MapOptions}. */
export const MAP_RULES: Rules<MapOptions> = {
  format: oneOf(...MAP_FORMATS),
  costs: TILE_COSTS,
  wallLayer: {
    expected: 'a name or a list of names',
    accepts: (value) => [value].flat().length > 0 && [value].flat().every(A_NAME.accepts),
  },
  wallProperty: A_NAME,
  wallShapes: A_BOOLEAN,
  costProperty: A_NAME,
  project: A_NAME,
  costLayer: A_NAME,
  level: A_NAME_OR_INDEX,
  world: A_NAME_OR_INDEX,
  unknown: oneOf('wall', 'open'),
  radius: aNumber('a number of metres, 0 or more', (value) => value >= 0 && value < Infinity),
  cellSize: aNumber('a number above 0', (value) => value > 0 && value < Infinity),
  wrap: oneOf(...WRAPS),
};

/**
 * Reads a map of any format. Rejects with a {@link FormatError} if the file is damaged or too
 * large, or if neither it nor the options say what is a wall.
 *
 * @example
 * const file = { name: 'town.tmx', bytes: await readFile('town.tmx') };
 * const { grid, points } = await readMap(file, { wallLayer: 'Walls' });
 * new Pathfinder(grid).findPath(points.get('Spawn')!, points.get('Exit')!);
 */
export async function readMap(file: MapFile, options: MapOptions = {}): Promise<LoadedMap> {
  const { format, contents } = await openMap('readMap', file, options);
  return load(file, format, contents, options);
}

/**
 * Lists what a map file holds. Unlike {@link readMap} it needs no options: where the walls are
 * unknown, the summary has `needs` in place of `map`.
 *
 * @example
 * const { layers, tilesWithShapes } = await inspectMap(file);
 * const options = tilesWithShapes > 0 ? { wallShapes: true } : { wallLayer: layers[0].name };
 */
export async function inspectMap(file: MapFile, options: MapOptions = {}): Promise<MapSummary> {
  const { format, contents } = await openMap('inspectMap', file, options);
  const { units, cellSize } = contents.coordinates;
  const summary: MapSummary = {
    format,
    width: contents.width,
    height: contents.height,
    layout: contents.layout ?? 'square',
    units,
    cellSize,
    ...noDetails(),
    ...contents.describe?.(),
    tiles: contents.countTiles(),
    points: pointsOf(contents),
  };
  try {
    return { ...summary, map: load(file, format, contents, options) };
  } catch (error) {
    if (error instanceof WallsUnknown) return { ...summary, needs: error.message };
    throw error;
  }
}

/** The parts of a summary that only some formats fill in. */
export function noDetails(): Pick<
  MapSummary,
  'layers' | 'properties' | 'tilesWithShapes' | 'missing' | 'worlds' | 'levels'
> {
  return { layers: [], properties: [], tilesWithShapes: 0, missing: [], worlds: [], levels: [] };
}

/** Checks a file and the options of `caller`, and runs the reader for the file's format. */
export async function openMap(
  caller: string,
  given: MapFile,
  options: MapOptions,
  rules: Partial<Rules<MapOptions>> = MAP_RULES,
): Promise<{ format: MapFormat; contents: MapContents }> {
  checkFile(given);
  checkOptions(caller, options, rules as Rules<MapOptions>);
  // Copied and checked, so that the grid cannot change along with the caller's table.
  const costs = options.costs && layOver(options.costs);
  const file = await unpacked(given);
  if (file.bytes.length === 0) throw new FormatError(file, 'it is empty');
  const format = formatOf(file, options.format);
  const taken = [...COMMON_OPTIONS, ...(FORMATS[format].options ?? [])];
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined || value === false || taken.includes(name)) continue;
    const { title } = FORMATS[format];
    const problem = `the option ${name} (${flagOf(name)}) has no meaning for ${title}`;
    const remedy = name === 'radius' ? '; a NavMesh (--mesh) takes one on any map' : '';
    throw new FormatError(file, problem + remedy);
  }
  const { read } = await FORMATS[format].load();
  const contents = await read(file, { ...options, costs });
  const { cellSize } = options;
  return { format, contents: cellSize ? resized(file, contents, cellSize) : contents };
}

function load(
  file: MapFile,
  format: MapFormat,
  contents: MapContents,
  { wrap = 'none' }: MapOptions,
): LoadedMap {
  const { units, cellSize, toWorld, toCell } = contents.coordinates;
  const { layout = 'square' } = contents;
  const plain = blaming(file, contents.toGrid);
  const isPlain = layout === 'square' && wrap === 'none';
  return {
    format,
    grid: isPlain ? plain : blaming(file, () => new ShapedGrid(plain, { layout, wrap })),
    units,
    cellSize,
    toWorld: checked('The cell', toWorld),
    toCell: checked('The position', toCell),
    points: pointsOf(contents),
  };
}

function pointsOf({ positions, coordinates }: MapContents): Map<string, Point> {
  return new Map(Array.from(positions ?? [], ([name, at]) => [name, coordinates.toCell(at)]));
}

function checked(subject: string, convert: (point: Point) => Point): (point: Point) => Point {
  return (point) => {
    check(subject, point, A_POSITION);
    return convert(point);
  };
}
