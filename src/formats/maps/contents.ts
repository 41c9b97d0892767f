import { Grid } from '../../grid/grid.js';
import type { Point } from '../../grid/map/lattice.js';
import { lookUp, type Tile, type TileCosts } from '../../grid/map/tile-costs.js';
import { show } from '../../search/errors.js';
import type { MapFile } from '../file.js';
import { FormatError, listOf } from '../format-error.js';
import type { MapCoordinates, MapOptions, MapSummary, TileCount } from './types.js';

/** What a reader finds in a file. The costly parts are left until they are asked for. */
export interface MapContents {
  readonly width: number;
  readonly height: number;
  readonly layout?: MapSummary['layout'];
  readonly coordinates: MapCoordinates;
  /** The named places, in the units of `coordinates`. */
  readonly positions?: ReadonlyMap<string, Point>;
  readonly countTiles: () => TileCount[];
  readonly describe?: () => Partial<
    Pick<
      MapSummary,
      | 'layers'
      | 'properties'
      | 'tilesWithShapes'
      | 'origin'
      | 'missing'
      | 'worlds'
      | 'levels'
      | 'level'
    >
  >;
  /** Throws {@link WallsUnknown} if neither the file nor the options say what is a wall. */
  readonly toGrid: () => Grid;
  /** For a format with walls that are not cells. It throws as `toGrid` does. */
  readonly toShapes?: () => MapShapes;
}

/** The walls of a map, with those that are not cells apart from those that are. */
export interface MapShapes {
  /** A grid of the walls that are whole cells or, if cells are not square, the open ones' outlines. */
  readonly floor: Grid | Point[][];
  /** The other walls, in the file's units. */
  readonly shapes: Iterable<readonly Point[]>;
}

/** What each format's module exports as `read`. */
export type MapReader = (file: MapFile, options: MapOptions) => MapContents | Promise<MapContents>;

/** The file is sound, but it takes an option to say what is a wall. */
export class WallsUnknown extends FormatError {}

/** The tile of a cell that a wall layer or property blocks, in Tiled and LDtk maps. */
export const BLOCKED = -1;

/** A photograph has millions of colours, and a list of them all helps nobody. */
export const MOST_KINDS = 2 ** 16;

/** The coordinates of a map that has no units of its own: a cell's centre is at whole numbers. */
export const IN_CELLS: MapCoordinates = squareCoordinates('cells', 1, { x: -0.5, y: -0.5 });

/** The coordinates of square cells, of which the first has its top left at `corner`. */
export function squareCoordinates(
  units: MapCoordinates['units'],
  cellSize: number,
  corner: Point,
): MapCoordinates {
  return {
    units,
    cellSize,
    toWorld: ({ x, y }) => ({
      x: corner.x + (x + 0.5) * cellSize,
      y: corner.y + (y + 0.5) * cellSize,
    }),
    toCell: ({ x, y }) => ({
      x: Math.floor((x - corner.x) / cellSize),
      y: Math.floor((y - corner.y) / cellSize),
    }),
  };
}

/** Throws if a table of costs has a key that is neither a whole number nor one of `names`. */
export function checkCostKeys(
  file: MapFile,
  costs: TileCosts | undefined,
  names: readonly string[] = [],
): void {
  const keys = typeof costs === 'object' ? Object.keys(costs) : [];
  const stray = keys.find((key) => !/^\d+$/.test(key) && !names.includes(key));
  if (stray === undefined) return;
  const expected = ['whole numbers', ...names.map(show)].join(', ');
  throw new FormatError(file, `costs (--costs) names ${show(stray)}, but takes only ${expected}`);
}

/** How often each tile occurs in the lists, the commonest first. */
export function countTiles(lists: Iterable<ArrayLike<Tile>>): TileCount[] {
  const counts = new Map<Tile, { tile: Tile; count: number }>();
  for (const tiles of lists) {
    for (let start = 0, end = 0; start < tiles.length; start = end) {
      const tile = tiles[start];
      while (++end < tiles.length && tiles[end] === tile);
      const entry = counts.get(tile);
      if (entry !== undefined) entry.count += end - start;
      else if (counts.size < MOST_KINDS) counts.set(tile, { tile, count: end - start });
    }
  }
  return [...counts.values()].toSorted((a, b) => b.count - a.count);
}

/** The error for tiles that have no cost, or `undefined` if all have one. */
export function missingCosts(
  file: MapFile,
  tiles: readonly TileCount[],
  costs: TileCosts,
  placeOf?: (tile: Tile) => string | undefined,
): WallsUnknown | undefined {
  const missing = tiles.map(({ tile }) => tile).filter((tile) => lookUp(costs, tile) === undefined);
  if (missing.length === 0) return undefined;
  const held = listOf(
    tiles,
    ({ tile, name, count }) => `${show(tile)}${name ? ` (${name})` : ''} ×${count}`,
  );
  const problem =
    `nothing says whether ${listOf(missing)} ${missing.length > 1 ? 'are walls' : 'is a wall'}. ` +
    `The tiles are ${held}. Give each a cost with the option costs (--costs TILE=COST,TILE=wall)`;
  return new WallsUnknown(file, problem, placeOf?.(missing[0]));
}

/** Runs `build`. If it fails for want of costs, throws what `diagnose` finds instead. */
export function explaining(build: () => Grid, diagnose: () => WallsUnknown | undefined): Grid {
  try {
    return build();
  } catch (error) {
    throw diagnose() ?? error;
  }
}

/** The map whose tiles are these rows, all of one length. `placeOf` finds a tile in the file. */
export function contentsOfRows(
  file: MapFile,
  rows: readonly (string | readonly Tile[])[],
  costs: TileCosts,
  placeOf: (tile: Tile) => string,
): MapContents {
  return {
    width: rows[0].length,
    height: rows.length,
    coordinates: IN_CELLS,
    positions: endsIn(rows),
    countTiles: () => countTiles(rows),
    toGrid: () =>
      explaining(
        () => Grid.fromRows(rows, costs),
        () => missingCosts(file, countTiles(rows), costs, placeOf),
      ),
  };
}

/** `S` and `G`, each where the rows hold it exactly once. */
function endsIn(rows: readonly (string | readonly Tile[])[]): Map<string, Point> {
  const points = new Map<string, Point>();
  for (const name of ['S', 'G']) {
    const y = rows.findIndex((row) => row.includes(name));
    if (y < 0 || y !== rows.findLastIndex((row) => row.includes(name))) continue;
    const x = rows[y].indexOf(name);
    if (x === rows[y].lastIndexOf(name)) points.set(name, { x, y });
  }
  return points;
}
