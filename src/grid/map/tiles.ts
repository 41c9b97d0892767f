import { refuse } from '../../search/errors.js';
import type { Tile } from './tile-costs.js';

const MAX_CODES = 0x1_0000;
/** A tile that has left the map keeps its code until the palette is this long. */
const REMEMBERED_TILES = 1024;
/** On a larger map, counting the tiles at the first edit would hold up a frame. */
const COUNTED_AT_ONCE = 2 ** 16;
/** How many tiles `inRuns` gives at a time. */
const RUN = 4096;

/**
 * The tile of every cell. Each cell holds a two-byte code into a palette, so that pricing a map
 * means pricing a few tiles. Numbers too varied for that are held as they are, in `values`.
 */
export class Tiles {
  /** Each cell's index in the palette, unless there are too many tiles. */
  codes: Uint16Array | undefined;
  /** Each cell's tile, while there are no codes. */
  values: Float64Array | undefined = undefined;
  palette: Tile[] = [];
  /** How many cells hold each tile of the palette. Until they are counted, each is in some cell. */
  private counts: number[] | undefined = undefined;
  private freeCodes: Set<number> | undefined = undefined;
  /** The cells that hold each code that `cellsWith` has listed. */
  private readonly cellsByCode = new Map<number, Set<number>>();
  private codeOf = new Map<Tile, number>();

  /** `rows`, of any lengths, hold `cellCount` tiles in all. `admit` throws to keep a new tile out. */
  constructor(
    rows: Iterable<ArrayLike<Tile>>,
    cellCount: number,
    private readonly admit: (tile: Tile, cell: number) => void,
  ) {
    this.codes = new Uint16Array(cellCount);
    const byCharacter: number[] = [];
    const byNumber: number[] = [];
    let first = 0;
    for (const row of rows) {
      if (typeof row === 'string') this.readText(row, first, byCharacter);
      else this.readItems(row, first, byNumber);
      first += row.length;
    }
    if (this.codes && cellCount > COUNTED_AT_ONCE) this.counts = this.countCodes(this.codes);
  }

  at(cell: number): Tile {
    return this.values?.[cell] ?? this.palette[this.codes![cell]];
  }

  /** Whether some cell holds the tile with this code. */
  isOnMap(code: number): boolean {
    return this.counts?.[code] !== 0;
  }

  /** The cells that hold the tile with this code, unless there are over `most`. */
  cellsWith(code: number, most: number): Iterable<number> | undefined {
    const codes = this.codes!;
    const count = (this.counts ??= this.countCodes(codes))[code];
    if (count > most) return undefined;
    const cells = this.cellsByCode.get(code) ?? new Set();
    for (let cell = -1; cells.size < count;) cells.add((cell = codes.indexOf(code, cell + 1)));
    this.cellsByCode.set(code, cells);
    return cells;
  }

  /** The tile of each cell, in runs. One array of them all could fill the heap. */
  inRuns(): Iterable<ArrayLike<Tile>> {
    return this.values ? [this.values] : decode(this.codes!, this.palette);
  }

  /** Puts `tile` in `cell`, or throws and changes nothing. */
  set(cell: number, tile: Tile): void {
    if (!this.codeOf.has(tile)) this.admit(tile, cell);
    if (this.codes === undefined) return this.setValue(cell, tile);
    const counts = (this.counts ??= this.countCodes(this.codes));
    const freeCodes = (this.freeCodes ??= new Set());
    const formerCode = this.codes[cell];
    const isLastOfItsKind = counts[formerCode] === 1;
    let code = this.codeOf.get(tile);
    if (code === undefined && this.palette.length >= REMEMBERED_TILES) {
      code = isLastOfItsKind ? formerCode : freeCodes.values().next().value;
      if (code !== undefined) this.reassign(code, tile);
    }
    code ??= this.addToPalette(tile);
    if (code === undefined) return this.changeToValues(cell, tile);
    this.codes[cell] = code;
    this.cellsByCode.get(formerCode)?.delete(cell);
    this.cellsByCode.get(code)?.add(cell);
    if (--counts[formerCode] === 0) freeCodes.add(formerCode);
    counts[code] = (counts[code] ?? 0) + 1;
    if (counts[code] === 1) freeCodes.delete(code);
  }

  // A look-up in a map would be most of the work, so the codes of small numbers and of characters
  // are kept at hand. One loop for both kinds of row would be twice as slow for each.

  private readText(row: string, first: number, known: number[]): void {
    for (let index = 0; index < row.length; index++) {
      this.codes![first + index] = known[row.charCodeAt(index)] ??= this.store(
        first + index,
        row[index],
      );
    }
  }

  private readItems(row: ArrayLike<Tile>, first: number, known: number[]): void {
    for (let index = 0; index < row.length; index++) {
      const tile = row[index];
      const { codes } = this;
      if (typeof tile !== 'number' || (tile & 1023) !== tile || codes === undefined)
        this.store(first + index, tile);
      else codes[first + index] = known[tile] ??= this.store(first + index, tile);
    }
  }

  /** Writes a cell for the first time, and returns its code. */
  private store(cell: number, tile: Tile): number {
    let code = this.codeOf.get(tile);
    if (code === undefined) {
      this.admit(tile, cell);
      if (this.values) this.values[cell] = asNumber(tile);
      else if ((code = this.addToPalette(tile)) === undefined) this.changeToValues(cell, tile);
    }
    return code === undefined ? 0 : (this.codes![cell] = code);
  }

  private countCodes(codes: Uint16Array): number[] {
    const counts = new Int32Array(this.palette.length);
    for (let cell = 0; cell < codes.length; cell++) counts[codes[cell]]++;
    return Array.from(counts);
  }

  private addToPalette(tile: Tile): number | undefined {
    if (this.palette.length === MAX_CODES) return undefined;
    this.codeOf.set(tile, this.palette.length);
    return this.palette.push(tile) - 1;
  }

  private reassign(code: number, tile: Tile): void {
    this.codeOf.delete(this.palette[code]);
    this.codeOf.set(tile, code);
    this.palette[code] = tile;
  }

  private changeToValues(cell: number, tile: Tile): void {
    const numbers = this.palette.map(asNumber);
    const values = Float64Array.from(this.codes!, (code) => numbers[code]);
    values[cell] = asNumber(tile);
    this.values = values;
    this.codes = this.counts = this.freeCodes = undefined;
    this.palette = [];
    this.codeOf.clear();
    this.cellsByCode.clear();
  }

  /** A tile that is no number needs codes again, for which enough tiles may have left. */
  private setValue(cell: number, tile: Tile): void {
    const values = this.values!;
    if (typeof tile === 'number') values[cell] = tile;
    else {
      const rows = [values.subarray(0, cell), [tile], values.subarray(cell + 1)];
      const { codes, palette, codeOf } = new Tiles(rows, values.length, () => {});
      this.codes = codes;
      this.palette = palette;
      this.codeOf = codeOf;
      this.values = undefined;
    }
  }
}

function asNumber(tile: Tile): number {
  if (typeof tile === 'number') return tile;
  return refuse(`With over ${MAX_CODES} different tiles, each`, 'a number', tile);
}

/** The tile of each cell, from its code, in runs. */
export function* decode(codes: ArrayLike<number>, palette: readonly Tile[]): Generator<Tile[]> {
  for (let first = 0; first < codes.length; first += RUN) {
    const tiles: Tile[] = [];
    const end = Math.min(first + RUN, codes.length);
    for (let cell = first; cell < end; cell++) tiles.push(palette[codes[cell]]);
    yield tiles;
  }
}
