import { type Point, WALL } from 'wendway';
import { type LoadedMap, type MapFile, type MapOptions, readPolygons } from 'wendway/formats';
import { NavMesh, type Polygon, PolygonMap } from 'wendway/mesh';
import { gridOf, pointOf, type Shapes, type Terrain, withoutShapes } from '../model/terrain.js';
import { centerOf } from '../model/units.js';
import { memo } from './memo.js';

/** A map's shapes and its other walls as polygons, and their mesh for each radius. */
export interface Meshes {
  readonly map: PolygonMap;
  readonly meshFor: (radius: number) => NavMesh;
}

/** The meshes of a map as it now is. */
export function meshesOf(terrain: Terrain): Meshes {
  if (terrain.isWidened) {
    throw new Error("An exact path has a radius of its own. Set the robot's radius to 0.");
  }
  const map = PolygonMap.fromGrid(gridOf(withoutShapes(terrain)));
  for (const obstacle of terrain.shapes?.obstacles ?? []) map.add(obstacle);
  return { map, meshFor: memo((radius) => new NavMesh(map, { radius })) };
}

/** The walls of a Tiled map that are not made of whole cells, if it has any. */
export async function readShapes(
  file: MapFile,
  { costProperty: _cost, wrap: _wrap, ...options }: MapOptions,
  { toWorld, cellSize = 1 }: LoadedMap,
  terrain: Terrain,
): Promise<Shapes | undefined> {
  const corner = toWorld({ x: -0.5, y: -0.5 });
  const inCells = (polygon: Polygon): Point[] =>
    polygon.map(({ x, y }) => ({ x: (x - corner.x) / cellSize, y: (y - corner.y) / cellSize }));
  const drawn = await readPolygons(file, options);
  const all = drawn.obstacles.map(inCells);
  const obstacles = all.filter((polygon) => !isOfCells(polygon));
  if (obstacles.length === 0) return undefined;
  const rest = new NavMesh(new PolygonMap(drawn.outlines.map(inCells), all.filter(isOfCells)));
  const cells: number[] = [];
  terrain.costs.forEach((cost, index) => {
    const center = cost === WALL && centerOf(pointOf(terrain, index));
    if (center && rest.isConnected(center, center)) cells.push(index);
  });
  return { obstacles, cells };
}

function isOfCells(polygon: Polygon): boolean {
  return polygon.every(({ x, y }, index) => {
    const last = polygon.at(index - 1)!;
    return Number.isInteger(x) && Number.isInteger(y) && (x === last.x || y === last.y);
  });
}
