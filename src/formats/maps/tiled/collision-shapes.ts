import type { Point } from '../../../grid/map/lattice.js';
import type { Mark } from '../../lanes.js';
import { WALL_PAINT, type Canvas } from './canvas.js';
import type { Geometry } from './geometry.js';
import type { FilledLayer, TiledMap } from './map.js';
import { plus } from './outlines.js';
import { cover } from './raster.js';
import { placeTile, TILE_ID_BITS, type TileImage } from './tile-image.js';
import { needed, type TileKind, type Tilesets } from './tilesets.js';

/** The cells that a tile's shapes cover, counted from the tile's own. */
type Stamp = (readonly [lane: number, first: number, last: number])[];

/** Makes a wall of each cell under a collision shape of the layer's tiles and tile objects. */
export function paintShapes(canvas: Canvas, tilesets: Tilesets, layer: FilledLayer): void {
  const { geometry } = canvas;
  const mark = canvas.brush(WALL_PAINT);
  // A tile covers the same cells wherever it stands, but for the stagger of odd lanes.
  const stamps = [new Map<number, Stamp>(), new Map<number, Stamp>()];
  for (const { x, y, gid } of tilesOf(layer)) {
    const parity = (geometry.lanesAreColumns ? x : y) & 1;
    let stamp = stamps[parity].get(gid);
    if (stamp === undefined) {
      const kind = needed(tilesets.kindOf(gid & TILE_ID_BITS));
      stamp = kind?.shapes.length ? stampOf(canvas, layer, kind, gid, parity) : [];
      stamps[parity].set(gid, stamp);
    }
    const { x: cell, y: ownLane } = geometry.turn(geometry.cellOfTile(x, y));
    for (const [lane, first, last] of stamp) mark(ownLane + lane, cell + first, cell + last);
  }
  for (const { tile, image } of layer.objects) {
    if (needed(tile) && image) coverShapes(canvas, geometry, image, mark);
  }
}

/** The layer's tiles that have collision shapes, and its tile objects, each where it is drawn. */
export function* imagesOf(
  { geometry, tilesets }: TiledMap,
  layer: FilledLayer,
): Generator<TileImage> {
  for (const { x, y, gid } of tilesOf(layer)) {
    const kind = needed(tilesets.kindOf(gid & TILE_ID_BITS));
    if (kind?.shapes.length) yield imageOn(geometry, geometry.cellOfTile(x, y), layer, kind, gid);
  }
  for (const { tile, image } of layer.objects) if (needed(tile) && image) yield image;
}

function* tilesOf({ chunks }: FilledLayer): Generator<Point & { gid: number }> {
  for (const { x, y, width, gids } of chunks) {
    for (let index = 0; index < gids.length; index++) {
      const gid = gids[index];
      if (gid !== 0) yield { x: x + (index % width), y: y + Math.floor(index / width), gid };
    }
  }
}

function imageOn(
  geometry: Geometry,
  cell: Point,
  { offset }: FilledLayer,
  kind: TileKind,
  gid: number,
): TileImage {
  const { tileSize } = geometry;
  const size =
    kind.tileset.tilerendersize === 'grid' ? tileSize : { x: kind.width, y: kind.height };
  const centre = geometry.centreOfTile(cell);
  const anchor = plus(offset, geometry.tileAnchor());
  return placeTile(kind, {
    gid,
    width: size.x || tileSize.x,
    height: size.y || tileSize.y,
    isOnHexagons: geometry.orientation === 'hexagonal',
    toMap: (point) => plus(centre, geometry.fromScreen(plus(anchor, point))),
  });
}

function stampOf(
  canvas: Canvas,
  layer: FilledLayer,
  kind: TileKind,
  gid: number,
  parity: number,
): Stamp {
  const { geometry } = canvas;
  // The tile stands in the middle of an area that reaches as far as the map does, each way.
  const { width, height } = geometry.area;
  const own = { x: width, y: height };
  const around = geometry.over({
    x: parity - own.x,
    y: parity - own.y,
    width: 2 * width + 1,
    height: 2 * height + 1,
  });
  const image = imageOn(around, own, layer, kind, gid);
  const { x: cell, y: ownLane } = around.turn(own);
  const runs = new Map<string, Stamp[number]>();
  coverShapes(canvas, around, image, (lane, first, last) => {
    const run = [lane - ownLane, first - cell, last - cell] as const;
    if (first <= last) runs.set(run.join(), run);
  });
  return [...runs.values()];
}

function coverShapes(
  canvas: Canvas,
  geometry: Geometry,
  { shapes, centre }: TileImage,
  mark: Mark,
): void {
  for (const shape of shapes) {
    canvas.allowFor(shape, geometry);
    cover(geometry, shape, mark, centre);
  }
}
