import { refuse } from '../search/errors.js';
import { fromBase64, openStored, store, type StoredFormat, toBase64 } from '../search/stored.js';
import { boardOf, Grid } from './grid.js';
import { Board } from './map/board.js';
import type { CellEdge } from './map/edges.js';
import type { CellLink } from './map/links.js';
import type { Point } from './map/point.js';
import type { GridShape } from './map/shape.js';
import { latticeOf } from './map/shaped-lattice.js';
import { layOver, OWN_COSTS, priceOf, type Tile } from './map/tile-costs.js';
import { decode } from './map/tiles.js';
import { ShapedGrid } from './shaped-grid.js';

/** A grid as plain data, which JSON, `postMessage` and `structuredClone` can copy. It is opaque. */
export interface PackedGrid {
  version: number;
  width: number;
  height: number;
  /** The stored bytes in base64, in pieces, since a string has a limit of length. */
  data: string[];
}

/** All that a grid holds, to be stored. */
export interface GridContent {
  width: number;
  height: number;
  /** For a stacked grid. Since version 3. */
  floors?: number;
  /** For a `ShapedGrid`, or a stack of them. */
  shape: GridShape | undefined;
  /** Each cell's index in `palette`, or its tile if there is none. */
  cells: ArrayLike<number>;
  palette: Tile[];
  costs: [tile: string, cost: number][];
  /** Whether a tile that `costs` does not name is its own cost. */
  hasOwnCosts: boolean;
  edges: CellEdge[];
  links: CellLink[];
}

/** What `packGrid` gave in version 1. */
interface FirstPackedGrid {
  version: 1;
  width: number;
  height: number;
  cells: Uint16Array | Float64Array;
  palette: Tile[];
  costs: Record<Tile, number> | undefined;
  shaped: { shape: GridShape; passages: FirstPassage[] } | undefined;
}

type FirstPassage =
  | { kind: 'edge'; from: number; to: number; forward: boolean; backward: boolean }
  | { kind: 'link'; from: number; to: number; forward: number; backward: number };

const FORMAT: StoredFormat = { kind: 'grid', version: 3, indexVersion: '' };

/**
 * A copy of `grid` as plain data, to send to a worker or to save with a game. A function for costs
 * cannot be copied, so it becomes a table of the tiles that the grid has held.
 *
 * @example
 * localStorage.setItem('map', JSON.stringify(packGrid(grid)));
 */
export function packGrid(grid: Grid): PackedGrid {
  const data = toBase64(store(FORMAT, contentOf(grid)));
  return { version: FORMAT.version, width: grid.width, height: grid.height, data };
}

/**
 * Rebuilds the grid that {@link packGrid} packed, in this release or an earlier one. For a stacked
 * grid, `P` is `FloorPoint`.
 *
 * @example
 * const grid = unpackGrid(JSON.parse(localStorage.getItem('map')));
 */
export function unpackGrid<P extends Point = Point>(packed: PackedGrid): Grid<P> {
  if (isFirstVersion(packed)) return gridOf(upgraded(packed));
  const bytes = packed?.version >= 2 ? fromBase64(packed.data) : undefined;
  if (!bytes) refuse('A packed grid', 'what packGrid returned, or a copy of it', packed);
  return gridOf(openStored<GridContent, never>(bytes, FORMAT).content);
}

/** What `grid` holds. Its arrays may be the grid's own, so store it before the next edit. */
export function contentOf(grid: Grid): GridContent {
  const { tiles, costs, firstCosts, laterCosts, lattice, edges, links } = boardOf(grid);
  const { width, height, layout, wrap, origin } = grid;
  const isShaped =
    grid instanceof ShapedGrid || !lattice.isPlain || origin.x !== 0 || origin.y !== 0;
  const hasOwnCosts = firstCosts === OWN_COSTS;
  const table = new Map([...Object.entries(firstCosts), ...Object.entries(laterCosts ?? {})]);
  if (typeof firstCosts === 'function' && !hasOwnCosts) {
    for (const tile of tiles.values ?? tiles.palette) table.set(`${tile}`, priceOf(costs, tile));
  }
  return {
    width,
    height,
    floors: grid.isStacked ? grid.floorCount : undefined,
    shape: isShaped ? { layout, wrap, origin } : undefined,
    cells:
      tiles.values ?? (tiles.palette.length > 256 ? tiles.codes! : new Uint8Array(tiles.codes!)),
    palette: tiles.palette,
    costs: [...table],
    hasOwnCosts,
    edges: edges?.list() ?? [],
    links: links?.list() ?? [],
  };
}

/** The grid that holds this. */
export function gridOf<P extends Point>(content: GridContent): Grid<P> {
  const { width, height, shape, cells, palette, hasOwnCosts } = content;
  const table = Object.fromEntries(content.costs);
  const rows = palette.length > 0 ? decode(cells, palette) : [cells];
  const lattice = latticeOf(width, height, shape ?? {}, content.floors);
  const board = hasOwnCosts
    ? new Board(lattice, rows, OWN_COSTS, table)
    : new Board(lattice, rows, layOver(table));
  for (const { from, to, state } of content.edges) board.setEdge(from, to, state);
  for (const { from, to, cost } of content.links) board.setLink(from, to, cost);
  // The constructor is protected to keep it from users, who have no board to give it.
  return Reflect.construct(Grid, [board], shape ? ShapedGrid : Grid);
}

function isFirstVersion(packed: unknown): packed is FirstPackedGrid {
  const { version, cells, width, height }: Partial<FirstPackedGrid> = Object(packed);
  return version === 1 && ArrayBuffer.isView(cells) && cells.length === width! * height!;
}

function upgraded({ width, height, cells, palette, costs, shaped }: FirstPackedGrid): GridContent {
  const edges: CellEdge[] = [];
  const links: CellLink[] = [];
  for (const { kind, from, to, forward, backward } of shaped?.passages ?? []) {
    if (kind === 'edge') edges.push({ from, to, state: forward ? 'one-way' : 'wall' });
    else links.push({ from, to, cost: forward }, { from: to, to: from, cost: backward });
  }
  const table = Object.entries(costs ?? {});
  const { shape } = shaped ?? {};
  return { width, height, shape, cells, palette, costs: table, hasOwnCosts: !costs, edges, links };
}
