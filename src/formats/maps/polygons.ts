import type { Point } from '../../grid/map/lattice.js';
import { PolygonMap } from '../../mesh/index.js';
import { WendwayError } from '../../search/errors.js';
import type { MapContents } from './contents.js';

/** A map's walls as polygons, and its named points, in the file's units. */
export function polygonsOf(contents: MapContents): { map: PolygonMap; points: Map<string, Point> } {
  const { units, toWorld } = contents.coordinates;
  // Among polygons, as among waypoints, cell (x, y) covers x to x + 1 and y to y + 1.
  const inset = units === 'cells' ? 0.5 : 0;
  const moved = ({ x, y }: Point): Point => ({ x: x + inset, y: y + inset });
  const placed = (polygon: readonly Point[]): Point[] =>
    polygon.map(({ x, y }) => moved(toWorld({ x: x - 0.5, y: y - 0.5 })));

  const { floor, shapes } = contents.toShapes?.() ?? { floor: contents.toGrid(), shapes: [] };
  if (Array.isArray(floor) && floor.length === 0) throw new WendwayError('every cell is a wall');
  const cells = Array.isArray(floor) ? undefined : PolygonMap.fromGrid(floor);
  function* obstacles(): Generator<readonly Point[]> {
    for (const wall of cells?.obstacles ?? []) yield placed(wall);
    yield* shapes;
  }
  return {
    map: new PolygonMap(cells?.outlines.map(placed) ?? (floor as Point[][]), obstacles()),
    points: new Map(Array.from(contents.positions ?? [], ([name, at]) => [name, moved(at)])),
  };
}
