import type { Point } from '../../grid/map/point.js';
import { contextOf, type Pathfinder } from '../../grid/pathfinder.js';
import { refuse } from '../../search/errors.js';
import {
  describePathfinder,
  openUnits,
  type PackedUnits,
  packUnits,
  type UnitsFormat,
} from '../orders/saving.js';
import { forgetDestinations } from './destination.js';
import { Fleet } from './fleet.js';
import { Route } from './route.js';
import type { Walker } from './walker.js';

const FORMAT: UnitsFormat<Pathfinder> = { kind: 'fleet', version: 1, describe: describePathfinder };

// What version 1 stores, in this order. A release that moves units in another way needs only the
// roster, each speed and the times of each step: routes and homes can be found afresh.
// prettier-ignore
const WALKER_FIELDS = [
  'aim', 'orderedAt', 'home', 'fallsShort', 'end', 'isCutOff', 'isInDoubt',
  'hasArrived', 'homeAt', 'isHolding', 'isWalledIn',
  'previous', 'leftAt', 'readyAt', 'path', 'mark', 'laneX', 'laneY',
  'record', 'setback', 'best', 'detours', 'advancedAt', 'hopefulAt', 'grace', 'streak', 'failures',
  'gaveUpAt', 'headStart', 'rank', 'isStalled', 'isJammed', 'isBarred', 'freedAt',
] as const;
const ROUTE_FIELDS = ['goal', 'links', 'stepsLeft', 'version', 'isBroken', 'isShut'] as const;
const CLOCK_FIELDS = ['tick', 'version', 'openedAt', 'changedAt', 'savings'] as const;

interface State {
  clock: unknown[];
  random: number;
  hasVacancy: boolean;
  routes: { cells: Int32Array; fields: unknown[] }[];
  walkers: { speed: number; route: number | undefined; fields: unknown[] }[];
}

/**
 * A fleet as plain data, without its grid. `finders` are the pathfinders that its units use. The
 * fleet drops any search that it has not finished, so that it and its copies go on alike.
 *
 * @example
 * const save = JSON.stringify({ map: packGrid(grid), fleet: packFleet(fleet, [onFoot]) });
 */
export function packFleet(fleet: Fleet, finders: readonly Pathfinder[]): PackedUnits {
  if (!(fleet instanceof Fleet)) refuse('fleet', 'a Fleet', fleet);
  const { simulation } = fleet;
  const { clock, pibt, homes } = simulation;
  simulation.followEdits();
  const { walkers } = simulation;
  const routes = [...new Set(walkers.flatMap(({ route }) => route ?? []))];
  const indexes = new Map(routes.map((route, index) => [route, index]));
  const state: State = {
    clock: valuesOf(clock, CLOCK_FIELDS),
    random: pibt.random.state,
    hasVacancy: homes.hasVacancy,
    routes: routes.map((route) => ({
      cells: Int32Array.from(route.cells),
      fields: valuesOf(route, ROUTE_FIELDS),
    })),
    walkers: walkers.map((walker) => ({
      speed: walker.speed,
      route: walker.route && indexes.get(walker.route),
      fields: valuesOf(walker, WALKER_FIELDS),
    })),
  };
  const ids = Array.isArray(finders) ? finders.map((finder) => contextOf(finder).id) : [];
  const packed = packUnits(
    FORMAT,
    simulation,
    finders,
    ({ unit }) => ids.indexOf(contextOf(unit.finder).id),
    state,
  );
  simulation.refining.search = undefined;
  walkers.forEach(forgetDestinations);
  return packed;
}

/**
 * A copy of a packed fleet, whose units have the same ids and make the same moves. `finders` must
 * be like those that it was packed with, in the same order, and their grid is its grid. Throws if
 * they are not, or if the data is damaged.
 *
 * @example
 * const { map, fleet } = JSON.parse(save);
 * const copy = unpackFleet(fleet, [new Pathfinder(unpackGrid(map))]);
 */
export function unpackFleet<P extends Point>(
  packed: PackedUnits,
  finders: readonly Pathfinder<P>[],
): Fleet<P> {
  const opened = openUnits<Pathfinder, State>(FORMAT, packed, finders);
  const { state } = opened;
  const grid = finders[0]?.grid ?? refuse('finders', 'at least one, to give the grid', finders);
  const fleet = new Fleet(grid);
  const { simulation } = fleet;
  const routes = state.routes.map(({ cells, fields }) =>
    withValues(new Route([...cells], 0, 0, [], undefined), ROUTE_FIELDS, fields),
  );
  simulation.pibt.random.state = state.random;
  simulation.homes.hasVacancy = state.hasVacancy;
  opened.restore(simulation, (unit, index): Walker => {
    const { speed, route, fields } = state.walkers[index];
    const walker = withValues(simulation.create(unit, speed), WALKER_FIELDS, fields);
    walker.route = routes[route!];
    walker.notePath();
    simulation.place(walker);
    return walker;
  });
  withValues(simulation.clock, CLOCK_FIELDS, state.clock);
  return fleet;
}

function valuesOf<Owner>(owner: Owner, names: readonly (keyof Owner)[]): unknown[] {
  return names.map((name) => owner[name]);
}

function withValues<Owner>(
  owner: Owner,
  names: readonly (keyof Owner)[],
  values: unknown[],
): Owner {
  names.forEach((name, index) => (owner[name] = values[index] as Owner[keyof Owner]));
  return owner;
}
