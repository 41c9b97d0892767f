import { Grid } from '../../grid/grid.js';
import { layOver, type TileCosts, WALL } from '../../grid/map/tile-costs.js';
import { show } from '../../search/errors.js';
import type { MapFile } from '../file.js';
import { FormatError } from '../format-error.js';
import {
  countTiles,
  explaining,
  IN_CELLS,
  missingCosts,
  MOST_KINDS,
  type MapContents,
} from './contents.js';
import { decodePicture } from './images/decode.js';
import { alphaOf, classify, FULL, lumaOf, type Color, type Picture } from './images/picture.js';
import type { MapOptions, TileCount } from './types.js';

const DARK = '#'.charCodeAt(0);
const LIGHT = '.'.charCodeAt(0);
const BLACK_AND_WHITE = { '#000000': WALL, '#ffffff': 1 };

/** Reads a picture: dark is wall and light is open, or each colour costs what `costs` says. */
export async function read(file: MapFile, { costs }: MapOptions): Promise<MapContents> {
  const picture = await decodePicture(file, { upright: true });
  return {
    width: picture.width,
    height: picture.height,
    coordinates: IN_CELLS,
    countTiles: () => countColors(picture),
    toGrid: () =>
      costs === undefined
        ? gridByShade(file, picture)
        : gridByColor(file, picture, layOver(costsByName(file, costs), BLACK_AND_WHITE)),
  };
}

function gridByShade(file: MapFile, picture: Picture): Grid {
  const tiles = classify(picture, (color) => {
    const darknessOnWhite = ((FULL - lumaOf(color)) * alphaOf(color)) / FULL;
    return darknessOnWhite > FULL / 2 ? DARK : LIGHT;
  });
  if (!tiles.includes(DARK)) {
    const isClear = classify(picture, (color) => Number(alphaOf(color) === 0));
    if (isClear.includes(0) && isClear.includes(1)) {
      // Light walls on nothing look the same as a light floor on nothing.
      throw missingCosts(file, countColors(picture), {});
    }
  }
  const text = new TextDecoder().decode(tiles);
  return Grid.fromTiles(picture.width, picture.height, text, { '.': 1, '#': WALL });
}

function gridByColor(file: MapFile, picture: Picture, costs: TileCosts): Grid {
  const { width, height, pixels, palette } = picture;
  const names = new Map<number, string>();
  const tileOf = (pixel: number): string => {
    let name = names.get(pixel);
    if (name === undefined) {
      if (names.size === MOST_KINDS) {
        throw new FormatError(file, `it has over ${MOST_KINDS} colours, too many to give costs`);
      }
      names.set(pixel, (name = nameOf(palette?.[pixel] ?? pixel)));
    }
    return name;
  };
  const blankRow = Array<string>(width).fill('');
  const rows = Array.from({ length: height }, (_row, y) =>
    blankRow.map((_, x) => tileOf(pixels[y * width + x])),
  );
  return explaining(
    () => Grid.fromRows(rows, costs),
    () => missingCosts(file, countColors(picture), costs),
  );
}

function countColors({ pixels, palette }: Picture): TileCount[] {
  const counts = new Map<string, number>();
  for (const { tile, count } of countTiles([pixels])) {
    const name = nameOf(palette?.[Number(tile)] ?? Number(tile));
    counts.set(name, (counts.get(name) ?? 0) + count);
  }
  return Array.from(counts, ([tile, count]) => ({ tile, count })).toSorted(
    (a, b) => b.count - a.count,
  );
}

/** `#rrggbb` if opaque, `transparent` if invisible, and `#rrggbbaa` between. */
function nameOf(color: Color): string {
  if (alphaOf(color) === 0) return 'transparent';
  return `#${color.toString(16).padStart(8, '0')}`.slice(0, alphaOf(color) === FULL ? 7 : 9);
}

/** The table with its colours spelt as {@link nameOf} spells them. */
function costsByName(file: MapFile, costs: TileCosts): TileCosts {
  if (typeof costs === 'function') return costs;
  const entries = Object.entries(costs).map(([key, cost]) => {
    if (key.toLowerCase() === 'transparent') return ['transparent', cost];
    const digits = /^#?([\da-f]{3}|[\da-f]{6}|[\da-f]{8})$/i.exec(key)?.[1];
    if (digits === undefined) {
      throw new FormatError(
        file,
        `costs (--costs) names ${show(key)}, not a colour like '#ff0000'`,
      );
    }
    const full = digits.length === 3 ? digits.replace(/./g, '$&$&') : digits;
    return [nameOf(Number.parseInt(full.padEnd(8, 'f'), 16)), cost];
  });
  return Object.fromEntries(entries);
}
