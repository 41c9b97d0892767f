import {
  Fleet,
  type FleetTask,
  type FleetUnit,
  packFleet,
  type Pathfinder,
  planFleet,
  unpackFleet,
} from 'wendway';
import { samePoint } from '../grids/board.js';
import { often, spotCount } from './call.js';
import type { Town } from './town.js';

const SPOTS_FOR_A_UNIT = 50;
const GROUP = 20;
/** A start that no other unit has. */
const SHED = { x: 0, y: 3 };

const unitCount = ({ spots }: Town): number => Math.ceil(spots.length / SPOTS_FOR_A_UNIT);

/** A task for each unit of a town, from its first spots to its last ones. */
export function tasksOn(town: Town): FleetTask[] {
  const { spots } = town;
  return spots
    .slice(0, unitCount(town))
    .map((from, index) => ({ from, to: spots.at(-1 - index)! }));
}

function emptyOn(town: Town): { finder: Pathfinder; fleet: Fleet } {
  const finder = town.finder();
  return { finder, fleet: new Fleet(finder.grid) };
}

/** A fleet whose units have just been sent off in groups. */
function sentOn(town: Town): { fleet: Fleet; units: FleetUnit[] } {
  const { finder, fleet } = emptyOn(town);
  const tasks = tasksOn(town);
  const units = tasks.map(({ from }) => fleet.add(finder, from));
  units.forEach((unit, index) => fleet.send(unit, tasks[Math.floor(index / GROUP)].to));
  return { fleet, units };
}

function underWayOn(town: Town): { fleet: Fleet; finders: Pathfinder[] } {
  const { fleet, units } = sentOn(town);
  for (let tick = 0; tick < 10; tick++) fleet.step();
  return { fleet, finders: [units[0].finder] };
}

/** Live units, and whole plans. */
export const FLEET_CALLS = {
  Fleet: often(
    (town) => town.grid(),
    (grid) => new Fleet(grid),
    (fleet) => fleet.isSettled,
  ),
  'Fleet.add': often(
    emptyOn,
    ({ finder, fleet }, { from }) => fleet.add(finder, from),
    ({ position }, { from }) => samePoint(position, from),
    spotCount,
  ),
  'Fleet.remove': often(
    sentOn,
    ({ fleet, units }) => {
      const unit = units.pop()!;
      fleet.remove(unit);
      return unit;
    },
    ({ position }, _, { fleet }) => !fleet.unitAt(position),
    unitCount,
  ),
  'Fleet.send': often(
    sentOn,
    ({ fleet, units }, { to }) => {
      fleet.send(units.slice(0, GROUP), to);
      return units[0].goal;
    },
    (goal, { to }) => samePoint(goal, to),
  ),
  'Fleet.stop': often(
    sentOn,
    ({ fleet, units }) => {
      const unit = units.pop()!;
      fleet.stop(unit);
      return unit;
    },
    ({ status }) => status === 'arrived',
    unitCount,
  ),
  'Fleet.hold': often(
    sentOn,
    ({ fleet, units }) => {
      const unit = units.pop()!;
      fleet.hold(unit);
      return unit;
    },
    ({ status }) => status === 'holding',
    unitCount,
  ),
  'Fleet.setSpeed': often(
    sentOn,
    ({ fleet, units: [unit] }, { from }) => {
      fleet.setSpeed(unit, 1 + from.x);
      return unit.speed;
    },
    (speed, { from }) => speed === 1 + from.x,
  ),
  'Fleet.unitAt': often(
    sentOn,
    ({ fleet }, { from }) => fleet.unitAt(from),
    (unit, { from }) => !unit || samePoint(unit.position, from),
  ),
  'Fleet.step': often(
    sentOn,
    ({ fleet }) => fleet.step(),
    (moved, _, { fleet }) => moved.length > 0 || fleet.isSettled,
    ({ height }) => height / 2,
  ),
  packFleet: often(
    underWayOn,
    ({ fleet, finders }) => packFleet(fleet, finders),
    ({ data }) => data.length > 0,
  ),
  unpackFleet: often(
    (town) => {
      const { fleet, finders } = underWayOn(town);
      return { finders, packed: packFleet(fleet, finders), count: unitCount(town) };
    },
    ({ packed, finders }) => unpackFleet(packed, finders),
    ({ units }, _, { count }) => units.length === count,
  ),
  planFleet: often(
    (town) => ({ finder: town.finder('4 neighbours'), tasks: tasksOn(town) }),
    ({ finder, tasks }, { from }) =>
      planFleet(finder, [...tasks, { from: SHED, to: { x: from.x, y: from.y + 1 } }]),
    ({ status }) => status === 'found',
    spotCount,
  ),
};
