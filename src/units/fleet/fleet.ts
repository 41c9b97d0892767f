import type { Grid } from '../../grid/grid.js';
import type { Lattice, Point } from '../../grid/map/lattice.js';
import type { Pathfinder } from '../../grid/pathfinder.js';
import { refuse, WendwayError } from '../../search/errors.js';
import { belongsTo, latticeOf } from './moves.js';
import type { FleetStatus } from './member.js';
import { Simulation } from './simulation.js';

/** A unit of a {@link Fleet}, which keeps these fields current. */
export interface FleetUnit {
  /** Counts from 0, in the order in which units were added. */
  readonly id: number;
  readonly finder: Pathfinder;
  /** Its top-left cell. Each move puts a new point here. */
  readonly position: Point;
  /** Where it was last sent, or else where it was added or stopped. */
  readonly goal: Point;
  readonly status: FleetStatus;
}

type WritableUnit = { -readonly [Field in keyof FleetUnit]: FleetUnit[Field] };

/**
 * Live units on one grid, moved a tick at a time so that no two share a cell, swap cells or cross
 * diagonals. Units may differ in pathfinder and size, and may come, go and get new orders between
 * any two ticks. The fleet sees every edit of its grid. The same calls give the same moves.
 *
 * @example
 * const grid = Grid.fromText('.....\n.....\n.....');
 * const walker = new Pathfinder(grid);
 * const fleet = new Fleet(grid);
 * const units = [0, 1, 2].map((y) => fleet.add(walker, { x: 0, y }));
 * fleet.send(units, { x: 4, y: 1 });
 * while (!fleet.isSettled) fleet.step();
 */
export class Fleet {
  readonly grid: Grid;
  private readonly lattice: Lattice;
  private readonly simulation: Simulation;
  private readonly unitsById = new Map<number, WritableUnit>();
  /** A key that only this fleet's units have. Behind a proxy, objects cannot be compared. */
  private readonly badge = Symbol('fleet');
  private nextId = 0;

  constructor(grid: Grid) {
    this.lattice = latticeOf(grid);
    this.grid = grid;
    this.simulation = new Simulation(grid);
  }

  /** The units, in the order in which they were added. */
  get units(): FleetUnit[] {
    return [...this.unitsById.values()];
  }

  /** Whether no unit will move until there is a new order or an edit, or a unit comes or goes. */
  get isSettled(): boolean {
    return this.simulation.isSettled;
  }

  /**
   * Puts a new unit, which moves as `finder` does, with its top-left cell at `point`. Throws if it
   * does not fit there, because of a wall or another unit.
   */
  add(finder: Pathfinder, point: Point): FleetUnit {
    if (!belongsTo(finder, this.grid))
      throw new WendwayError("The pathfinder of a unit must be one for the fleet's own grid");
    const id = this.nextId;
    const obstacle = this.simulation.add(id, finder, this.lattice.cellAt(point));
    const { x, y } = point;
    if (obstacle) {
      const what = obstacle === 'wall' ? "a wall or the map's edge" : `unit ${obstacle.id}`;
      throw new WendwayError(`A unit cannot be added at (${x}, ${y}): ${what} is in the way`);
    }
    const unit: FleetUnit = { id, finder, position: { x, y }, goal: { x, y }, status: 'arrived' };
    this.unitsById.set(this.nextId++, Object.defineProperty(unit, this.badge, { value: true }));
    return this.unit(id);
  }

  /** Takes a unit out of the fleet. */
  remove(unit: FleetUnit): void {
    this.simulation.remove(this.idOf(unit));
    this.unitsById.delete(unit.id);
  }

  /**
   * Sends a unit, or a group, to `goal`, in place of any earlier order. Units take the free places
   * nearest to it. If walls keep a unit from the goal, it goes as near as it can and is
   * `'blocked'`. The searching is spread over the ticks that follow.
   */
  send(units: FleetUnit | Iterable<FleetUnit>, goal: Point): void {
    const cell = this.lattice.cellAt(goal, 'The goal');
    const ids = this.idsOf(units);
    this.simulation.send(ids, cell);
    for (const id of ids)
      Object.assign(this.unit(id), { goal: this.lattice.pointOf(cell), status: 'moving' });
  }

  /** Ends the orders of a unit, or a group. Each has then arrived where it stands. */
  stop(units: FleetUnit | Iterable<FleetUnit>): void {
    for (const id of this.idsOf(units)) {
      const unit = this.unit(id);
      this.simulation.stop(id);
      Object.assign(unit, { goal: { ...unit.position }, status: 'arrived' });
    }
  }

  /** The unit that covers a cell, if any does. */
  unitAt(point: Point): FleetUnit | undefined {
    const member = this.simulation.floor.occupantOf(this.lattice.cellAt(point));
    return member && this.unit(member.id);
  }

  /** Runs one tick, in which each unit takes one step or waits. Returns the units that moved. */
  step(): FleetUnit[] {
    const { moved, changed } = this.simulation.step();
    for (const { id, status } of changed) this.unit(id).status = status;
    return moved.map(({ id, position }) => {
      const unit = this.unit(id);
      unit.position = this.lattice.pointOf(position);
      return unit;
    });
  }

  private unit(id: number): WritableUnit {
    return this.unitsById.get(id)!;
  }

  private idOf(unit: FleetUnit): number {
    if (this.unitsById.has(unit?.id) && this.badge in unit) return unit.id;
    const shown = unit?.id === undefined ? unit : { id: unit.id };
    return refuse('A unit', 'one that was added to this fleet, and not removed', shown);
  }

  private idsOf(units: FleetUnit | Iterable<FleetUnit>): number[] {
    const isGroup = Symbol.iterator in Object(units);
    const group = isGroup ? [...(units as Iterable<FleetUnit>)] : [units as FleetUnit];
    return [...new Set(group.map((unit) => this.idOf(unit)))];
  }
}
