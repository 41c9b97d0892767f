import { type Point, WALL, WendwayError } from 'wendway';
import { type LoadedMap, type MapFile, type MapOptions, readPolygons } from 'wendway/formats';
import { NavMesh, type Polygon, PolygonMap } from 'wendway/mesh';
import { pointOf, type Shapes, sum, type Terrain } from '../model/terrain.js';
import { centerOf } from '../model/units.js';

/** What a Tiled map holds that is finer than its cells. */
interface Details {
  readonly shapes?: Shapes;
  /** Its named points, as cells with fractions. */
  readonly places?: ReadonlyMap<string, Point>;
}

/** Reads a map again, as polygons. One that is too detailed for that still opens, as its cells. */
export async function readDetails(
  file: MapFile,
  { costProperty: _cost, wrap: _wrap, ...options }: MapOptions,
  map: LoadedMap,
  terrain: Terrain,
): Promise<Details> {
  const drawn = await readPolygons(file, options).catch((error) => {
    if (!(error instanceof WendwayError)) throw error;
  });
  if (!drawn) return {};
  const inCells = measureOf(map);
  const [outlines, obstacles] = [drawn.outlines, drawn.obstacles].map((polygons) =>
    polygons.map((polygon) => polygon.map(inCells)),
  );
  const places = [...drawn.points].map(
    ([name, position]) => [name, sum(inCells(position), { x: -0.5, y: -0.5 })] as const,
  );
  return { shapes: shapesAmong(outlines, obstacles, terrain), places: new Map(places) };
}

/** Turns a position in a file into cells from the map's corner. Tiles may be oblong, or slanted. */
function measureOf({ toWorld }: LoadedMap): (position: Point) => Point {
  const corner = toWorld({ x: -0.5, y: -0.5 });
  const fromCorner = ({ x, y }: Point): Point => ({ x: x - corner.x, y: y - corner.y });
  const across = fromCorner(toWorld({ x: 0.5, y: -0.5 }));
  const down = fromCorner(toWorld({ x: -0.5, y: 0.5 }));
  const area = cross(across, down);
  return (position) => {
    const offset = fromCorner(position);
    return { x: cross(offset, down) / area, y: cross(across, offset) / area };
  };
}

/** The obstacles that are not made of whole cells, if there are any. */
function shapesAmong(outlines: Point[][], all: Point[][], terrain: Terrain): Shapes | undefined {
  const obstacles = all.filter((polygon) => !isOfCells(polygon));
  if (obstacles.length === 0) return undefined;
  const rest = new NavMesh(new PolygonMap(outlines, all.filter(isOfCells)));
  const cells: number[] = [];
  terrain.costs.forEach((cost, index) => {
    const center = cost === WALL && centerOf(pointOf(terrain, index));
    if (center && rest.isConnected(center, center)) cells.push(index);
  });
  return { obstacles, cells };
}

/** A fence along the sides of cells is not: it has no area. */
function isOfCells(polygon: Polygon): boolean {
  const sides = polygon.map((to, index) => [polygon.at(index - 1)!, to]);
  const isAligned = ([from, { x, y }]: Point[]): boolean =>
    Number.isInteger(x) && Number.isInteger(y) && (x === from.x || y === from.y);
  return (
    sides.every(isAligned) && sides.reduce((area, [from, to]) => area + cross(from, to), 0) !== 0
  );
}

function cross(one: Point, other: Point): number {
  return one.x * other.y - one.y * other.x;
}
