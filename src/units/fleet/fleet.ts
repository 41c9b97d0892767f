import { boardOf, type Grid } from '../../grid/grid.js';
import type { Point } from '../../grid/map/lattice.js';
import type { Pathfinder } from '../../grid/pathfinder.js';
import { aNumber, check, checkOptions, type NoOptions } from '../../search/options.js';
import { Units } from '../orders/units.js';
import { Simulation } from './simulation.js';
import type { FleetUnit } from './walker.js';

/** Options of {@link Fleet.add}. */
export interface FleetUnitOptions {
  /**
   * How much cost it covers in a tick: a step takes its cost over this in ticks, at least one, and
   * the remainder carries over. Without it, each step takes one tick.
   */
  speed?: number;
}

const A_SPEED = /* @__PURE__ */ aNumber('a number above 0', (speed) => speed > 0);

/**
 * Live units on one grid, moved a tick at a time so that no two share a cell, swap cells or cross
 * diagonals. Units may differ in pathfinder, size and speed, and may come, go and get new orders
 * between any two ticks. The fleet sees every edit of its grid. The same calls give the same moves.
 *
 * @example
 * const grid = Grid.fromText('.....\n.....\n.....');
 * const walker = new Pathfinder(grid);
 * const fleet = new Fleet(grid);
 * const units = [0, 1, 2].map((y) => fleet.add(walker, { x: 0, y }));
 * fleet.send(units, { x: 4, y: 1 });
 * while (!fleet.isSettled) fleet.step();
 */
export class Fleet<P extends Point = Point> extends Units<FleetUnit<P>> {
  readonly grid: Grid<P>;
  /** @internal */
  readonly simulation: Simulation;

  /** It takes no options. */
  constructor(grid: Grid<P>, options: NoOptions = {}) {
    super();
    this.simulation = new Simulation(boardOf(grid));
    checkOptions('Fleet', options, {});
    this.grid = grid;
  }

  /** Whether no unit will move until there is a new order or an edit, or a unit comes or goes. */
  get isSettled(): boolean {
    return this.simulation.isSettled;
  }

  /**
   * Puts a new unit, which moves as `finder` does, with its top-left cell at `point`. Throws if it
   * does not fit there, because of a wall or another unit.
   */
  add(finder: Pathfinder<P>, point: P, options: FleetUnitOptions = {}): FleetUnit<P> {
    checkOptions('add', options, { speed: A_SPEED });
    return this.simulation.add(finder, point, options.speed ?? Infinity) as FleetUnit<P>;
  }

  /** Changes the `speed` of a unit, from its next step on. */
  setSpeed(unit: FleetUnit<P>, speed: number): void {
    check('speed', speed, A_SPEED);
    this.simulation.setSpeed(unit, speed);
  }

  /** The unit that covers a cell, if any does. */
  unitAt(point: P): FleetUnit<P> | undefined {
    const { occupancy, board } = this.simulation;
    return occupancy.occupantOf(board.lattice.cellAt(point))?.unit as FleetUnit<P>;
  }

  /** Runs one tick, in which a unit takes at most one step. Returns those with a new `position`. */
  step(): FleetUnit<P>[] {
    return this.simulation.step() as FleetUnit<P>[];
  }
}
