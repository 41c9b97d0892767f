// Only types come from the mesh's files, so that a program on a grid does not load its libraries.

import { lengthOf } from '../../grid/paths/waypoint.js';
import type { Point } from '../../grid/map/point.js';
import type { Polygon } from '../../mesh/geometry.js';
import type { NavMesh } from '../../mesh/nav-mesh.js';
import type { PolygonMap } from '../../mesh/polygon-map.js';
import { refuse, WendwayError } from '../../search/errors.js';
import { type Disc, discAt, distance, type Route, type Spot, spotAt } from './terrain.js';
import { type Terrain, waypointAt, type World } from './terrain.js';

/** A goal on the floor is reached from this many of the mesh's radii, as it must be in a corner. */
const NEAR_ENOUGH = 2;

/** Whether something is a `PolygonMap`. */
export function isPolygonMap(map: unknown): map is PolygonMap {
  return typeof (map as PolygonMap)?.wallsIn === 'function';
}

/** Whether something is a `NavMesh`. */
export function isNavMesh(finder: unknown): finder is NavMesh {
  return isPolygonMap((finder as NavMesh)?.map);
}

/** A polygon map, as the map of a crowd. */
export class PolygonWorld implements World {
  /** By radius, since meshes of one radius give the same paths. */
  private readonly terrains = new Map<number, MeshTerrain>();

  /** The obstacles that there were when it was last asked for changes. */
  private known: ReadonlySet<Polygon>;

  constructor(private readonly map: PolygonMap) {
    this.known = new Set(map.placed);
  }

  get version(): number {
    return this.map.version;
  }

  changesSince(): Disc[] {
    const { map, known } = this;
    const removed = [...known].filter((obstacle) => !map.placed.has(obstacle));
    const added = [...map.placed].filter((obstacle) => !known.has(obstacle));
    this.known = new Set(map.placed);
    return [...removed, ...added].flatMap((obstacle) => {
      let [minX, minY, maxX, maxY] = [Infinity, Infinity, -Infinity, -Infinity];
      for (const { x, y } of obstacle) {
        [minX, maxX] = [Math.min(minX, x), Math.max(maxX, x)];
        [minY, maxY] = [Math.min(minY, y), Math.max(maxY, y)];
      }
      // A wall that the obstacle splits or joins changes along its whole length.
      const boxes = [minX, minY, maxX, maxY].concat(map.wallsIn(minX, minY, maxX, maxY));
      return Array.from({ length: boxes.length / 4 }, (_, index) => {
        const [x1, y1, x2, y2] = boxes.slice(4 * index, 4 * index + 4);
        return discAt(spotAt((x1 + x2) / 2, (y1 + y2) / 2, 0), 0.51 * lengthOf(x2 - x1, y2 - y1));
      });
    });
  }

  terrainOf(mesh: unknown): Terrain {
    if (!isNavMesh(mesh)) return refuse('On a PolygonMap, the finder', 'a NavMesh', mesh);
    // A proxy cannot wrap what is frozen, so this tells maps apart even behind one.
    if (mesh.map.bounds !== this.map.bounds)
      throw new WendwayError("The mesh of a unit must be one for the crowd's own map");
    if (!this.terrains.has(mesh.radius)) this.terrains.set(mesh.radius, new MeshTerrain(mesh));
    return this.terrains.get(mesh.radius)!;
  }

  read(point: Point, role: string): Spot {
    const isSound = [point?.x, point?.y].every((value) => Number.isFinite(value));
    if (!isSound || Math.max(Math.abs(point.x), Math.abs(point.y)) > 1e15)
      refuse(role, '{ x, y } with finite numbers, up to ±1e15', point);
    return spotAt(point.x, point.y, 0);
  }

  pointOf({ x, y }: Spot): Point {
    return { x, y };
  }
}

class MeshTerrain implements Terrain {
  readonly isTwoWay = true;
  readonly isEven = true;
  /** The mesh that goes round some discs, since many units ask for the same ones. */
  private detour: { name: string; mesh: NavMesh } | undefined = undefined;

  constructor(private readonly mesh: NavMesh) {
    // This builds the triangles and their regions now, and not in the middle of a game.
    mesh.isConnected(spotAt(0, 0, 0), spotAt(0, 0, 0));
  }

  catchUp(): void {
    this.detour = undefined;
  }

  checkRadius(radius: number): void {
    const most = this.mesh.radius;
    if (radius > most)
      refuse('radius', `at most ${most}, unless the mesh is given a larger radius`, radius);
  }

  wallsIn(_z: number, minX: number, minY: number, maxX: number, maxY: number): number[] {
    return this.mesh.map.wallsIn(minX, minY, maxX, maxY);
  }

  isOpen(spot: Spot): boolean {
    return this.mesh.map.isFloor(spot);
  }

  costAt(): number {
    return 1;
  }

  findRoute(from: Disc, to: Spot, touch: boolean, avoid: readonly Disc[]): Route {
    const mesh = avoid.length > 0 ? this.round(avoid) : this.mesh;
    const result = mesh.findPath(from, to, { closest: true, escape: true });
    const waypoints = result.path.slice(1).map(({ x, y }) => waypointAt(spotAt(x, y, 0)));
    if (result.status === 'found') return { waypoints, fallsShort: false };
    // The goal may be too near to a wall, or in one. Then it is enough to be as near as any could.
    const gap = distance(waypoints.at(-1) ?? from, to);
    const { x, y } = this.mesh.nearestPoint(to) ?? from;
    const isNearest = gap <= distance(spotAt(x, y, 0), to) + from.radius / 2;
    const isReached = touch || (gap <= NEAR_ENOUGH * mesh.radius && this.isOpen(to));
    return { waypoints, fallsShort: !(isNearest && isReached) };
  }

  private round(discs: readonly Disc[]): NavMesh {
    const name = discs.map(({ x, y, radius }) => `${x} ${y} ${radius}`).join();
    if (this.detour?.name !== name)
      this.detour = { name, mesh: this.mesh.withObstacles(discs.map(octagonIn)) };
    return this.detour.mesh;
  }
}

function octagonIn({ x, y, radius }: Disc): Point[] {
  const slant = Math.SQRT1_2;
  const sines = [0, slant, 1, slant, 0, -slant, -1, -slant];
  return sines.map((sine, index) => ({
    x: x + radius * sines[(index + 2) % 8],
    y: y + radius * sine,
  }));
}
