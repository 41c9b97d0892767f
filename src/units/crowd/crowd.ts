import { Grid } from '../../grid/grid.js';
import type { Point } from '../../grid/map/point.js';
import type { Pathfinder } from '../../grid/pathfinder.js';
import type { NavMesh } from '../../mesh/nav-mesh.js';
import type { PolygonMap } from '../../mesh/polygon-map.js';
import { refuse } from '../../search/errors.js';
import { A_BOOLEAN, aNumber, check, checkOptions } from '../../search/options.js';
import { Units } from '../orders/units.js';
import { GridWorld } from './grid-world.js';
import { isPolygonMap, PolygonWorld } from './polygon-world.js';
import { Simulation } from './simulation.js';
import type { CrowdUnit } from './unit.js';

/** Options of a {@link Crowd} on a grid. */
export interface CrowdOptions {
  /** The side of a cell, 1 by default. Cell (x, y) covers `[x, x + 1) * cellSize`, and so in y. */
  cellSize?: number;
}

/** Options of {@link Crowd.add}, in the map's units. */
export interface CrowdUnitOptions {
  /** At most the mesh's radius, or half the shorter side of the pathfinder's `size`. */
  radius: number;
  /** How far it walks in a second on ground that costs 1. Dearer ground slows it by its cost. */
  speed: number;
  /** If a wall or a unit is in the way, puts it at the nearest spot where it fits. */
  closest?: boolean;
}

/** Within these bounds no square overflows. */
const POSITIVE = /* @__PURE__ */ aNumber(
  'a number above 0, from 1e-15 to 1e+15',
  (value) => value >= 1e-15 && value <= 1e15,
);

/**
 * Round units that move freely on a square grid or a polygon map. They keep out of walls and out of
 * each other, and may come, go and get new orders between any two steps. The crowd sees every edit
 * of its map. The same calls give the same positions, to the bit, on every engine.
 *
 * @example
 * const grid = Grid.fromText('.....\n..#..\n.....');
 * const crowd = new Crowd(grid, { cellSize: 32 });
 * const unit = crowd.add(new Pathfinder(grid), { x: 16, y: 48 }, { radius: 12, speed: 90 });
 * crowd.send(unit, { x: 144, y: 48 });
 * while (!crowd.isSettled) crowd.step(1 / 30);
 */
export class Crowd<P extends Point = Point> extends Units<CrowdUnit<P>> {
  readonly map: Grid<P> | PolygonMap;
  /** @internal */
  readonly simulation: Simulation;

  /** A grid must have square cells, and not wrap. On a polygon map there are no options. */
  constructor(map: Grid<P> | PolygonMap, options: CrowdOptions = {}) {
    super();
    if (isPolygonMap(map)) {
      checkOptions<object>('a Crowd on a PolygonMap', options, {});
      this.simulation = new Simulation(new PolygonWorld(map));
    } else {
      if (!(map instanceof Grid)) refuse('map', 'a Grid or a PolygonMap', map);
      checkOptions('Crowd', options, { cellSize: POSITIVE });
      this.simulation = new Simulation(new GridWorld(map, options.cellSize ?? 1));
    }
    this.map = map;
  }

  /** Whether no unit will move until there is a new order or an edit, or a unit comes or goes. */
  get isSettled(): boolean {
    return this.simulation.isSettled;
  }

  /**
   * Puts a new unit, which finds its way as `finder` does, with its middle at `position`. Throws if
   * it does not fit there, because of a wall or another unit.
   */
  add(finder: Pathfinder<P> | NavMesh, position: P, options: CrowdUnitOptions): CrowdUnit<P> {
    checkOptions('add', options, { radius: POSITIVE, speed: POSITIVE, closest: A_BOOLEAN });
    const { radius, speed, closest = false } = options;
    check('radius', radius, POSITIVE);
    check('speed', speed, POSITIVE);
    const { simulation } = this;
    const spot = simulation.world.read(position, 'The position');
    const traits = { id: simulation.nextId, finder, radius, speed };
    return simulation.add(traits, spot, closest).unit as CrowdUnit<P>;
  }

  /** Gives a unit another `speed`, from the next step on. */
  setSpeed(unit: CrowdUnit<P>, speed: number): void {
    check('speed', speed, POSITIVE);
    this.simulation.setSpeed(unit, speed);
  }

  /** The unit that covers a position, if any does. */
  unitAt(position: P): CrowdUnit<P> | undefined {
    const { simulation } = this;
    return simulation.agentAt(simulation.world.read(position, 'The position'))
      ?.unit as CrowdUnit<P>;
  }

  /** Lets so many seconds pass. Returns the units with a new `position`. */
  step(seconds: number): CrowdUnit<P>[] {
    check('The length of a step', seconds, POSITIVE);
    return this.simulation.step(seconds) as CrowdUnit<P>[];
  }
}
