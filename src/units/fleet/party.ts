import { doorwaysOn } from './doorways.js';
import type { Floor } from './floor.js';
import { FromTheBack, FromTheCentre, type Gathering } from './gathering.js';
import type { Member } from './member.js';
import type { Order } from './order.js';
import { Places } from './places.js';
import { Route } from './route.js';

/** However often the grid is edited, places are found afresh at most once in this many ticks. */
const SURVEY_TICKS = 12;
/** Leaves room for the crowds of other orders round the same goal. */
const NEAR = 40;
/** A doorway puts the places behind it this many widths of the crowd further off. */
const DOORWAY_TOLL = 2;

/** The units of one order that have one pathfinder and stand in one region. */
export class Party {
  readonly kind: number;
  /** It leads to the order's goal, or as near to that as the party can get. */
  readonly route: Route;
  /** Whether it stops short of the goal. */
  readonly fallsShort: boolean;
  readonly gathering: Gathering;
  /** Known once the route is. */
  places: Places | undefined = undefined;
  /** The last tick in which it had a member with no home. */
  travelledAt = 0;
  /** Those of such members that are near the goal, until the tick's survey. */
  readonly near: Member[] = [];
  private readonly floor: Floor;
  private readonly area: number;
  private readonly doorways = new Set<number>();
  private surveyedEdition = 0;
  private surveyedAt = -SURVEY_TICKS;

  constructor({ moves, kind }: Member, target: number, order: Order, floor: Floor) {
    this.kind = kind;
    this.route = new Route(moves, target, floor);
    this.fallsShort = !moves.cover(target, []).includes(order.goal);
    const hasLarge = order.size > 1 && order.area > order.size;
    const fillsFromTheBack = hasLarge && moves.isTwoWay && !this.fallsShort;
    this.gathering = fillsFromTheBack ? new FromTheBack(order, floor) : new FromTheCentre();
    this.floor = floor;
    this.area = order.area;
  }

  /** A quick test that spares the units that are still far off any thought of places. */
  isNear({ moves, position }: Member): boolean {
    return moves.distance(position, this.route.goal) < NEAR + this.area;
  }

  /** Looks over the places for the members that are near. */
  survey(tick: number): void {
    const { near, gathering } = this;
    if (near.length === 0) return;
    this.renewPlaces(tick);
    if (this.places) for (const member of near) gathering.notice(member, this.places);
    near.length = 0;
  }

  /** Finds the places afresh if the route is new, as after an edit. */
  private renewPlaces(tick: number): void {
    const { route, area, doorways } = this;
    const { moves, goal, edition } = route;
    if (edition === this.surveyedEdition || tick < this.surveyedAt + SURVEY_TICKS) return;
    const costOf = ({ position }: Member): number => route.costFrom(position);
    const known = this.near.filter((member) => costOf(member) < Infinity);
    if (known.length === 0) return;
    const last = known.reduce((one, other) => (costOf(other) > costOf(one) ? other : one));
    // A crowd that spread back through the door that it comes in by would shut out the rest.
    if (area > last.cells.length)
      for (const position of doorwaysOn(route, last.position)) doorways.add(position);
    const toll = (position: number): number =>
      doorways.has(position) ? DOORWAY_TOLL * Math.sqrt(area) * moves.costInto(position) : 0;
    this.places = new Places(moves, goal, area, this.floor, toll);
    this.surveyedEdition = edition;
    this.surveyedAt = tick;
  }
}
