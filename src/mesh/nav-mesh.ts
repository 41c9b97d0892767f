import { refuse, WendwayError } from '../search/errors.js';
import { type IndexReport, noIndex } from '../search/index-report.js';
import {
  A_BOOLEAN,
  A_COST_LIMIT,
  aNumber,
  checkOptions,
  type NoOptions,
  PREPARE_RULES,
  type PrepareOptions,
  type Rules,
} from '../search/options.js';
import type { PathResult } from '../search/result.js';
import { readPoint } from './checks.js';
import { boundsOf, copyOf, distanceFrom, padded, type Point, type Polygon } from './geometry.js';
import { PolygonMap } from './polygon-map.js';
import { Floor } from './search/floor.js';
import { Landmarks } from './search/landmarks.js';
import { plan } from './search/plan.js';
import { Layout } from './triangulation/layout.js';
import { firstHit, nearestPlaces, type Place, placeOf, sees } from './triangulation/places.js';

/** What kind of unit a {@link NavMesh} is for. */
export interface NavMeshOptions {
  /** How far the unit's centre keeps from every wall, in the map's units. 0 by default. */
  radius?: number;
}

/** What to ask of one search on a {@link NavMesh}. */
export interface MeshPathOptions {
  /** If the goal is out of reach, gives a partial path to the reachable point nearest to it. */
  closest?: boolean;
  /** Lets a unit that starts in a wall leave it by the shortest way. */
  escape?: boolean;
  /** Gives no path that is longer. */
  maxCost?: number;
}

const MESH_RULES: Rules<NavMeshOptions> = {
  radius: aNumber('a finite number, 0 or more', (value) => value >= 0 && value < Infinity),
};

const PATH_RULES: Rules<MeshPathOptions> = {
  closest: A_BOOLEAN,
  escape: A_BOOLEAN,
  maxCost: A_COST_LIMIT,
};

/** Between two round corners, the mesh may end this share of the radius before a unit must. */
const MOST_SHORTFALL = 0.25;

/**
 * How a round unit of one size finds its way on a {@link PolygonMap}, whose edits it follows. To a
 * mesh, a wall is anywhere that the unit does not fit, and that includes all outside the outlines.
 *
 * @example
 * const mesh = new NavMesh(map, { radius: 8 });
 * const { path, cost } = mesh.findPath(monster, player);
 */
export class NavMesh {
  readonly map: PolygonMap;
  readonly radius: number;
  private readonly layout: Layout;
  private floor: Floor;

  constructor(map: PolygonMap, options: NavMeshOptions = {}) {
    if (!(map instanceof PolygonMap)) refuse('map', 'a PolygonMap', map);
    checkOptions('NavMesh', options, MESH_RULES);
    this.map = map;
    this.radius = options.radius ?? 0;
    this.layout = new Layout(map, this.radius);
    this.floor = new Floor(this.layout.mesh);
  }

  /**
   * The shortest path to a point, or to the nearest of several. It lists its ends and bends, and its
   * `cost` is its length.
   */
  findPath(
    from: Point,
    to: Point | readonly Point[],
    options: MeshPathOptions = {},
  ): PathResult<Point> {
    const start = readPoint('The start', from);
    const hasGoalList = Symbol.iterator in Object(to);
    const given = hasGoalList ? [...(to as Point[])] : [to as Point];
    const goals = given.map((goal) => readPoint('The goal', goal));
    checkOptions('findPath', options, PATH_RULES);
    const { closest = false, escape = false, maxCost = Infinity } = options;
    const query = { from: start, goals, hasGoalList, closest, escape, maxCost };
    return plan(this.catchUp(), query, (point) => this.placeFor(point));
  }

  /** Whether the unit fits at both points, and a path joins them. */
  isConnected(from: Point, to: Point, options: NoOptions = {}): boolean {
    checkOptions('isConnected', options, {});
    const { regions } = this.catchUp();
    const start = this.placeFor(readPoint('The start', from));
    const end = this.placeFor(readPoint('The goal', to));
    return start !== undefined && end !== undefined && regions.join(start, end);
  }

  /** The point itself if the unit fits there, or else the nearest where it does, if there is one. */
  nearestPoint(point: Point, options: NoOptions = {}): Point | undefined {
    checkOptions('nearestPoint', options, {});
    const { mesh } = this.catchUp();
    const own = readPoint('The point', point);
    if (this.placeFor(own)) return own;
    const nearest = nearestPlaces(mesh, own, Infinity).at(0);
    return nearest && copyOf(nearest.point);
  }

  /**
   * Where the unit is stopped if it walks straight from one point to another, or `undefined` if it
   * gets there. One that starts in a wall is stopped at once.
   */
  raycast(from: Point, to: Point, options: NoOptions = {}): Point | undefined {
    checkOptions('raycast', options, {});
    const { mesh } = this.catchUp();
    const start = this.placeFor(readPoint('The start', from));
    const goal = readPoint('The goal', to);
    if (start === undefined) return copyOf(from);
    const end = this.placeFor(goal);
    return end && sees(mesh, start, end) ? undefined : copyOf(firstHit(mesh, start, goal));
  }

  /** Triangles that cover where the unit's centre can be, for drawing. */
  triangles(): [Point, Point, Point][] {
    const { mesh } = this.catchUp();
    const triangles: [Point, Point, Point][] = [];
    for (let triangle = 0; triangle < mesh.count; triangle++) {
      const corner = (index: number): Point => copyOf(mesh.points[3 * triangle + index]);
      if (mesh.isFloor(triangle)) triangles.push([corner(0), corner(1), corner(2)]);
    }
    return triangles;
  }

  /** Builds an index that speeds up queries until the next edit. It never changes a path. */
  prepare(options: PrepareOptions = {}): IndexReport {
    checkOptions('prepare', options, PREPARE_RULES);
    const floor = this.catchUp();
    const { version } = this.map;
    const report = (done: number): void => {
      options.onProgress?.(done);
      if (this.map.version !== version) throw new WendwayError('The map was edited during prepare');
    };
    floor.landmarks ??= Landmarks.measure(floor.graph, report);
    report(1);
    return floor.landmarks
      ? { kind: 'landmarks', bytes: floor.landmarks.bytes }
      : noIndex('The map is so open that its corners see too many others');
  }

  /** @internal A mesh of this radius on a copy of the map that has more obstacles. */
  withObstacles(polygons: readonly Polygon[]): NavMesh {
    const { map, radius } = this;
    return new NavMesh(new PolygonMap(map.outlines, [...map.placed, ...polygons]), { radius });
  }

  /** Follows the edits of the map. It is due before each query. */
  private catchUp(): Floor {
    if (this.layout.catchUp()) this.floor = this.floor.renewed(this.layout.mesh);
    return this.floor;
  }

  /**
   * The place through which a point is reached, if the unit fits there. The polygons that stand for
   * round corners cover a few such points, and from those a short step leads out.
   */
  private placeFor(point: Point): Place | undefined {
    const { mesh } = this.floor;
    const place = placeOf(mesh, point);
    if (place || this.radius === 0) return place;
    return nearestPlaces(mesh, point, MOST_SHORTFALL * this.radius).find((exit) =>
      this.isClear(point, exit.point),
    );
  }

  /** Whether a step that is shorter than the radius keeps that far from the true walls. */
  private isClear(from: Point, to: Point): boolean {
    const { minX, minY, maxX, maxY } = padded(boundsOf([[from, to]]), this.radius);
    const walls = this.map.wallsIn(minX, minY, maxX, maxY);
    for (let at = 0; at < walls.length; at += 4) {
      const start = { x: walls[at], y: walls[at + 1] };
      const end = { x: walls[at + 2], y: walls[at + 3] };
      const gap = Math.min(distanceFrom(start, end, from), distanceFrom(from, to, start));
      if (gap < this.radius - this.map.pixels.size) return false;
    }
    return true;
  }
}
