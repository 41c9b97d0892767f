import { type Grid, Pathfinder, type Point, WALL, WendwayError } from 'wendway';
import type { UnitsAnswer } from '../model/answers.js';
import type { Settings } from '../model/settings.js';
import {
  gridOf,
  keyOf,
  type Paint,
  setCost,
  type Terrain,
  withoutShapes,
} from '../model/terrain.js';
import {
  type LiveUnit,
  type Motion,
  type Order,
  ordersOf,
  rulesOf,
  type Unit,
} from '../model/units.js';
import { type Body, crowdOn, crowdOnMesh, type Engine, fleetOn } from './engines.js';
import { memo } from './memo.js';
import { cellsUnder, roomFinder } from './room.js';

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
  /** The cells that stand for shapes, if the units go by those. */
  readonly #shapeCells: Set<number>;
  readonly #engine: Engine;
  #members: Member[];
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
    motion: Motion,
    units: readonly Unit[],
  ) {
    const isOnMesh = settings.path === 'exact';
    this.#grid = gridOf(isOnMesh ? withoutShapes(terrain) : terrain);
    this.#shapeCells = new Set(isOnMesh ? terrain.shapes?.cells : []);
    this.#engine = isOnMesh
      ? crowdOnMesh(this.#grid, terrain)
      : (motion === 'fleet' ? fleetOn : crowdOn)(this.#grid, this.#finderFor);
    this.#members = units.map(memberOf);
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
    if (this.#buildWalls()) this.#seat();
  }

  /**
   * Follows the scene. `origins` gives the index that each unit had, or -1: those that were there
   * walk on undisturbed. A wall waits for the units that are passing through its cell.
   */
  follow(paint: Paint, units: readonly Unit[], origins: readonly number[]): void {
    const gone = new Set(this.#members);
    this.#members = units.map((unit, index) => {
      const member: Member | undefined = this.#members[origins[index]];
      if (member?.unit.size !== unit.size) return memberOf(unit);
      gone.delete(member);
      if (member.unit.speed !== unit.speed) member.body?.setSpeedTo(unit);
      member.unit = { ...member.unit, speed: unit.speed };
      return member;
    });
    for (const member of gone) this.#lift(member);
    this.#queueWalls(paint);
    this.#buildWalls();
    this.#seat();
  }

  #queueWalls(paint: Paint): void {
    for (const [index, cost] of paint) {
      if (this.#shapeCells.has(index)) continue;
      this.#waitingWalls.delete(index);
      if (cost === WALL) this.#waitingWalls.set(index, []);
      else setCost(this.#grid, index, cost);
    }
    for (const member of this.#members) {
      for (const index of this.#cellsOf(member)) {
        if (paint.has(index)) this.#waitingWalls.get(index)?.push(member);
      }
    }
  }

  /**
   * Builds each wall whose wait is over. In a file of units the next has by then stepped in, and a
   * unit at rest would never leave, so those are lifted off the map. Tells whether it built any.
   */
  #buildWalls(): boolean {
    const built = new Set<number>();
    for (const [index, members] of this.#waitingWalls) {
      const isPassing = (member: Member): boolean =>
        member.body?.unit.status === 'moving' && this.#cellsOf(member).includes(index);
      if (members.some(isPassing)) continue;
      this.#waitingWalls.delete(index);
      setCost(this.#grid, index, WALL);
      built.add(index);
    }
    if (built.size === 0) return false;
    for (const member of this.#members) {
      if (this.#cellsOf(member).some((index) => built.has(index))) this.#lift(member);
    }
    return true;
  }

  #lift(member: Member): void {
    member.unit = { ...note(member), position: member.from };
    if (member.body) this.#engine.units.remove(member.body.unit);
    member.body = undefined;
  }

  /** After a change, puts on the map the units that are off it, with their orders. */
  #seat(): void {
    this.#engine.catchUp?.();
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
    const roomRound = roomFinder(this.#finderFor(1), terrain);
    for (const member of members) {
      const { position, size } = member.unit;
      for (const cell of roomRound(position, size)) {
        if (cellsUnder(terrain, cell, size).every(isFree)) this.#add(member, cell);
        if (member.body) break;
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

function memberOf(unit: Unit): Member {
  return { unit, from: unit.position, group: 0 };
}

/** Brings a member's unit up to date, and gives it. */
function note(member: Member): Unit {
  const { unit, body } = member;
  if (!body) return unit;
  const arrival = unit.goal &&
    body.unit.status === 'arrived' && { goal: undefined, hasArrived: true };
  return (member.unit = { ...unit, position: body.position(), ...arrival });
}
