import type { Point } from '../../grid/map/point.js';
import type { Pathfinder } from '../../grid/pathfinder.js';
import type { NavMesh } from '../../mesh/nav-mesh.js';
import { refuse } from '../../search/errors.js';
import { describePathfinder, openUnits, type PackedUnits } from '../orders/saving.js';
import { packUnits, type UnitsFormat } from '../orders/saving.js';
import type { Agent } from './agent.js';
import { Crowd } from './crowd.js';
import { GridWorld } from './grid-world.js';
import { isNavMesh } from './polygon-world.js';
import { discAt, spotAt, waypointAt } from './terrain.js';

type Finder = Pathfinder | NavMesh;

const FORMAT: UnitsFormat<Finder> = {
  kind: 'crowd',
  version: 1,
  describe(finder) {
    if (!isNavMesh(finder)) return describePathfinder(finder);
    const { minX, minY, maxX, maxY } = finder.map.bounds;
    return `a radius of ${finder.radius}; an outline from (${minX}, ${minY}) to (${maxX}, ${maxY}); ${finder.map.obstacles.length} obstacles`;
  },
};

// What version 1 stores, in this order. The numbers go as bytes, since JSON turns -0 into 0.
// prettier-ignore
const NUMBERS = [
  'x', 'y', 'z', 'wishX', 'wishY', 'rank', 'pushX', 'pushY', 'pushRank', 'velocityX', 'velocityY',
  'pace', 'swerve', 'sight', 'leg', 'need', 'linkDone', 'offsetX', 'offsetY', 'lane', 'spread', 'jostled', 'remaining', 'record',
  'waited', 'failures', 'failedAt', 'away', 'pause', 'company', 'oncoming', 'freeWay', 'anchorX',
  'anchorY',
] as const;
// prettier-ignore
const OTHERS = [
  'isCrowded', 'isAwake', 'isHolder', 'route', 'avoidsHolders', 'goal', 'end', 'fallsShort',
  'isHoming', 'hasRested', 'hasGivenUp',
] as const;

interface State {
  /** None on a polygon map. */
  cellSize: number | undefined;
  turn: number;
  effort: number;
  drift: number;
  hasVacancy: boolean;
  hasOpening: boolean;
  isBusy: boolean;
  /** Whether the map has been edited since the last step. */
  isEdited: boolean;
  numbers: Float64Array;
  agents: (Pick<Agent, 'radius' | 'speed' | 'home'> & { others: unknown[] })[];
}

/**
 * A crowd as plain data, without its map. `finders` are the pathfinders or meshes that its units
 * use.
 *
 * @example
 * const save = JSON.stringify({ map: packGrid(grid), crowd: packCrowd(crowd, [onFoot]) });
 */
export function packCrowd(crowd: Crowd, finders: readonly Finder[]): PackedUnits {
  if (!(crowd instanceof Crowd)) refuse('crowd', 'a Crowd', crowd);
  const { simulation } = crowd;
  const { world, agents } = simulation;
  const state: State = {
    cellSize: world instanceof GridWorld ? world.cellSize : undefined,
    turn: simulation.planner.turn,
    effort: simulation.planner.effort,
    drift: simulation.near.drift,
    hasVacancy: simulation.homes.hasVacancy,
    hasOpening: simulation.hasOpening,
    isBusy: simulation.isBusy,
    isEdited: simulation.version !== world.version,
    numbers: Float64Array.from(agents.flatMap((agent) => NUMBERS.map((name) => agent[name]))),
    agents: agents.map((agent) => {
      const { radius, speed, home } = agent;
      return { radius, speed, home, others: OTHERS.map((name) => agent[name]) };
    }),
  };
  const terrains = Array.isArray(finders) ? finders.map((finder) => world.terrainOf(finder)) : [];
  const indexOf = ({ walls }: Agent): number => terrains.indexOf(walls.terrain);
  return packUnits(FORMAT, simulation, finders, indexOf, state);
}

/**
 * A copy of a packed crowd, whose units have the same ids and go on in the same way, to the bit.
 * `finders` must be like those that it was packed with, in the same order, and their map is its
 * map. Throws if they are not, or if the data is damaged.
 *
 * @example
 * const { map, crowd } = JSON.parse(save);
 * const copy = unpackCrowd(crowd, [new Pathfinder(unpackGrid(map))]);
 */
export function unpackCrowd<P extends Point = Point>(
  packed: PackedUnits,
  finders: readonly (Pathfinder<P> | NavMesh)[],
): Crowd<P> {
  const opened = openUnits<Finder, State>(FORMAT, packed, finders);
  const { state } = opened;
  const first = finders[0] ?? refuse('finders', 'at least one, to give the map', finders);
  const crowd = isNavMesh(first)
    ? new Crowd<P>(first.map)
    : new Crowd(first.grid, { cellSize: state.cellSize });
  const { simulation } = crowd;
  opened.restore(simulation, ({ id, finder, goal, status }, index): Agent => {
    const { radius, speed, home, others } = state.agents[index];
    const agent = simulation.create({ id, finder, radius, speed }, spotAt(0, 0, 0));
    NUMBERS.forEach((name, at) => (agent[name] = state.numbers[index * NUMBERS.length + at]));
    Object.assign(agent, Object.fromEntries(OTHERS.map((name, at) => [name, others[at]])));
    Object.assign(agent.unit, { goal, status });
    // Made again in the usual way, since the engine is slow with many kinds of object.
    agent.route = agent.route.map((waypoint) => Object.assign(waypointAt(waypoint), waypoint));
    agent.goal = spotAt(agent.goal.x, agent.goal.y, agent.goal.z);
    agent.end &&= spotAt(agent.end.x, agent.end.y, agent.end.z);
    simulation.homes.set(agent, home && discAt(home, home.radius));
    return agent;
  });
  simulation.planner.turn = state.turn;
  simulation.planner.effort = state.effort;
  simulation.near.hash(simulation.agents);
  simulation.near.drift = state.drift;
  simulation.homes.hasVacancy = state.hasVacancy;
  simulation.hasOpening = state.hasOpening;
  simulation.isBusy = state.isBusy;
  if (state.isEdited) simulation.version--;
  return crowd;
}
