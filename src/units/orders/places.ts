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
const SWERVE = 0.7;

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

  /** The free place that has `count` - 1 free ones nearer to the goal; or else the last free one. */
  outermost(count: number): Place | undefined {
    return this.places[this.free(count).at(-1)!];
  }

  /**
   * Of the `count` free places nearest to the goal, the one for a unit that is at the offset `from`
   * and whose group comes in along `heading`, of length 1: far ahead, and little to the side. Ask
   * for those in front first, with as many places as are still needed.
   */
  pick(from: Point, heading: Point, count: number): Place | undefined {
    let best: Place | undefined;
    let most = -Infinity;
    for (const index of this.free(count)) {
      const x = this.offsets[index].x - from.x;
      const y = this.offsets[index].y - from.y;
      const worth =
        x * heading.x + y * heading.y - SWERVE * Math.abs(x * heading.y - y * heading.x);
      if (worth <= most) continue;
      most = worth;
      best = this.places[index];
    }
    return best;
  }

  /** The indexes of the first `count` free places. */
  private free(count: number): number[] {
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
