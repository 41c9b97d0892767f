import { Option } from 'commander';
import { FormatError } from '../formats/format-error.js';
import { readMap } from '../formats/maps/read-map.js';
import type { Grid, Tile } from '../index.js';
import { spellPoint } from '../render/describe.js';
import { show } from '../search/errors.js';
import { openFile } from './files.js';

/** The flag for the option `extraCost`. */
export const EXTRA_COST_FLAG = new Option(
  '--extra-cost <file>',
  'a table the size of the map, of what entering each cell adds',
).helpGroup('The query:');

const NOTHING = /^(\.|empty)$/;
const FORBIDDEN = /^(#|wall|inf|infinity)$/i;

/** Reads a table of extra costs for `grid`: CSV, JSON rows, or a drawing in digits. */
export async function readExtraCosts(path: string, grid: Grid): Promise<Float64Array> {
  const file = await openFile(path);
  // Read as a map, a table may have headings, any separator and decimal commas.
  const { grid: table, format } = await readMap(file, { costs: () => 1 });
  if (!['csv', 'json', 'text'].includes(format)) {
    throw new FormatError(file, `--extra-cost takes CSV, JSON rows or text, not ${format}`);
  }
  const { width, height } = table;
  if (width !== grid.width || height !== grid.height * grid.floorCount) {
    const sizes = `${width}x${height}, but the map is ${grid.width}x${grid.height}`;
    const floors = grid.isStacked ? `; give its ${grid.floorCount} floors one below another` : '';
    throw new FormatError(file, `the table of extra costs is ${sizes}${floors}`);
  }
  return new Float64Array(width * height).map((_, cell) => {
    const [x, y] = [cell % width, Math.floor(cell / width)];
    const cost = costOf(table.get(x, y));
    if (cost >= 0) return cost;
    const problem = `the extra cost at ${spellPoint({ x, y })} is ${show(table.get(x, y))}`;
    throw new FormatError(
      file,
      `${problem}; it must be a number, 0 or more, or # to forbid the cell`,
    );
  });
}

function costOf(tile: Tile): number {
  if (typeof tile === 'number') return tile;
  return NOTHING.test(tile) ? 0 : FORBIDDEN.test(tile) ? Infinity : Number(tile);
}
