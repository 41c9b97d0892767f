import type { Point } from '../../grid/map/lattice.js';

/** The ground round one goal, for one kind of unit. */
export interface Site<Place> {
  /** Each call gives another place to rest at, nearest to the goal first, until there are no more. */
  next(): Place | undefined;
  /** Whether a unit could rest there without being on the place of another. */
  isFree(place: Place): boolean;
  /** Where a place lies from the goal. */
  offsetOf(place: Place): Point;
}

/** A place is worth this much less for each step that it lies to the side of a unit's way. */
const SWERVE = 0.3;

/** Gives out the places round a goal so that a group ends up close, and nobody has to cross it. */
export class Places<Place> {
  private readonly places: Place[] = [];
  private readonly offsets: Point[] = [];
  /** No place before this one is free. */
  private firstFree = 0;

  constructor(private readonly site: Site<Place>) {}

  /** Due when a place that was taken may be free again. */
  reopen(): void {
    this.firstFree = 0;
  }

  /** The `count` free places that are nearest to the goal, or all if there are fewer. */
  free(count: number): Place[] {
    return this.indexesOfFree(count).map((index) => this.places[index]);
  }

  /**
   * Of the `count` free places nearest to the goal, the one for a unit at the offset `from`, whose
   * group comes in from the offset `entry`: far from there, and little to the side of the unit. Ask
   * for those in front first, with as many places as are still needed.
   */
  pick(from: Point, entry: Point, count: number): Place | undefined {
    const length = Math.sqrt(entry.x * entry.x + entry.y * entry.y) || 1;
    let best: Place | undefined;
    let most = -Infinity;
    for (const index of this.indexesOfFree(count)) {
      const { x, y } = this.offsets[index];
      const depth = Math.sqrt((x - entry.x) * (x - entry.x) + (y - entry.y) * (y - entry.y));
      const worth =
        depth - (SWERVE * Math.abs((x - from.x) * entry.y - (y - from.y) * entry.x)) / length;
      if (worth <= most) continue;
      most = worth;
      best = this.places[index];
    }
    return best;
  }

  private indexesOfFree(count: number): number[] {
    const { places, site } = this;
    const indexes: number[] = [];
    for (let index = this.firstFree; indexes.length < count; index++) {
      if (index === places.length) {
        const place = site.next();
        if (place === undefined) break;
        places.push(place);
        this.offsets.push(site.offsetOf(place));
      }
      if (site.isFree(places[index])) indexes.push(index);
      else if (index === this.firstFree) this.firstFree++;
    }
    return indexes;
  }
}
