import type { Grid } from '../../grid/grid.js';
import type { Layout, Wrap } from '../../grid/map/shape.js';
import type { Point } from '../../grid/map/lattice.js';
import type { Tile, TileCosts } from '../../grid/map/tile-costs.js';

/** The formats that `readMap` knows. `csv` covers TSV; `json` is an array of rows. */
export const MAP_FORMATS = [
  'text',
  'movingai',
  'tiled',
  'ldtk',
  'ros',
  'png',
  'jpeg',
  'bmp',
  'csv',
  'json',
] as const;

/** One of {@link MAP_FORMATS}. */
export type MapFormat = (typeof MAP_FORMATS)[number];

/** How to read a map. An option that means nothing for the file's format is an error. */
export interface MapOptions {
  /** By default, told from the file's content and extension. Flag: `--format`. */
  format?: MapFormat;
  /**
   * What tiles cost. The keys are characters (text, Moving AI), cell values (CSV, JSON), colours
   * such as `'#ff0000'` (pictures), tile ids (Tiled), IntGrid values or their names (LDtk), or
   * occupancies from 0 to 100 (ROS). Flag: `--costs`.
   */
  costs?: TileCosts;
  /** Tiled, LDtk: the layers whose tiles, shapes or values are walls. Flag: `--wall-layer`. */
  wallLayer?: string | readonly string[];
  /** Tiled: a tile, object or layer with this property true is a wall. Flag: `--wall-property`. */
  wallProperty?: string;
  /** Tiled: the collision shapes of tiles are walls, on any layer. Flag: `--wall-shapes`. */
  wallShapes?: boolean;
  /** Tiled: the numeric property that holds a cost. Flag: `--cost-property`. */
  costProperty?: string;
  /**
   * Tiled: the path of the `.tiled-project` or `objecttypes.xml` file that holds the defaults of
   * classes, as `readFile` takes it. By default, the nearest that `listFiles` shows.
   * Flag: `--project`.
   */
  project?: string;
  /** LDtk: the IntGrid layer that `costs` describes, among several. Flag: `--cost-layer`. */
  costLayer?: string;
  /** LDtk: a level's name, or its index from 0. The first by default. Flag: `--level`. */
  level?: string | number;
  /** LDtk: a world's name, or its index from 0. Flag: `--world`. */
  world?: string | number;
  /** ROS: what unknown cells are; walls by default. Flag: `--unknown`. */
  unknown?: 'wall' | 'open';
  /** ROS: the robot's radius in metres, kept clear of every wall. Flag: `--radius`. */
  radius?: number;
  /**
   * The side of the grid's cells, in the file's units, for a grid finer or coarser than the file's
   * own. Each cell is the dearest tile under it, and so a wall if any of it is. Flag: `--cell-size`.
   */
  cellSize?: number;
  /** Which edges of the map join. Flag: `--wrap`. */
  wrap?: Wrap;
}

/** The conversion between cells and a file's own coordinates. */
export interface MapCoordinates {
  /** Pixels for Tiled and LDtk, metres for ROS, cells for the rest. */
  readonly units: 'cells' | 'pixels' | 'metres';
  /** The side of a cell in `units`, such as a ROS map's resolution. Absent unless cells are square. */
  readonly cellSize?: number;
  /** The centre of a cell, in `units`. */
  readonly toWorld: (cell: Point) => Point;
  /** The cell that holds a position given in `units`. It may lie off the grid. */
  readonly toCell: (position: Point) => Point;
}

/** A map, ready to search. */
export interface LoadedMap extends MapCoordinates {
  readonly format: MapFormat;
  readonly grid: Grid;
  /** Named cells: `S` and `G` in a text map, Tiled objects, LDtk entities. */
  readonly points: ReadonlyMap<string, Point>;
}

/** A layer of a Tiled map or an LDtk level. */
export interface LayerSummary {
  /** Within groups, the path: `'Group/Layer'`. */
  readonly name: string;
  readonly kind: 'tiles' | 'objects' | 'intgrid' | 'entities';
  /** How many cells are filled, or how many objects or entities there are. */
  readonly count: number;
}

/** A kind of tile, and how often it occurs. */
export interface TileCount {
  /** As `costs` names it. */
  readonly tile: Tile;
  readonly count: number;
  /** What the file calls it: an LDtk value's name, or `free`, `occupied` or `unknown` in ROS. */
  readonly name?: string;
  /** LDtk: the IntGrid layer that holds it. */
  readonly layer?: string;
}

/** What a map file holds. The lists are empty where its format has no such thing. */
export interface MapSummary {
  readonly format: MapFormat;
  readonly width: number;
  readonly height: number;
  readonly layout: Layout;
  readonly units: MapCoordinates['units'];
  readonly cellSize?: MapCoordinates['cellSize'];
  readonly layers: readonly LayerSummary[];
  /** The names of the properties of a Tiled map's tiles, layers and objects. */
  readonly properties: readonly string[];
  /** How many kinds of tile in a Tiled map's tilesets have collision shapes. */
  readonly tilesWithShapes: number;
  /** For an infinite Tiled map, the editor's coordinates of cell (0, 0). */
  readonly origin?: Point;
  /** The tilesets that a Tiled map names and that could not be read. */
  readonly missing: readonly string[];
  /** The worlds of an LDtk project that has several. */
  readonly worlds: readonly string[];
  /** The levels of the chosen LDtk world. */
  readonly levels: readonly string[];
  /** The LDtk level that the rest describes. */
  readonly level?: string;
  /** The commonest first. */
  readonly tiles: readonly TileCount[];
  readonly points: ReadonlyMap<string, Point>;
  /** Present when the file and the options say what is a wall. */
  readonly map?: LoadedMap;
  /** Present when they do not: what is missing, and the option that supplies it. */
  readonly needs?: string;
}

/** One query of a Moving AI scenario file. */
export interface Scenario {
  /** Its line in the file, from 1. */
  readonly line: number;
  /** The map's path as written, which is often wrong: look for the map beside the scenario. */
  readonly map: string;
  readonly width: number;
  readonly height: number;
  readonly from: Point;
  readonly to: Point;
  /** The published optimal length, rounded. */
  readonly length: number;
}
