import type { FleetUnit, PathfinderOptions, Point } from 'wendway';
import { movementOf, type Settings } from './settings.js';
import { isOnFloorOf, keyOf, sum, type Terrain } from './terrain.js';

/** One of a fleet or a crowd, as a scene keeps it. */
export interface Unit {
  /** Its top left cell. In a crowd it has fractions. */
  readonly position: Point;
  /** Its side, in cells. */
  readonly size: number;
  /** In cells a second over plain ground. Without one, a fleet's unit takes a step a tick. */
  readonly speed?: number;
  /** The cell that it has been sent to, until it gets there. */
  readonly goal?: Point;
  /** Whether it got to where it was last sent. */
  readonly hasArrived?: boolean;
  readonly isHolding?: boolean;
}

/** A unit just after a tick. */
export interface LiveUnit extends Unit {
  /** Where it is to be drawn before the tick and after it, which may be between cells. */
  readonly from: Point;
  readonly to: Point;
  /** Counts the goals that there have been, up to its own. Groups are told apart by this. */
  readonly group: number;
  /** One that finds no room waits off the map. */
  readonly status: FleetUnit['status'] | 'no-room';
}

/** The two ways in which units move: cell by cell, and freely. */
export type Motion = 'fleet' | 'crowd';

/** Where units are to go, or that they are to hold their ground, or to stop doing either. */
export type Order = Point | 'hold' | 'stop';

/** The most units that the page adds. */
export const MOST_UNITS = 2000;

/** The pace of each kind of motion, at normal speed. */
export const TICKS_A_SECOND: Record<Motion, number> = { fleet: 7, crowd: 30 };

/** The speeds on offer. None is above a fleet's limit of a step a tick. */
export const SPEEDS = { slow: 2, medium: 4, fast: 7 };

/** A unit leaves this much of a cell free on each side. In a crowd, it is round. */
export const ELBOW_ROOM = 0.1;

/** What a unit on the map may be doing, with the names on the page. */
export const STATUSES: Record<FleetUnit['status'], string> = {
  moving: 'On its way',
  yielding: 'Making room',
  arrived: 'At rest',
  holding: 'Holding',
  blocked: 'Blocked',
};

/** Whether a unit is kept from its place. Such a one is drawn squarer, as colour alone may not tell. */
export function isHeldUp(status: LiveUnit['status']): boolean {
  return status === 'yielding' || status === 'blocked';
}

/** What a scene keeps of a unit. */
export function unitOf({ position, size, speed, goal, hasArrived, isHolding }: Unit): Unit {
  return { position, size, speed, goal, hasArrived, isHolding };
}

/**
 * For each unit, its index among some earlier ones, or -1. A unit that has been given another size
 * or speed is still known by the very object that is its position.
 */
export function originsOf(units: readonly Unit[], earlier: readonly Unit[]): number[] {
  const indices = new Map(earlier.map(({ position }, index) => [position, index]));
  return units.map(({ position }) => {
    const index = indices.get(position) ?? -1;
    indices.delete(position);
    return index;
  });
}

/** The rules by which units of one size move. Their speeds take a straight step to cost 1. */
export function rulesOf(size: number, settings: Settings, { layout }: Terrain): PathfinderOptions {
  return movementOf({ ...settings, size, stepCosts: 'exact', path: 'cells' }, layout);
}

/** The options with which a unit joins a fleet. */
export function fleetOptionsOf({ speed }: Unit): { speed?: number } {
  return speed === undefined ? {} : { speed: speed / TICKS_A_SECOND.fleet };
}

/** The radius that a unit of some side has in a crowd. */
export function radiusOf(size: number): number {
  return size / 2 - ELBOW_ROOM;
}

/** The options with which a unit joins a crowd. */
export function crowdOptionsOf(unit: Unit): { radius: number; speed: number } {
  return { radius: radiusOf(unit.size), speed: unit.speed ?? SPEEDS.medium };
}

/** The middle of a block of cells, from the map's corner, which is how a crowd measures. */
export function centerOf(topLeft: Point, size = 1): Point {
  return sum(topLeft, { x: size / 2, y: size / 2 });
}

/** A block of cells, by two opposite corners. */
export type Box = readonly [Point, Point];

/** The indices of the units on the map that cover any cell of a box. */
export function unitsIn(units: readonly LiveUnit[], [one, other]: Box): number[] {
  const meets = ({ to, size }: LiveUnit, axis: 'x' | 'y'): boolean =>
    to[axis] + ELBOW_ROOM < Math.max(one[axis], other[axis]) + 1 &&
    to[axis] - ELBOW_ROOM + size > Math.min(one[axis], other[axis]);
  const isIn = (unit: LiveUnit): boolean =>
    unit.status !== 'no-room' && isOnFloorOf(one, unit.to) && meets(unit, 'x') && meets(unit, 'y');
  return units.flatMap((unit, index) => (isIn(unit) ? index : []));
}

/** The orders that some units are under, each with the indices of those that have it. */
export function ordersOf(units: readonly Unit[]): { order: Point | 'hold'; indices: number[] }[] {
  const orders = new Map<string, { order: Point | 'hold'; indices: number[] }>();
  units.forEach(({ goal, isHolding }, index) => {
    const order = isHolding ? 'hold' : goal;
    if (!order) return;
    const key = order === 'hold' ? order : keyOf(order);
    if (!orders.has(key)) orders.set(key, { order, indices: [] });
    orders.get(key)!.indices.push(index);
  });
  return [...orders.values()];
}

/** How many units have one of these statuses. */
export function countOf(units: readonly LiveUnit[], ...statuses: LiveUnit['status'][]): number {
  return units.filter(({ status }) => statuses.includes(status)).length;
}
