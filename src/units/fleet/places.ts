import { Field } from './field.js';
import { type Moves, NONE } from './moves.js';
import type { Floor } from './floor.js';

/**
 * How many positions round a goal are looked at: this many, and more for each cell of the crowd.
 */
const LEAST_LOOK = 500;
const LOOK_PER_CELL = 8;

/** The places round a goal for one kind of unit, cheapest first. They are found as needed. */
export class Places {
  private readonly moves: Moves;
  /** How many cells the crowd will cover. */
  private readonly area: number;
  private readonly floor: Floor;
  private readonly field: Field;
  private readonly positions: number[] = [];
  /** No place before this one is free, as of this many vacancies. */
  private firstFree = 0;
  private vacancies = 0;

  /** `toll` puts a position, and all that lie beyond it, later in the order. */
  constructor(
    moves: Moves,
    goal: number,
    area: number,
    floor: Floor,
    toll: (position: number) => number,
  ) {
    this.moves = moves;
    this.area = area;
    this.floor = floor;
    this.field = new Field(moves, goal, { toll });
  }

  /** The cost from a place to the goal. */
  costOf(place: number): number {
    return this.field.at(place);
  }

  /** The free place nearest to the goal, or `NONE`. */
  innermost(): number {
    if (this.vacancies !== this.floor.vacancies) this.firstFree = 0;
    this.vacancies = this.floor.vacancies;
    for (; ; this.firstFree++) {
      const place = this.placeAt(this.firstFree);
      if (place === NONE || this.isFree(place)) return place;
    }
  }

  /** The free places, from the innermost outwards. */
  *free(): Generator<number> {
    this.innermost();
    for (let index = this.firstFree; this.placeAt(index) !== NONE; index++)
      if (this.isFree(this.positions[index])) yield this.positions[index];
  }

  /** The cost to the goal from this many steps beyond a place; 0 for `NONE`. */
  costBeyond(place: number, steps: number): number {
    return place === NONE ? 0 : this.field.at(place) + steps * this.moves.costInto(place);
  }

  /** The outermost of the `count` innermost free places, or `NONE`. */
  lastOf(count: number): number {
    let last = NONE;
    let left = count;
    for (last of this.free()) if (--left <= 0) break;
    return last;
  }

  /** Whether the cost from `position` to the goal is at most `limit`. */
  isWithin(position: number, limit: number): boolean {
    const { field, positions } = this;
    this.placeAt(0);
    // A few steps over dear ground can cost more than the way across all the rest of the map.
    const most = LEAST_LOOK + LOOK_PER_CELL * (this.firstFree + this.area);
    while (positions.length < most && field.at(positions.at(-1)!) <= limit)
      if (this.placeAt(positions.length) === NONE) break;
    return field.at(position) <= limit;
  }

  private isFree(place: number): boolean {
    const { moves, floor, field } = this;
    // An edit since the places were found may have walled one, or cut it off.
    return (
      moves.isOpen(place) &&
      floor.isUnclaimed(moves, place) &&
      moves.regionOf(place) === moves.regionOf(field.goal)
    );
  }

  /** Asked in order, from 0. */
  private placeAt(index: number): number {
    if (index < this.positions.length) return this.positions[index];
    const place = this.field.expand();
    if (place !== NONE) this.positions.push(place);
    return place;
  }
}
