import type { Point } from '../../../grid/map/lattice.js';
import type { MapFile } from '../../file.js';
import { MAP, readDocument } from './document.js';
import { Geometry } from './geometry.js';
import { areaOf, decodeChunks, flatten, type Chunk, type Layer } from './layers.js';
import { objectReader, type MapObject } from './objects.js';
import { centreOf, plus, towards } from './outlines.js';
import { slackOf } from './raster.js';
import { readTilesets, type TileKind, type Tilesets } from './tilesets.js';

/** A layer with what it holds. */
export interface FilledLayer extends Layer {
  readonly chunks: readonly Chunk[];
  readonly objects: readonly MapObject[];
}

/** A Tiled map with everything decoded. */
export interface TiledMap {
  readonly isInfinite: boolean;
  readonly geometry: Geometry;
  /** From the bottom up. */
  readonly layers: readonly FilledLayer[];
  readonly tilesets: Tilesets;
  /** Every tile that a tileset describes or an object shows. */
  readonly kinds: ReadonlySet<TileKind>;
}

/** Decodes a map, with its tilesets and templates. */
export async function decodeMap(file: MapFile): Promise<TiledMap> {
  const fields = await readDocument(file, 'map', MAP);
  const flat = flatten(file, fields.layers);
  const unbounded = new Geometry(file, fields, { x: 0, y: 0, width: 0, height: 0 });
  const tilesets = await readTilesets(file, fields.tilesets);
  const objectsOf = objectReader(file, unbounded, tilesets);
  const objects: MapObject[][] = [];
  for (const layer of flat) objects.push(await objectsOf(layer));
  const loose = fields.infinite ? objects.flat() : [];
  const reached = loose.flatMap((object) => cellsReachedBy(object, unbounded));
  const geometry = unbounded.over(areaOf(file, fields, flat, unbounded, reached));
  const kinds = new Set(tilesets.described.values());
  const layers: FilledLayer[] = [];
  for (const [index, layer] of flat.entries()) {
    for (const { tile } of objects[index]) if (tile) kinds.add(tile);
    const chunks = await decodeChunks(file, fields, layer);
    layers.push({ ...layer, chunks, objects: objects[index] });
  }
  return { isInfinite: fields.infinite, geometry, layers, tilesets, kinds };
}

/** The cells that an object's corners lie in, but for those that it merely strays into. */
function cellsReachedBy({ shape, image }: MapObject, geometry: Geometry): Point[] {
  return [...(shape ? [shape] : []), ...(image?.shapes ?? [])].flatMap(({ points }) => {
    const centre = centreOf(points);
    const slack = slackOf(geometry);
    return points.map((point) => geometry.toCell(plus(point, towards(point, centre, slack))));
  });
}

/** How many kinds of tile have collision shapes. */
export function countTilesWithShapes({ kinds }: TiledMap): number {
  return [...kinds].filter(({ shapes }) => shapes.length > 0).length;
}
