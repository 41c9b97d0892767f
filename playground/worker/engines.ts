import {
  Crowd,
  type CrowdUnit,
  Fleet,
  type FleetUnit,
  Grid,
  type Pathfinder,
  type Point,
} from 'wendway';
import type { NavMesh, PolygonMap } from 'wendway/mesh';
import { isPlain, nearestCell, sum, type Terrain } from '../model/terrain.js';
import {
  centerOf,
  crowdOptionsOf,
  fleetOptionsOf,
  radiusOf,
  TICKS_A_SECOND,
  type Unit,
} from '../model/units.js';
import { Meshes } from './meshes.js';

type LibraryUnit = FleetUnit | CrowdUnit;
type Group = LibraryUnit | Iterable<LibraryUnit>;

/** A unit of either kind, in the terms of a scene. */
export interface Body {
  readonly unit: LibraryUnit;
  /** Its top left cell, and where that is to be drawn. */
  readonly position: () => Point;
  readonly exactPosition: () => Point;
  readonly setSpeedTo: (unit: Unit) => void;
}

/** A `Fleet` or a `Crowd`, in the terms of a scene. */
export interface Engine {
  readonly units: {
    readonly isSettled: boolean;
    remove(unit: LibraryUnit): void;
    send(units: Group, goal: Point): void;
    hold(units: Group): void;
    stop(units: Group): void;
  };
  /** Throws a `WendwayError` if the unit does not fit there. */
  readonly add: (unit: Unit) => Body;
  /** What `send` takes for a cell. */
  readonly goalAt: (cell: Point) => Point;
  readonly step: () => void;
  /** Takes up the edits of the grid, if the library does not see those by itself. */
  readonly catchUp?: () => void;
}

/** Units that move from cell to cell. `finderFor` takes the side of a unit. */
export function fleetOn(grid: Grid, finderFor: (size: number) => Pathfinder): Engine {
  const fleet = new Fleet(grid);
  return {
    units: fleet,
    add(given) {
      const { size, position } = given;
      const unit = fleet.add(finderFor(size), nearestCell(position), fleetOptionsOf(given));
      return {
        unit,
        position: () => unit.position,
        exactPosition: () => unit.exactPosition,
        // At so great a speed, each step takes one tick.
        setSpeedTo: (other) =>
          fleet.setSpeed(unit, fleetOptionsOf(other).speed ?? Number.MAX_VALUE),
      };
    },
    goalAt: (cell) => cell,
    step: () => void fleet.step(),
  };
}

/** Round units that move freely. */
export function crowdOn(
  map: Grid | PolygonMap,
  finderFor: (size: number) => Pathfinder | NavMesh,
): Engine {
  if (map instanceof Grid && !isPlain(map)) {
    throw new Error('A crowd needs square cells, on a map that does not wrap. A fleet takes any.');
  }
  const crowd = new Crowd(map);
  return {
    units: crowd,
    add(given) {
      const { size } = given;
      const unit = crowd.add(
        finderFor(size),
        centerOf(given.position, size),
        crowdOptionsOf(given),
      );
      const position = (): Point => sum(unit.position, { x: -size / 2, y: -size / 2 });
      return {
        unit,
        position,
        exactPosition: position,
        setSpeedTo: (other) => crowd.setSpeed(unit, crowdOptionsOf(other).speed),
      };
    },
    goalAt: centerOf,
    step: () => void crowd.step(1 / TICKS_A_SECOND.crowd),
  };
}

/** Round units among the walls of a grid and the shapes of its map. */
export function crowdOnMesh(grid: Grid, terrain: Terrain): Engine {
  const meshes = new Meshes(grid, terrain);
  const engine = crowdOn(meshes.map, (size) => meshes.meshFor(radiusOf(size)));
  return { ...engine, catchUp: () => meshes.catchUp() };
}
