import type { FleetUnit, Point } from 'wendway';

/** One of a fleet, as a scene keeps it. Its position is its top left cell. */
export interface Unit {
  readonly position: Point;
  /** Its side, in cells. */
  readonly size: number;
  /** Where it has been sent, until it gets there. */
  readonly goal?: Point;
}

/** A unit just after a tick. */
export interface LiveUnit extends Unit {
  /** Where it was before the tick. */
  readonly from: Point;
  readonly status: FleetUnit['status'];
}

/** What a unit may be doing, with the names on the page. */
export const STATUSES: Record<LiveUnit['status'], string> = {
  moving: 'On its way',
  yielding: 'Making room',
  arrived: 'At rest',
  holding: 'Holding',
  blocked: 'Blocked',
};

/** Whether a unit is kept from its place. Such a one is drawn square, as colour alone may not tell. */
export function isHeldUp(status: LiveUnit['status']): boolean {
  return status === 'yielding' || status === 'blocked';
}

/** A block of cells, by two opposite corners. */
export type Box = readonly [Point, Point];

/** The indices of the units that cover any cell of a box. */
export function unitsIn(units: readonly Unit[], [one, other]: Box): number[] {
  const meets = ({ position, size }: Unit, axis: keyof Point): boolean =>
    position[axis] <= Math.max(one[axis], other[axis]) &&
    position[axis] + size > Math.min(one[axis], other[axis]);
  return units.flatMap((unit, index) => (meets(unit, 'x') && meets(unit, 'y') ? index : []));
}

/** The orders that some units are under: each goal, and the indices of those that are sent there. */
export function ordersOf(units: readonly Unit[]): { goal: Point; indices: number[] }[] {
  const orders = new Map<string, { goal: Point; indices: number[] }>();
  units.forEach(({ goal }, index) => {
    if (!goal) return;
    const key = `${goal.x},${goal.y}`;
    if (!orders.has(key)) orders.set(key, { goal, indices: [] });
    orders.get(key)!.indices.push(index);
  });
  return [...orders.values()];
}

/** How many units have one of these statuses. */
export function countOf(units: readonly LiveUnit[], ...statuses: LiveUnit['status'][]): number {
  return units.filter(({ status }) => statuses.includes(status)).length;
}
