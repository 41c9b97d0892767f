import { refuse } from '../search/errors.js';
import { A_BOOLEAN, check, checkOptions, oneOf } from '../search/options.js';
import { Board } from './map/board.js';
import type { EdgeState } from './map/edges.js';
import { Lattice } from './map/lattice.js';
import type { FloorPoint, Point } from './map/point.js';
import type { Layout, Wrap } from './map/shape.js';
import { stacked } from './map/stack.js';
import { refuseRagged, textRows } from './map/text.js';
import {
  AN_AMOUNT,
  layOver,
  OWN_COSTS,
  priceOf,
  TEXT_COSTS,
  type Tile,
  TILE_COSTS,
  type TileCosts,
} from './map/tile-costs.js';

/** The side between two cells: a thin wall, or one that can be crossed only from `from` to `to`. */
export interface GridEdge<P extends Point = Point> {
  from: P;
  to: P;
  state: 'wall' | 'one-way';
}

/** One direction of a link. */
export interface GridLink<P extends Point = Point> {
  from: P;
  to: P;
  cost: number;
}

const EDGE_STATE = oneOf('open', 'wall', 'one-way');

/**
 * What is where: a tile for each cell, what each tile costs by default, and any edges and links.
 * Every pathfinder on a grid sees its edits. A call that throws leaves the grid as it was. `P`
 * is the type of its points.
 *
 * @example
 * const grid = Grid.fromText('..~#', { '~': 5 });
 * grid.set(0, 0, '#');
 * grid.costAt(2, 0); // 5
 */
export class Grid<P extends Point = Point> {
  /** The columns and rows of one floor. */
  readonly width: number;
  readonly height: number;
  /** 1, unless it came from `Grid.stack`. */
  readonly floorCount: number;
  /** Whether it came from `Grid.stack`, so that its points have a `z`. */
  readonly isStacked: boolean;
  /** The point of the top-left cell: (0, 0), unless a `ShapedGrid` set it. */
  readonly origin: Readonly<Point>;
  /** `'square'`, unless a `ShapedGrid` set it. */
  readonly layout: Layout;
  /** `'none'`, unless a `ShapedGrid` set it. */
  readonly wrap: Wrap;
  /** @internal */
  readonly board: Board;

  protected constructor(board: unknown) {
    if (!(board instanceof Board))
      refuse('A grid', 'made by Grid.fromText or Grid.fromRows', board);
    this.board = board;
    this.width = board.lattice.width;
    this.height = board.lattice.height;
    this.floorCount = board.lattice.floorCount;
    this.isStacked = board.lattice.isStacked;
    this.origin = board.lattice.origin;
    this.layout = board.lattice.layout;
    this.wrap = board.lattice.wrap;
  }

  /**
   * A grid with a tile for each character. `.`, `S` and `G` cost 1, `1` to `9` cost that much and
   * `#` is a wall; `costs` is laid over these. Blank lines around the map and its common indent
   * are dropped. Other spaces are layout, unless `costs` names them or the map holds only `#`,
   * `S`, `G` and spaces.
   */
  static fromText(text: string, costs?: TileCosts): Grid {
    const rows = textRows(text, costs);
    const lattice = new Lattice(rows[0].length, rows.length);
    return new Grid(
      new Board(lattice, rows, costs === undefined ? TEXT_COSTS : checked(costs, TEXT_COSTS)),
    );
  }

  /** A grid whose tiles are `rows[y][x]`, copied. `costs` must name every tile. */
  static fromRows(rows: readonly ArrayLike<Tile>[], costs: TileCosts): Grid {
    if (!Array.isArray(rows) || !(rows[0]?.length > 0))
      refuse('rows', 'an array of rows of tiles', rows);
    const width = rows[0].length;
    const ragged = rows.findIndex((row) => row?.length !== width);
    if (ragged >= 0) refuseRagged(`row ${ragged}`, rows[ragged], rows[0]);
    return new Grid(new Board(new Lattice(width, rows.length), rows, checked(costs)));
  }

  /** A grid from one flat array or string of tiles, row by row, copied. */
  static fromTiles(width: number, height: number, tiles: ArrayLike<Tile>, costs: TileCosts): Grid {
    const lattice = new Lattice(width, height);
    if (tiles?.length !== lattice.cellCount) {
      refuse(
        `The number of values for a ${width}x${height} grid`,
        `${lattice.cellCount}`,
        tiles?.length,
      );
    }
    return new Grid(new Board(lattice, [tiles], checked(costs)));
  }

  /** A grid from one flat array of costs, row by row, copied. Each tile is its own cost. */
  static fromCosts(width: number, height: number, values: ArrayLike<number>): Grid {
    return Grid.fromTiles(width, height, values, OWN_COSTS);
  }

  /**
   * A grid of floors, copied from grids of one size and shape, with their edges and links. Its points
   * have a `z`, which is the index of the floor. Only links lead from one floor to another.
   *
   * @example
   * const house = Grid.stack([Grid.fromText('...'), Grid.fromText('..#')]);
   * house.link({ x: 0, y: 0, z: 0 }, { x: 0, y: 0, z: 1 }, 2);
   */
  static stack(grids: readonly Grid[]): Grid<FloorPoint> {
    if (!Array.isArray(grids) || grids.length === 0)
      refuse('The floors', 'an array of one or more grids', grids);
    return new Grid(stacked(Array.from(grids, boardOf)));
  }

  /** The tile at column `x`, row `y`, on floor `z` of a stacked grid. */
  get(x: number, y: number, z?: number): Tile {
    return this.board.tiles.at(cellOf(this.board, x, y, z));
  }

  /** Changes the tile at column `x`, row `y`, on floor `z` of a stacked grid. It must have a cost. */
  set(x: number, y: number, tile: Tile, z?: number): void {
    this.board.setTile(cellOf(this.board, x, y, z), tile);
  }

  /** What the tile that `get` gives costs by default: `WALL` for a wall. */
  costAt(x: number, y: number, z?: number): number {
    return priceOf(this.board.costs, this.get(x, y, z));
  }

  /**
   * Changes what `tile` costs wherever it lies, or adds a tile. A pathfinder whose own `costs` name
   * the tile keeps its own.
   */
  setCost(tile: Tile, cost: number): void {
    this.board.setCost(tile, cost);
  }

  /**
   * Sets the side that two cells share: `'wall'` is a thin wall, `'one-way'` can be crossed only
   * from `from` to `to`, and `'open'` is the default. No diagonal step slips through either.
   */
  setEdge(from: P, to: P, state: EdgeState): void {
    const [start, end] = endsOf(this.board.lattice, from, to);
    check('The state of an edge', state, EDGE_STATE);
    this.board.setEdge(start, end, state);
  }

  /**
   * Links two cells, as stairs or a teleporter would. Taking the link costs exactly `cost`, for
   * every unit that can stand at both ends. With `oneWay`, the way back stays as it is.
   */
  link(from: P, to: P, cost: number, options: { oneWay?: boolean } = {}): void {
    const [start, end] = endsOf(this.board.lattice, from, to);
    check('The cost of a link', cost, AN_AMOUNT);
    checkOptions('link', options, { oneWay: A_BOOLEAN });
    this.board.setLink(start, end, cost);
    if (!options.oneWay) this.board.setLink(end, start, cost);
  }

  /** Removes the links between two cells, in both directions. */
  unlink(from: P, to: P): void {
    const [start, end] = endsOf(this.board.lattice, from, to);
    this.board.setLink(start, end, Infinity);
    this.board.setLink(end, start, Infinity);
  }

  /** Every thin wall and one-way edge. */
  edges(): GridEdge<P>[] {
    const { edges, lattice } = this.board;
    return (edges?.list() ?? []).map((edge) => ({ ...edge, ...pointsOf<P>(lattice, edge) }));
  }

  /** Each direction of every link. */
  links(): GridLink<P>[] {
    const { links, lattice } = this.board;
    return (links?.list() ?? []).map((link) => ({ ...link, ...pointsOf<P>(lattice, link) }));
  }
}

/** What a grid holds, for the parts of the library that build on it. Throws unless it is a grid. */
export function boardOf(grid: Grid): Board {
  return grid instanceof Grid ? grid.board : refuse('grid', 'a Grid', grid);
}

function checked(costs: TileCosts, defaults?: TileCosts): TileCosts {
  check('costs', costs, TILE_COSTS);
  return layOver(costs, defaults);
}

function cellOf({ lattice }: Board, x: number, y: number, z: number | undefined): number {
  if (z && !lattice.isStacked) refuse('On a grid that is not from Grid.stack, z', 'left out', z);
  return lattice.cellAt({ x, y, z } as Point);
}

function endsOf(lattice: Lattice, from: Point, to: Point): [start: number, end: number] {
  const [start, end] = [lattice.cellAt(from), lattice.cellAt(to)];
  if (start === end) refuse('The two ends', 'different cells', [from, to]);
  return [start, end];
}

function pointsOf<P>(
  lattice: Lattice,
  { from, to }: { from: number; to: number },
): { from: P; to: P } {
  return { from: lattice.pointOf(from) as P, to: lattice.pointOf(to) as P };
}
