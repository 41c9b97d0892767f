import { STRAIGHT } from '../../grid/map/directions.js';
import type { Point } from '../../grid/map/lattice.js';
import { contextOf, type Pathfinder } from '../../grid/pathfinder.js';
import { refuse, WendwayError } from '../../search/errors.js';
import { fromBase64, openStored, store, type StoredFormat, toBase64 } from '../../search/stored.js';
import { type Member, Order } from './order.js';
import type { Roster } from './roster.js';
import type { Unit, UnitStatus } from './unit.js';

/** A fleet or a crowd as plain data, which JSON and `structuredClone` can copy. It is opaque. */
export interface PackedUnits {
  version: number;
  /** The stored bytes in base64, in pieces, since a string has a limit of length. */
  data: string[];
}

/** How a fleet or a crowd is stored. */
export interface UnitsFormat<Finder> {
  readonly kind: 'fleet' | 'crowd';
  readonly version: number;
  /** Its rules and its map as a text, in parts that `; ` divides. Throws if it is no pathfinder. */
  describe(finder: Finder): string;
}

/** What {@link openUnits} has read. */
export interface OpenedUnits<Finder, State> {
  /** What the simulation stored. */
  readonly state: State;
  /** Fills an empty roster. `revive` makes the member for each unit, with no order yet. */
  restore<Kind extends Member>(
    roster: Roster<Kind>,
    revive: (unit: Unit<Finder>, index: number) => Kind,
  ): void;
}

interface Content<State> {
  finders: string[];
  nextId: number;
  /** A finder and an order are indexes. */
  units: { id: number; finder: number; position: Point; goal: Point; status: UnitStatus }[];
  orders: {
    goal: Point;
    leader: number | undefined;
    within: number | undefined;
    touch: boolean;
    isNew: boolean;
    members: number[];
  }[];
  state: State;
}

/** Stores the units and orders of a roster, with `state`: plain data, which may hold typed arrays. */
export function packUnits<Finder, Kind extends Member>(
  format: UnitsFormat<Finder>,
  roster: Roster<Kind>,
  finders: readonly Finder[],
  indexOf: (member: Kind) => number,
  state: unknown,
): PackedUnits {
  const members = [...roster.members.values()];
  const newOrders = new Set(roster.newOrders.values());
  const content: Content<unknown> = {
    finders: describeAll(format, finders),
    nextId: roster.nextId,
    units: members.map((member) => {
      const { id, position, goal, status } = member.unit;
      const finder = indexOf(member);
      if (finder < 0) throw new WendwayError(`finders lacks the one that unit ${id} uses`);
      return { id, finder, position, goal, status };
    }),
    orders: [...new Set(members.flatMap(({ order }) => order ?? []))].map((order) => ({
      goal: order.goal,
      leader: order.leader?.unit.id,
      within: order.within,
      touch: order.touch,
      isNew: newOrders.has(order),
      members: Array.from(order.members, ({ unit }) => unit.id),
    })),
    state,
  };
  return { version: format.version, data: toBase64(store(storedFormatOf(format), content)) };
}

/** Reads what {@link packUnits} stored. Throws if it is damaged, or was for other finders. */
export function openUnits<Finder, State>(
  format: UnitsFormat<Finder>,
  packed: PackedUnits,
  finders: readonly Finder[],
): OpenedUnits<Finder, State> {
  const bytes =
    fromBase64(packed?.data) ??
    refuse(`A packed ${format.kind}`, 'what packing returned, or a copy of it', packed);
  const { content } = openStored<Content<State>, never>(bytes, storedFormatOf(format));
  const given = describeAll(format, finders);
  if (given.length !== content.finders.length)
    refuse('The number of finders', `${content.finders.length}, as in packing`, given.length);
  for (const [index, rules] of content.finders.entries()) {
    if (given[index] === rules) continue;
    const [then, now] = [rules.split('; '), given[index].split('; ')];
    const part = then.findIndex((each, at) => each !== now[at]);
    throw new WendwayError(
      `finders[${index}] is not like the one that the ${format.kind} was packed with: ` +
        `that had ${then[part]}, and this has ${now[part]}`,
    );
  }
  return {
    state: content.state,
    restore(roster, revive) {
      for (const [index, unit] of content.units.entries())
        roster.enrol(revive({ ...unit, finder: finders[unit.finder] }, index));
      roster.nextId = content.nextId;
      for (const { goal, leader, within, touch, isNew, members } of content.orders) {
        const order = new Order(goal, roster.members.get(leader!), within, touch);
        if (isNew) roster.share(order);
        for (const id of members) roster.assign(roster.members.get(id)!, order);
      }
    },
  };
}

/** A pathfinder's rules and its map, with a checksum of what each cell costs it. It is stored. */
export function describePathfinder(finder: Pathfinder): string {
  const { lattice, settings, prices } = contextOf(finder).catchUp();
  const { unitWidth, unitHeight, directions, corners, straight, diagonal, margin } = settings;
  const { width, height, floorCount, cellCount, layout, wrap } = lattice;
  const cost = new DataView(new ArrayBuffer(4));
  let checksum = 0;
  for (let cell = 0; cell < cellCount; cell++) {
    cost.setFloat32(0, prices.cells.at(cell));
    checksum = Math.imul(checksum ^ (checksum >>> 15) ^ cost.getInt32(0), 0x2c1b3c6d);
  }
  return [
    `a size of ${unitWidth}x${unitHeight}`,
    `${lattice.isHex ? 6 : directions === STRAIGHT ? 4 : 8} neighbours`,
    `'${corners}' corners`,
    `steps of ${straight} and ${diagonal}`,
    margin ? `a margin of ${margin.distance} at ${margin.cost}` : 'no margin',
    `${width}x${height}x${floorCount} ${layout} cells from ${lattice.nameOf(0)}`,
    `wrap '${wrap}'`,
    `walls and costs with the checksum ${(checksum >>> 0).toString(16)}`,
  ].join('; ');
}

function describeAll<Finder>(format: UnitsFormat<Finder>, finders: readonly Finder[]): string[] {
  if (!Array.isArray(finders)) refuse('finders', 'an array of those that the units use', finders);
  return finders.map((finder) => format.describe(finder));
}

function storedFormatOf<Finder>({ kind, version }: UnitsFormat<Finder>): StoredFormat {
  return { kind, version, indexVersion: '' };
}
