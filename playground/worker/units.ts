import { type Grid, Pathfinder, type Point, WALL, WendwayError } from 'wendway';
import type { UnitsAnswer } from '../model/answers.js';
import type { Settings } from '../model/settings.js';
import { gridOf, isPlain, keyOf, type Paint, setCost, type Terrain } from '../model/terrain.js';
import {
  type LiveUnit,
  type Motion,
  type Order,
  ordersOf,
  radiusOf,
  rulesOf,
  type Unit,
} from '../model/units.js';
import { type Body, crowdOn, type Engine, fleetOn } from './engines.js';
import { memo } from './memo.js';
import { meshesOf } from './mesh.js';
import { cellsUnder, roomRound } from './room.js';

interface Member {
  /** The unit as of the latest answer. */
  unit: Unit;
  /** Where it was to be drawn before the latest tick. */
  from: Point;
  group: number;
  /** There is none while it finds no room. */
  body?: Body;
}

/**
 * A scene's units in a `Fleet` or a `Crowd`. They are known by their index, and none is ever left
 * out: one that does not fit where it stands takes the nearest room.
 */
export class LiveUnits {
  /** It lags behind `terrain` by the walls that wait. */
  readonly #grid: Grid;
  #engine: Engine;
  readonly #members: Member[];
  /** By the side of the unit. */
  readonly #finderFor = memo(
    (size) => new Pathfinder(this.#grid, rulesOf(size, this.settings, this.terrain)),
  );
  /** By cell: the units that were passing through it when a wall was painted there. */
  readonly #waitingWalls = new Map<number, Member[]>();
  /** By goal. */
  readonly #groups = new Map<string, number>();
  #tickCount = 0;

  constructor(
    private readonly terrain: Terrain,
    private readonly settings: Settings,
    private readonly motion: Motion,
    units: readonly Unit[],
  ) {
    this.#grid = gridOf(terrain);
    this.#engine = this.#makeEngine();
    this.#members = units.map((unit) => ({ unit, from: unit.position, group: 0 }));
    this.#seat();
  }

  /** Where the units are now. */
  get answer(): UnitsAnswer {
    const units = this.#members.map((member): LiveUnit => {
      const { from, group, body } = member;
      const [to, status] = body
        ? [body.exactPosition(), body.unit.status]
        : [from, 'no-room' as const];
      return { ...note(member), from, to, group, status };
    });
    const waitingWalls = [...this.#waitingWalls.keys()];
    const { isSettled } = this.#engine.units;
    return { kind: 'units', units, waitingWalls, tickCount: this.#tickCount, isSettled };
  }

  /** Gives some units an order. */
  command(indices: readonly number[], order: Order): void {
    const members = indices.flatMap((index) => this.#members.at(index) ?? []);
    const goal = typeof order === 'string' ? undefined : order;
    for (const member of members) {
      const { position, size, speed } = member.unit;
      member.unit = { position, size, speed, goal, isHolding: order === 'hold' || undefined };
    }
    this.#pass(order, members);
  }

  /** Runs one tick. */
  step(): void {
    for (const member of this.#members) member.from = member.body?.exactPosition() ?? member.from;
    this.#engine.step();
    this.#tickCount++;
    if (this.#waitingWalls.size > 0) this.#buildWalls();
  }

  /** Follows the map. A wall waits for the units that are passing through its cell. */
  paint(paint: Paint): void {
    if (paint.size === 0) return;
    if (this.settings.path === 'exact') this.#remesh(paint);
    else this.#queueWalls(paint);
    this.#seat();
  }

  #makeEngine(): Engine {
    if (this.motion === 'fleet') return fleetOn(this.#grid, this.#finderFor);
    if (!isPlain(this.terrain)) {
      throw new Error(
        'A crowd needs square cells, on a map that does not wrap. A fleet takes any.',
      );
    }
    if (this.settings.path !== 'exact') return crowdOn(this.#grid, this.#finderFor);
    const { map, meshFor } = meshesOf(this.terrain);
    return crowdOn(map, (size) => meshFor(radiusOf(size)));
  }

  /** Painted cells merge into larger polygons, so a crowd on a mesh moves to a new one. */
  #remesh(paint: Paint): void {
    for (const [index, cost] of paint) setCost(this.#grid, index, cost);
    for (const member of this.#members)
      Object.assign(member, { unit: note(member), body: undefined });
    this.#engine = this.#makeEngine();
  }

  #queueWalls(paint: Paint): void {
    for (const [index, cost] of paint) {
      this.#waitingWalls.delete(index);
      if (cost === WALL) this.#waitingWalls.set(index, []);
      else setCost(this.#grid, index, cost);
    }
    for (const member of this.#members) {
      for (const index of this.#cellsOf(member)) {
        if (paint.has(index)) this.#waitingWalls.get(index)?.push(member);
      }
    }
    this.#buildWalls();
  }

  /**
   * Builds each wall whose wait is over. In a file of units the next has by then stepped in, and a
   * unit at rest would never leave, so those are moved aside.
   */
  #buildWalls(): void {
    const built = new Set<number>();
    for (const [index, members] of this.#waitingWalls) {
      const isPassing = (member: Member): boolean =>
        member.body?.unit.status === 'moving' && this.#cellsOf(member).includes(index);
      if (members.some(isPassing)) continue;
      this.#waitingWalls.delete(index);
      setCost(this.#grid, index, WALL);
      built.add(index);
    }
    if (built.size === 0) return;
    for (const member of this.#members) {
      if (!this.#cellsOf(member).some((index) => built.has(index))) continue;
      member.unit = { ...note(member), position: member.from };
      this.#engine.units.remove(member.body!.unit);
      member.body = undefined;
    }
    this.#seat();
  }

  /** Puts on the map the units that are off it, with their orders. */
  #seat(): void {
    const newcomers = this.#members.filter(({ body }) => !body);
    if (newcomers.length === 0) return;
    // New units all name one place, and only the first can have it.
    const named = new Set<string>();
    for (const member of newcomers) {
      const place = keyOf(member.unit.position);
      if (!named.has(place)) this.#add(member, member.unit.position);
      named.add(place);
    }
    this.#findRoom(newcomers.filter(({ body }) => !body));
    for (const { order, indices } of ordersOf(newcomers.map(({ unit }) => unit))) {
      this.#pass(
        order,
        indices.map((index) => newcomers[index]),
      );
    }
  }

  #findRoom(members: Member[]): void {
    const { terrain } = this;
    const taken = new Set(this.#members.flatMap((member) => this.#cellsOf(member)));
    const isFree = (index: number): boolean => terrain.costs[index] < WALL && !taken.has(index);
    // Units of one size from one place share a search, which goes on where the last one stopped.
    const searches = new Map<string, Iterator<Point>>();
    for (const member of members) {
      const { position, size } = member.unit;
      const key = `${size} at ${keyOf(position)}`;
      const room = searches.get(key) ?? roomRound(this.#finderFor(1), terrain, position);
      searches.set(key, room);
      for (let next; !member.body && !(next = room.next()).done;) {
        if (cellsUnder(terrain, next.value, size).every(isFree)) this.#add(member, next.value);
      }
      for (const index of this.#cellsOf(member)) taken.add(index);
    }
  }

  /** Puts a unit at a position, if it fits there. */
  #add(member: Member, position: Point): void {
    try {
      member.body = this.#engine.add({ ...member.unit, position });
      member.from = member.body.exactPosition();
    } catch (error) {
      if (!(error instanceof WendwayError)) throw error;
    }
  }

  #cellsOf({ body, unit: { size } }: Member): number[] {
    if (!body) return [];
    const positions = [body.position(), body.exactPosition()];
    return positions.flatMap((position) => cellsUnder(this.terrain, position, size));
  }

  /** Passes an order on to those of some units that are on the map. */
  #pass(order: Order, members: Member[]): void {
    const { units, goalAt } = this.#engine;
    const present = members.flatMap(({ body }) => body?.unit ?? []);
    if (typeof order === 'string') return units[order](present);
    const group = this.#groups.get(keyOf(order)) ?? this.#groups.size;
    this.#groups.set(keyOf(order), group);
    for (const member of members) member.group = group;
    return units.send(present, goalAt(order));
  }
}

/** Brings a member's unit up to date, and gives it. */
function note(member: Member): Unit {
  const { unit, body } = member;
  if (!body) return unit;
  const arrival = unit.goal &&
    body.unit.status === 'arrived' && { goal: undefined, hasArrived: true };
  return (member.unit = { ...unit, position: body.position(), ...arrival });
}
