import { grown } from '../../search/arrays.js';
import type { Board, TileEdit } from '../map/board.js';
import { layOver, lookUp, priceOf, type Tile, type TileCosts, WALL } from '../map/tile-costs.js';

/** A cost for each cell: `table[codes[cell]]`, or `table[cell]` where there are no codes. */
export class CellCosts {
  constructor(
    readonly codes: Uint16Array | undefined,
    public table: Float64Array,
  ) {}

  at(cell: number): number {
    return this.table[this.codes === undefined ? cell : this.codes[cell]];
  }
}

/**
 * What the tiles of a map cost one kind of unit. A *slot* is a place in the table: a tile's code,
 * or a cell where there are no codes. The slot of a tile that is not on the map holds `WALL`.
 */
export class TilePrices {
  readonly cells: CellCosts;
  /** The lowest cost on the map; 1 if it is all wall. */
  cheapest = NaN;
  private readonly costs: TileCosts;
  /** For each code, the tile that it last stood for, and what that costs. */
  private readonly knownTiles: Tile[] = [];
  private readonly knownPrices: number[] = [];
  /** Edits before this version of the board may have taken away a tile whose known price is newer. */
  private repricedAt = 0;
  private openSlots = 0;
  private cheapestSlots = 0;

  constructor(
    private readonly board: Board,
    ownCosts: TileCosts | undefined,
  ) {
    const { tiles } = board;
    // An early edit finds the cell's tile as it is now, and a later edit may have added that tile.
    const latest: TileCosts = (tile) => lookUp(board.costs, tile);
    this.costs = ownCosts ? layOver(ownCosts, latest) : latest;
    const table = new Float64Array((tiles.values ?? tiles.palette).length);
    for (let slot = 0; slot < table.length; slot++) table[slot] = this.priceSlot(slot);
    this.cells = new CellCosts(tiles.codes, table);
    this.survey();
  }

  /** Whether all that is not wall costs the same. */
  get isUniform(): boolean {
    return this.cheapestSlots === this.openSlots;
  }

  /** Whether the tiles are now held in another way, so that they must be priced afresh. */
  get isOutdated(): boolean {
    return this.cells.codes !== this.board.tiles.codes;
  }

  /** Follows a change of tile. Returns false if the cell is known to cost what it did. */
  follow({ cell, formerTile, formerCode, version }: TileEdit): boolean {
    const { codes } = this.cells;
    const isKnown = this.knownTiles[formerCode] === formerTile && version >= this.repricedAt;
    const formerPrice = codes ? isKnown && this.knownPrices[formerCode] : this.cells.at(cell);
    this.reprice(codes ? codes[cell] : cell);
    if (codes) this.reprice(formerCode);
    return this.cells.at(cell) !== formerPrice;
  }

  /**
   * Follows a change to the board's cost of `tile`. Returns the cells whose cost that changes, or
   * `undefined` if they are so many that starting over is faster.
   */
  followCost(tile: Tile): number[] | undefined {
    const { board, knownTiles, knownPrices } = this;
    if (this.cells.codes === undefined) return undefined;
    let changed: number[] = [];
    for (const [code, known] of knownTiles.entries()) {
      // A table of costs does not tell 1 from '1'.
      if (known === undefined || String(known) !== String(tile)) continue;
      const price = priceOf(this.costs, known);
      if (price === knownPrices[code]) continue;
      const cells = board.tiles.cellsWith(code, board.mostEdits);
      if (cells === undefined) return undefined;
      changed = [...changed, ...cells];
      knownPrices[code] = price;
      this.repricedAt = board.version;
      this.reprice(code);
    }
    return changed;
  }

  private priceSlot(slot: number): number {
    const { tiles } = this.board;
    if (tiles.values) return priceOf(this.costs, tiles.values[slot]);
    if (!tiles.isOnMap(slot)) return WALL;
    const tile = tiles.palette[slot];
    if (this.knownTiles[slot] !== tile) {
      this.knownPrices[slot] = priceOf(this.costs, tile);
      this.knownTiles[slot] = tile;
    }
    return this.knownPrices[slot];
  }

  private reprice(slot: number): void {
    const { cells } = this;
    const { length } = cells.table;
    if (slot >= length) cells.table = grown(cells.table, 2 * slot).fill(WALL, length);
    const price = this.priceSlot(slot);
    const formerPrice = cells.table[slot];
    if (formerPrice < WALL) this.openSlots--;
    if (formerPrice === this.cheapest) this.cheapestSlots--;
    cells.table[slot] = price;
    this.count(price);
    if (this.cheapestSlots === 0) this.survey();
  }

  private count(price: number): void {
    if (price === WALL) return;
    if (price < this.cheapest || this.openSlots === 0) {
      this.cheapest = price;
      this.cheapestSlots = 0;
    }
    this.openSlots++;
    if (price === this.cheapest) this.cheapestSlots++;
  }

  private survey(): void {
    const { table } = this.cells;
    this.cheapest = 1;
    this.openSlots = this.cheapestSlots = 0;
    for (let slot = 0; slot < table.length; slot++) this.count(table[slot]);
  }
}
