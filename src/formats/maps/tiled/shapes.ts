import type { Grid } from '../../../grid/grid.js';
import type { Point } from '../../../grid/map/lattice.js';
import { WALL } from '../../../grid/map/tile-costs.js';
import { distanceBetween } from '../../../grid/paths/waypoint.js';
import type { MapShapes } from '../contents.js';
import { WALL_PAINT } from './canvas.js';
import { imagesOf } from './collision-shapes.js';
import type { Geometry } from './geometry.js';
import { plus } from './outlines.js';
import { hasArea, type Shape } from './raster.js';
import type { Walls } from './walls.js';

/** In pixels, how far to each side a line is thickened, since a polygon with no area blocks nothing. */
const HALF_THICKNESS = 1 / 128;

/** A map's walls with its objects and collision shapes as they are drawn. */
export function shapesOf(walls: Walls): MapShapes {
  const { geometry } = walls;
  const tiles = walls.toGrid({ tracesShapes: false });
  return {
    floor: geometry.layout === 'square' ? tiles : openCellsOf(tiles, geometry),
    shapes: polygonsOf(walls),
  };
}

/** Made one at a time, so that a map with too many is refused before they fill the memory. */
function* polygonsOf(walls: Walls): Generator<readonly Point[]> {
  const { map, hasWallShapes } = walls;
  for (const layer of map.layers) {
    for (const object of layer.objects) {
      if (object.shape && walls.ofObject(object, layer) === WALL_PAINT) yield* solid(object.shape);
    }
    for (const { shapes } of hasWallShapes ? imagesOf(map, layer) : [])
      yield* shapes.flatMap(solid);
  }
}

/** A shape as polygons: itself, or a sliver along each side of a line. A point gives none. */
function solid(shape: Shape): (readonly Point[])[] {
  const { points } = shape;
  if (hasArea(shape)) return [points];
  return points.slice(1).flatMap((to, index) => {
    const from = points[index];
    const length = distanceBetween(from, to) / HALF_THICKNESS;
    if (length === 0) return [];
    const [x, y] = [(to.x - from.x) / length, (to.y - from.y) / length];
    return [
      [
        plus(from, { x: -x - y, y: x - y }),
        plus(from, { x: y - x, y: -x - y }),
        plus(to, { x: x + y, y: y - x }),
        plus(to, { x: x - y, y: x + y }),
      ],
    ];
  });
}

/** The outlines of the hexagons or diamonds that are no walls. */
function openCellsOf(tiles: Grid, geometry: Geometry): Point[][] {
  const corners = geometry.corners;
  const cells: Point[][] = [];
  for (let y = 0; y < tiles.height; y++) {
    for (let x = 0; x < tiles.width; x++) {
      const centre = geometry.toWorld({ x, y });
      if (tiles.costAt(x, y) !== WALL) cells.push(corners.map((corner) => plus(centre, corner)));
    }
  }
  return cells;
}
