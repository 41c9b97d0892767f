import { lengthOf } from '../../grid/paths/waypoint.js';
import type { Point } from '../../grid/map/point.js';

/** A position in the map's units. On a map without floors, `z` is 0. */
export interface Spot {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** The ground that a unit covers. */
export interface Disc extends Spot {
  readonly radius: number;
}

/** The end of a leg of a route. */
export interface Waypoint extends Spot {
  /** If the leg is a link: how long it takes, as a distance on ground that costs 1. */
  readonly link: number | undefined;
  /** The length of the legs after it. */
  rest: number;
  /** How far to the outside of this corner the unit would rather go, to keep its lane. */
  wideX: number;
  wideY: number;
}

/** A route. It starts with a leg to walk, and is empty if there is nowhere to go. */
export interface Route {
  readonly waypoints: Waypoint[];
  /** Whether it only gets as near to the goal as it can. */
  readonly fallsShort: boolean;
}

/** A grid or a polygon map, as one pathfinder or mesh sees it. */
export interface Terrain {
  /** Whether a unit can always go back the way that it came. */
  readonly isTwoWay: boolean;
  /** Whether all its open ground costs the same. */
  readonly isEven: boolean;
  /** Follows the map's edits. It is due before any other call. */
  catchUp(): void;
  /** Throws unless a unit of this radius can follow the routes. */
  checkRadius(radius: number): void;
  /**
   * `x1, y1, x2, y2` of at least the walls that touch a box. A wall stops only what is on its
   * front, where the cross product of the wall and the way from its start is not negative.
   */
  wallsIn(z: number, minX: number, minY: number, maxX: number, maxY: number): number[];
  /** Whether a unit's middle may be here, if it keeps its radius from the walls. */
  isOpen(spot: Spot): boolean;
  /** What the ground divides a unit's speed by. */
  costAt(spot: Spot): number;
  /** With `touch`, it is enough to get next to a goal that is a wall. It goes round `avoid`. */
  findRoute(from: Disc, to: Spot, touch: boolean, avoid: readonly Disc[]): Route;
}

/** What a crowd needs of its map, whichever pathfinder looks at it. */
export interface World {
  /** Rises with each edit. */
  readonly version: number;
  /**
   * Discs that cover all that has changed since it was last asked, at `version`; `undefined` if
   * anything may have.
   */
  changesSince(version: number): Disc[] | undefined;
  /** The terrain for a pathfinder or mesh: always the same one. Throws if it is another map's. */
  terrainOf(finder: unknown): Terrain;
  /** Checks a caller's position. Throws, calling it `role`, if it is none. */
  read(point: Point, role: string): Spot;
  /** A position for the caller. */
  pointOf(spot: Spot): Point;
}

/** Makes every spot, so that the engine sees one kind of object. */
export function spotAt(x: number, y: number, z: number): Spot {
  return { z, x, y };
}

/** The same for discs. */
export function discAt({ x, y, z }: Spot, radius: number): Disc {
  return { z, x, y, radius };
}

/** A waypoint whose `rest` is still to be measured. */
export function waypointAt({ x, y, z }: Spot, link?: number): Waypoint {
  return { z, x, y, link, rest: 0, wideX: 0, wideY: 0 };
}

/** The straight distance between two spots, which is `Infinity` between floors. */
export function distance(one: Spot, other: Spot): number {
  return one.z === other.z ? lengthOf(other.x - one.x, other.y - one.y) : Infinity;
}
