import type { PathResult, Point } from 'wendway';
import { NavMesh, type Polygon, PolygonMap } from 'wendway/mesh';
import { samePoint } from '../grids/board.js';
import { often, once, spotCount } from './call.js';
import type { Town, Trip } from './town.js';

const RADIUS = 0.3;

/** The middle of a cell. */
export const middleOf = ({ x, y }: Point): Point => ({ x: x + 0.5, y: y + 0.5 });

const mapOn = (town: Town): PolygonMap => PolygonMap.fromGrid(town.grid());

/** A mesh of the town for a unit that fits in a cell. */
const meshOn = (town: Town): NavMesh => new NavMesh(mapOn(town), { radius: RADIUS });

/** A triangle in the street below a spot, which closes no way. */
const crateAt = ({ x, y }: Point): Polygon => [
  { x: x + 0.1, y: y + 1.5 },
  { x: x + 0.9, y: y + 1.6 },
  { x: x + 0.4, y: y + 1.9 },
];

const cross = (mesh: NavMesh, { from, to }: Trip): PathResult<Point> =>
  mesh.findPath(middleOf(from), middleOf(to));
const setsOut = ({ status, path }: PathResult<Point>, { from }: Trip): boolean =>
  status === 'found' && samePoint(path[0], middleOf(from));

function preparedOn(town: Town): NavMesh {
  const mesh = meshOn(town);
  mesh.prepare();
  return mesh;
}

/** `wendway/mesh`. */
export const MESH_CALLS = {
  PolygonMap: often(
    mapOn,
    ({ outlines, obstacles }) => new PolygonMap(outlines, obstacles),
    ({ bounds }, _, map) => bounds.maxX === map.bounds.maxX,
  ),
  'PolygonMap.fromGrid': often(
    (town) => town.grid(),
    (grid) => PolygonMap.fromGrid(grid),
    ({ bounds }, _, grid) => bounds.maxX === grid.width,
  ),
  'PolygonMap.add': often(
    mapOn,
    (map, { from }) => map.add(crateAt(from)),
    (crate) => crate.length === 3,
    spotCount,
  ),
  'PolygonMap.remove': often(
    mapOn,
    (map, { from }) => {
      const crate = map.add(crateAt(from));
      map.remove(crate);
      return crate;
    },
    (crate) => crate.length === 3,
  ),
  NavMesh: once(
    mapOn,
    (map) => new NavMesh(map, { radius: RADIUS }),
    (mesh, trip) => setsOut(cross(mesh, trip), trip),
  ),
  'NavMesh.findPath': often(meshOn, cross, setsOut),
  'a mesh path, prepared': often(preparedOn, cross, setsOut),
  'a few steps on a mesh, after an edit': often(
    meshOn,
    (mesh, { from, near }) => {
      mesh.map.add(crateAt(from));
      return mesh.findPath(middleOf(from), middleOf(near));
    },
    setsOut,
    (town) => Math.ceil(spotCount(town) / 20),
  ),
  'NavMesh.isConnected': often(
    meshOn,
    (mesh, { from, to }) => mesh.isConnected(middleOf(from), middleOf(to)),
    Boolean,
  ),
  'NavMesh.nearestPoint': often(
    meshOn,
    (mesh, { from }) => mesh.nearestPoint({ x: from.x + 0.5, y: from.y + 6.5 }),
    (point, _, mesh) => mesh.isConnected(point!, point!),
  ),
  'NavMesh.raycast': often(
    meshOn,
    (mesh, { from, to }) => mesh.raycast(middleOf(from), middleOf(to)),
    (stop, { from, to }) => !stop || from.y !== to.y,
  ),
  'NavMesh.triangles': often(
    meshOn,
    (mesh) => mesh.triangles(),
    ([first]) => first.length === 3,
  ),
  'NavMesh.prepare': once(
    meshOn,
    (mesh) => mesh.prepare(),
    ({ bytes }) => bytes > 0,
  ),
};
