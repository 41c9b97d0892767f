import { Crowd, type CrowdUnit, packCrowd, type Pathfinder, unpackCrowd } from 'wendway';
import { samePoint } from '../grids/board.js';
import { type Call, often, spotCount } from './call.js';
import { tasksOn } from './fleets.js';
import { middleOf } from './meshes.js';
import type { Town } from './town.js';

const BODY = { radius: 0.4, speed: 3 };
const GROUP = 20;
const TICK = 1 / 30;

interface Army {
  crowd: Crowd;
  finders: Pathfinder[];
  units: CrowdUnit[];
}

function emptyOn(town: Town): Army {
  const finder = town.finder();
  return { crowd: new Crowd(finder.grid), finders: [finder], units: [] };
}

/** A crowd whose units have been on their way, in groups, for a second. */
function underWayOn(town: Town): Army {
  const { crowd, finders } = emptyOn(town);
  const tasks = tasksOn(town);
  const units = tasks.map(({ from }) => crowd.add(finders[0], middleOf(from), BODY));
  units.forEach((unit, index) => crowd.send(unit, middleOf(tasks[Math.floor(index / GROUP)].to)));
  crowd.step(1);
  return { crowd, finders, units };
}

/** A call that is made once for each unit. */
function forEachUnit(
  run: (crowd: Crowd, unit: CrowdUnit) => void,
  isSane: (unit: CrowdUnit, crowd: Crowd) => boolean,
): Call {
  return often(
    underWayOn,
    ({ crowd, units }) => {
      const unit = units.pop()!;
      run(crowd, unit);
      return unit;
    },
    (unit, _, { crowd }) => isSane(unit, crowd),
    (town) => tasksOn(town).length,
  );
}

/** Units that move freely. */
export const CROWD_CALLS = {
  Crowd: often(
    (town) => town.grid(),
    (grid) => new Crowd(grid),
    (crowd) => crowd.isSettled,
  ),
  'Crowd.add': often(
    emptyOn,
    ({ crowd, finders }, { from }) => crowd.add(finders[0], middleOf(from), BODY),
    ({ position }, { from }) => samePoint(position, middleOf(from)),
    spotCount,
  ),
  'Crowd.remove': forEachUnit(
    (crowd, unit) => crowd.remove(unit),
    (unit, crowd) => !crowd.units.includes(unit),
  ),
  'Crowd.send': often(
    underWayOn,
    ({ crowd, units }, { to }) => {
      crowd.send(units.slice(0, GROUP), to);
      return units[0].goal;
    },
    (goal, { to }) => samePoint(goal, to),
  ),
  'Crowd.stop': forEachUnit(
    (crowd, unit) => crowd.stop(unit),
    ({ status }) => status === 'arrived',
  ),
  'Crowd.hold': forEachUnit(
    (crowd, unit) => crowd.hold(unit),
    ({ status }) => status === 'holding',
  ),
  'Crowd.setSpeed': forEachUnit(
    (crowd, unit) => crowd.setSpeed(unit, 1),
    ({ speed }) => speed === 1,
  ),
  'Crowd.unitAt': often(
    underWayOn,
    ({ crowd }, { from }) => crowd.unitAt(middleOf(from)),
    (unit, { from }) => !unit || Math.abs(unit.position.x - middleOf(from).x) <= unit.radius,
  ),
  'Crowd.step': often(
    underWayOn,
    ({ crowd }) => crowd.step(TICK),
    (moved, _, { crowd }) => moved.length > 0 || crowd.isSettled,
    ({ height }) => 2 * height,
  ),
  packCrowd: often(
    underWayOn,
    ({ crowd, finders }) => packCrowd(crowd, finders),
    ({ data }) => data.length > 0,
  ),
  unpackCrowd: often(
    (town) => {
      const army = underWayOn(town);
      return { ...army, packed: packCrowd(army.crowd, army.finders) };
    },
    ({ packed, finders }) => unpackCrowd(packed, finders),
    (copy, _, { units }) => copy.units.length === units.length,
  ),
};
