// A game that does everything to a fleet at random, and what must hold when it is over.
import {
  type Fleet,
  type FleetUnit,
  Grid,
  Pathfinder,
  type PathfinderOptions,
  type SendOptions,
  ShapedGrid,
} from 'wendway';
import { cellsUnder, key } from './checker.js';
import { anyGrid, anyRules, drawn, Random, Watched } from './worlds.js';

const SIZES = [
  [1, 1],
  [1, 1],
  [1, 1],
  [2, 2],
  [1, 2],
  [3, 2],
];
const OPTIONS: SendOptions[] = [{}, {}, {}, { touch: true }, { within: 0 }, { within: 3 }];

function anyWorld(random: Random) {
  // The larger maps have several sectors each way.
  const most = random.pick([12, 12, 50]);
  const [width, height] = [6 + random.below(most), 6 + random.below(most)];
  const kind = random.below(6);
  if (kind > 1) return { grid: anyGrid(random, width, height), floors: 0, left: 0 };
  const floor = () => drawn(width, height, () => random.pick('......3#'));
  if (kind === 1)
    return { grid: new ShapedGrid(floor(), { origin: { x: -7, y: -7 } }), floors: 0, left: -7 };
  const grid = Grid.stack([floor(), floor(), floor()]);
  for (const z of [0, 0, 1, 1]) {
    const stair = { x: random.below(width), y: random.below(height), z };
    grid.link(stair, { ...stair, z: z + 1 }, 2);
  }
  return { grid: grid as Grid, floors: 3, left: 0 };
}

/** Units of mixed kinds come, go and get orders while walls rise and fall. */
export class Game {
  readonly grid: Grid;
  readonly rules: PathfinderOptions[];
  finders: Pathfinder[];
  fleet: Fleet;
  /** Every move and change of status. */
  readonly log: string[] = [];
  /** By id: the options of a unit's last order, if that was to a point. */
  readonly orders = new Map<number, SendOptions>();
  /** By id: whom a unit follows, and how near. */
  private readonly leaders = new Map<number, [number, SendOptions]>();
  private readonly random: Random;
  private readonly floors: number;
  private readonly left: number;

  constructor(seed: number) {
    const random = (this.random = new Random(seed));
    ({ grid: this.grid, floors: this.floors, left: this.left } = anyWorld(random));
    const fleet = (this.fleet = new Watched(this.grid));
    this.rules = [0, 1, 2].map(() => {
      const [width, height] = this.grid.layout === 'square' ? random.pick(SIZES) : [1, 1];
      return { ...anyRules(random, this.grid), size: { width, height } };
    });
    this.finders = this.rules.map(({ size, ...rest }) =>
      fleet.finder(size!.width, size!.height, rest),
    );
    for (let count = random.below(30); count > 0; count--) this.add();
  }

  /** Something happens, or nothing, and then there is a tick. `between` comes before the tick. */
  play(ticks: number, between?: (tick: number) => void) {
    for (let tick = 0; tick < ticks; tick++) {
      if (this.random.below(2) === 0) this.act();
      between?.(tick);
      const holders = this.fleet.units.filter(({ status }) => status === 'holding');
      if (this.fleet.step().some((unit) => holders.includes(unit)))
        throw new Error('A holder moved');
      const states = this.fleet.units.map(
        (unit) => `${unit.id} ${key(unit.exactPosition)} ${unit.status}`,
      );
      this.log.push(states.join(' '));
    }
    return this;
  }

  /** What is untrue of the status of a unit in a settled fleet, if anything. */
  faultOf(unit: FleetUnit) {
    const { finder, position, goal, status, id } = unit;
    const { fleet, grid } = this;
    const sizeOf = (each: FleetUnit) => this.rules[this.finders.indexOf(each.finder)].size!;
    if (cellsUnder(grid, position, sizeOf(unit)).some((cell) => fleet.unitAt(cell) !== unit))
      return 'is not on its cells';
    if (status === 'moving' || status === 'yielding') return `is still ${status}`;
    const isOneCell = (each: FleetUnit) => sizeOf(each).width * sizeOf(each).height === 1;
    if (!isOneCell(unit)) return undefined;
    const avoid = fleet.units.flatMap((other) =>
      other === unit ? [] : cellsUnder(grid, other.position, sizeOf(other)),
    );
    const [leader, reach = {}] = this.leaders.get(id) ?? [];
    const followed = fleet.units.find((other) => other.id === leader);
    if (followed && status === 'arrived' && isOneCell(followed)) {
      const near = reach.within === undefined ? { touch: true } : reach;
      const isThere = finder.findPath(position, followed.position, near).path.length === 1;
      // With neither `touch` nor `within`, it need only be as near as there is room.
      const isStrict = reach.touch || reach.within !== undefined;
      const among = finder.findPath(position, followed.position, { ...near, avoid });
      if (!isThere && (isStrict || among.status === 'found'))
        return 'has arrived far from its leader';
    }
    const options = this.orders.get(id);
    if (!options) return undefined;
    const alone = finder.findPath(position, goal, options);
    const among = finder.findPath(position, goal, { ...options, avoid });
    if (status === 'blocked')
      return among.status === 'found' ? 'is blocked with a free way' : undefined;
    if (alone.status !== 'found') return 'has arrived, but is cut off';
    if (alone.path.length === 1) return undefined;
    if (options.touch || options.within !== undefined) return 'has arrived out of range';
    return fleet.unitAt(goal) ? undefined : 'has arrived beside a free goal';
  }

  private act() {
    const { random, fleet, orders, leaders } = this;
    const some = random.shuffled(fleet.units).slice(0, 1 + random.below(8));
    const [first, ...rest] = some;
    const event = random.pick(first ? 'aassssseeerthfv' : 'a');
    if (event === 'a') this.add();
    else if (event === 'e') {
      const { x, y, z } = this.anyPoint();
      this.grid.set(x, y, random.pick('##.5'), z);
    } else if (event === 's') {
      const options = random.pick(OPTIONS);
      fleet.send(some, this.anyPoint(), options);
      for (const { id } of some) orders.set(id, options);
      for (const { id } of some) leaders.delete(id);
    } else if (event === 'v') fleet.setSpeed(first, random.pick([0.4, 2]));
    else {
      if (event === 'r') fleet.remove(first);
      else if (event === 't') fleet.stop(some);
      else if (event === 'h') fleet.hold(first);
      for (const { id } of event === 't' ? some : event === 'f' ? rest : [first]) {
        orders.delete(id);
        leaders.delete(id);
      }
      if (event !== 'f') return;
      const options = random.pick(OPTIONS);
      fleet.send(rest, first, options);
      for (const { id } of rest) leaders.set(id, [first.id, options]);
    }
  }

  private add() {
    const { random } = this;
    const options = { speed: random.pick([undefined, undefined, 0.5, 1.3]) };
    Watched.prototype.tryAdd.call(this.fleet, random.pick(this.finders), this.anyPoint(), options);
  }

  private anyPoint(): { x: number; y: number; z?: number } {
    const { random, grid, left, floors } = this;
    const point = { x: left + random.below(grid.width), y: left + random.below(grid.height) };
    return floors > 0 ? { ...point, z: random.below(floors) } : point;
  }

  /** Pathfinders like its own, that have been asked nothing. */
  freshFinders() {
    return this.rules.map((rules) => new Pathfinder(this.grid, rules));
  }
}
