import Flatbush from 'flatbush';
import { type Position, type Surface, wrapped } from './surface.js';

/** A straight piece of a line. Its ends may be one point. */
export interface Segment {
  readonly start: Position;
  readonly end: Position;
}

/** The point of a segment that is nearest to some position. */
export interface Hit<Item> {
  readonly segment: Item;
  /** How far along it is, from 0 to 1. */
  readonly share: number;
  readonly position: Position;
  readonly distance: number;
}

/** Finds the segments near a position. There must be at least one. */
export class SegmentIndex<Item extends Segment> {
  private readonly tree: Flatbush;

  constructor(
    private readonly surface: Surface,
    private readonly segments: readonly Item[],
  ) {
    this.tree = new Flatbush(segments.length);
    for (const { start, end } of segments) {
      const [x, y] = start;
      const endX = x + wrapped(surface, end[0] - x);
      this.tree.add(Math.min(x, endX), Math.min(y, end[1]), Math.max(x, endX), Math.max(y, end[1]));
    }
    this.tree.finish();
  }

  /** The hits no further off than `radius`, nearest first. */
  within(position: Position, radius: number): Hit<Item>[] {
    const { unit, period } = this.surface;
    const [x, y] = position;
    const height = radius / unit;
    const width = height / this.surface.narrowingAt(Math.abs(y) + height);
    const found = [...new Set([x, x - period, x + period])].flatMap((middle) =>
      this.tree.search(middle - width, y - height, middle + width, y + height),
    );
    return [...new Set(found)]
      .map((index) => this.hitOn(this.segments[index], position))
      .filter(({ distance }) => distance <= radius)
      .toSorted((one, other) => one.distance - other.distance);
  }

  /** The nearest hit on a segment that passes `test`, and any that tie with it. */
  nearest(position: Position, test: (segment: Item) => boolean): Hit<Item>[] {
    const { tolerance } = this.surface;
    const [guess] = this.tree.neighbors(position[0], position[1], 1, Infinity, (index) =>
      test(this.segments[index]),
    );
    if (guess === undefined) return [];
    // That one has the nearest box, which makes its own distance a bound.
    const { distance } = this.hitOn(this.segments[guess], position);
    const hits = this.within(position, distance + tolerance).filter(({ segment }) => test(segment));
    return hits.filter((hit) => hit.distance <= hits[0].distance + tolerance);
  }

  /** Near `target`, the surface is taken to be flat. */
  private hitOn(segment: Item, target: Position): Hit<Item> {
    const { surface } = this;
    const { start, end } = segment;
    const [dx, dy] = [wrapped(surface, end[0] - start[0]), end[1] - start[1]];
    const narrowing = surface.narrowingAt(target[1]);
    const across = wrapped(surface, target[0] - start[0]) * dx * narrowing ** 2;
    const length = Math.sqrt((dx * narrowing) ** 2 + dy ** 2);
    const along = (across + (target[1] - start[1]) * dy) / length || 0;
    const slack = surface.tolerance / surface.unit;
    const share = along <= slack ? 0 : along >= length - slack ? 1 : along / length;
    const between = [wrapped(surface, start[0] + share * dx), start[1] + share * dy];
    const position = share === 0 ? start : share === 1 ? end : between;
    return { segment, share, position, distance: surface.distance(target, position) };
  }
}
