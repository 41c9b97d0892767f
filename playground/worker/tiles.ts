import { inspectMap } from 'wendway/formats';
import type { Reading, TilePlaces } from '../model/source.js';
import { fileOf } from './maps.js';

/** The longer side of a tile's picture, in pixels. */
const LONGEST_SIDE = 64;

/** Where each of some tiles lies on top. In an LDtk level, they are those of one layer. */
export async function locateTiles(
  { name, files, options: { format, world, level, project } }: Reading,
  tiles: readonly string[],
  costLayer: string | undefined,
): Promise<TilePlaces | undefined> {
  const options = { format, world, level, project, costLayer, costs: () => 1 };
  const grid = (await inspectMap(await fileOf(name, files), options)).map?.grid;
  if (!grid) return undefined;
  const stride = Math.ceil(Math.max(grid.width, grid.height) / LONGEST_SIDE);
  const [width, height] = [Math.ceil(grid.width / stride), Math.ceil(grid.height / stride)];
  const masks = new Map(tiles.map((tile) => [tile, new Uint8Array(width * height)]));
  for (let y = 0; y < grid.height; y++) {
    for (let x = 0; x < grid.width; x++) {
      const mask = masks.get(`${grid.get(x, y)}`);
      if (mask) mask[Math.floor(y / stride) * width + Math.floor(x / stride)] = 1;
    }
  }
  return { width, height, masks };
}
