import { refuse } from '../../search/errors.js';
import type { StatePool } from '../../search/search-state.js';
import { Edges, type EdgeState } from './edges.js';
import { EditLog } from './edit-log.js';
import type { Lattice } from './lattice.js';
import { Links } from './links.js';
import { lookUp, priceOf, type Tile, type TileCosts } from './tile-costs.js';
import { Tiles } from './tiles.js';

/** A cell was given another tile. */
export interface TileEdit {
  kind: 'tile';
  cell: number;
  formerTile: Tile;
  /** The code that the former tile had then. */
  formerCode: number;
  /** The version of the board before it. */
  version: number;
}

/** A change to a board. It says where to look: the board itself says what is there now. */
export type Edit =
  TileEdit | { kind: 'cost'; tile: Tile } | { kind: 'edge' | 'link'; from: number; to: number };

/** What a grid holds, by cell number, and a log of its edits. It knows nothing of units. */
export class Board {
  /** Tells boards apart behind a proxy, where objects cannot be compared. */
  readonly id: symbol = Symbol();
  readonly lattice: Lattice;
  readonly tiles: Tiles;
  /** What each tile costs by default. */
  costs: TileCosts;
  /** The costs that the board was made with, and those set since. */
  readonly firstCosts: TileCosts;
  laterCosts: Record<Tile, number> | undefined = undefined;
  /** Made for the first edge or link. */
  edges: Edges | undefined = undefined;
  links: Links | undefined = undefined;
  /** Search memory with a node for each cell, which the pathfinders of a large grid share. */
  pool: StatePool | undefined = undefined;
  /** Following more edits than this takes longer than starting over. */
  readonly mostEdits: number;
  private readonly log: EditLog<Edit>;

  constructor(
    lattice: Lattice,
    rows: Iterable<ArrayLike<Tile>>,
    firstCosts: TileCosts,
    laterCosts?: Readonly<Record<Tile, number>>,
  ) {
    this.lattice = lattice;
    this.firstCosts = firstCosts;
    this.costs = firstCosts;
    for (const [tile, cost] of Object.entries(laterCosts ?? {})) this.noteCost(tile, cost);
    this.tiles = new Tiles(rows, lattice.cellCount, (tile, cell) =>
      priceOf(this.costs, tile, lattice.pointOf(cell)),
    );
    // Following one edit takes about as long as compiling a few dozen cells.
    this.mostEdits = 64 + (lattice.cellCount >> 5);
    this.log = new EditLog(this.mostEdits);
    // Vue and its like leave an object that cannot be extended, and all that it holds, unwrapped.
    Object.preventExtensions(this);
  }

  /** How many edits there have been. */
  get version(): number {
    return this.log.version;
  }

  /** The edits since `version`, or `undefined` if they are so many that starting over is faster. */
  editsSince(version: number): Edit[] | undefined {
    return this.log.since(version);
  }

  /** Puts `tile` in `cell`, or throws and changes nothing. */
  setTile(cell: number, tile: Tile): void {
    const formerTile = this.tiles.at(cell);
    if (formerTile === tile) return;
    const formerCode = this.tiles.codes?.[cell] ?? 0;
    this.tiles.set(cell, tile);
    this.log.add({ kind: 'tile', cell, formerTile, formerCode, version: this.version });
  }

  /** Sets what `tile` costs, or throws and changes nothing. */
  setCost(tile: Tile, cost: number): void {
    this.noteCost(tile, cost);
    this.log.add({ kind: 'cost', tile });
  }

  /** Sets the side that two neighbours share, or throws if they share none. */
  setEdge(from: number, to: number, state: EdgeState): void {
    const { lattice } = this;
    if (lattice.measure(from, to, lattice.beeline) !== 1 || !lattice.around(from).includes(to)) {
      const ends = [lattice.pointOf(from), lattice.pointOf(to)];
      refuse('The ends of an edge', 'cells that share a side', ends);
    }
    this.edges ??= new Edges(lattice);
    if (this.edges.set(from, to, state)) this.log.add({ kind: 'edge', from, to });
  }

  /** Sets one direction of a link, or with `Infinity` removes it. */
  setLink(from: number, to: number, cost: number): void {
    this.links ??= new Links();
    if (this.links.set(from, to, cost)) this.log.add({ kind: 'link', from, to });
  }

  /** Gives this board the edges and links of another, whose first cell is `firstCell` here. */
  copyPassages({ edges, links }: Board, firstCell = 0): void {
    for (const { from, to, state } of edges?.list() ?? [])
      this.setEdge(firstCell + from, firstCell + to, state);
    for (const { from, to, cost } of links?.list() ?? [])
      this.setLink(firstCell + from, firstCell + to, cost);
  }

  private noteCost(tile: Tile, cost: number): void {
    priceOf(() => cost, tile);
    // With no prototype, any name can be a tile's.
    const later: Record<Tile, number> = (this.laterCosts ??= Object.create(null));
    later[tile] = cost;
    this.costs = (each) => later[each] ?? lookUp(this.firstCosts, each);
  }
}
