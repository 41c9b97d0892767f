import type { Point } from '../../../grid/map/lattice.js';
import type { ObjectFields } from './document.js';
import { centreOf, outlineOf, plus, rectangle, rotated } from './outlines.js';
import type { Shape } from './raster.js';
import type { TileKind } from './tilesets.js';

/** The top four bits of a global tile id say how the tile is flipped or turned. */
export const TILE_ID_BITS = 0x0fffffff;
const MIRROR_X = 0x80000000;
const MIRROR_Y = 0x40000000;
/** Swaps x and y. On hexagons it turns the tile by 60 degrees instead. */
const DIAGONAL = 0x20000000;
const HEX_120_DEGREES = 0x10000000;

/** Where and how a tile is drawn. */
interface Placement {
  /** The global tile id, with its flags. */
  readonly gid: number;
  /** The size of the box that the image is fitted to. */
  readonly width: number;
  readonly height: number;
  readonly isOnHexagons: boolean;
  /** From screen pixels, counted from the box's bottom left corner, to the map's pixels. */
  readonly toMap: (point: Point) => Point;
}

/** A tile's image where Tiled draws it, in the map's pixels. */
export interface TileImage {
  readonly corners: readonly Point[];
  readonly centre: Point;
  readonly shapes: readonly Shape[];
}

/** Places a tile's image and its collision shapes: scaled, flipped, turned and offset. */
export function placeTile(kind: TileKind | undefined, placement: Placement): TileImage {
  const { gid, width, height, isOnHexagons, toMap } = placement;
  const image = { x: kind?.width || width || 1, y: kind?.height || height || 1 };
  const scale = { x: width / image.x, y: height / image.y };
  if (kind?.tileset.fillmode === 'preserve-aspect-fit') {
    scale.x = scale.y = Math.min(scale.x, scale.y);
  }
  const swapsAxes = !isOnHexagons && (gid & DIAGONAL) !== 0;
  const degrees = isOnHexagons ? (gid & DIAGONAL ? 60 : 0) + (gid & HEX_120_DEGREES ? 120 : 0) : 0;
  const offset = kind?.tileset.tileoffset ?? { x: 0, y: 0 };
  const centre = {
    x: (swapsAxes ? height : width) / 2 + offset.x * scale.x,
    y: -(swapsAxes ? width : height) / 2 + offset.y * scale.y,
  };
  const place = (pixel: Point): Point => {
    const across = (pixel.x - image.x / 2) * scale.x;
    const down = (pixel.y - image.y / 2) * scale.y;
    const flipped = {
      x: (swapsAxes ? down : across) * (gid & MIRROR_X ? -1 : 1),
      y: (swapsAxes ? across : down) * (gid & MIRROR_Y ? -1 : 1),
    };
    return toMap(plus(centre, rotated(flipped, degrees)));
  };
  const corners = rectangle(0, 0, image.x, image.y).map(place);
  const shapes = kind?.shapes.map((shape) => ({
    points: pixelsOf(kind, shape).map(place),
    isClosed: !shape.polyline,
  }));
  return { corners, centre: centreOf(corners), shapes: shapes ?? [] };
}

/** An isometric tileset's shapes lie on a diamond at the foot of the image. */
function pixelsOf({ tileset: { grid }, height }: TileKind, shape: ObjectFields): Point[] {
  const isSlanted = grid?.orientation === 'isometric';
  const slant = ({ x, y }: Point): Point =>
    isSlanted ? { x: ((x - y) * grid.width) / grid.height / 2, y: (x + y) / 2 } : { x, y };
  const origin = isSlanted ? { x: grid.width / 2, y: height - grid.height } : { x: 0, y: 0 };
  const position = plus(origin, slant({ x: shape.x ?? 0, y: shape.y ?? 0 }));
  return outlineOf(shape).map((point) =>
    plus(position, rotated(slant(point), shape.rotation ?? 0)),
  );
}
