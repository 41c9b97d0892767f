import { NONE } from '../../search/bucket-queue.js';
import { areaOf, type Box, emptyBox, shifted, stretch } from '../map/box.js';
import type { Lattice, Metric, Point } from '../map/lattice.js';

/** A part with no more points than this is searched by looking at each. */
const LEAF_SIZE = 8;
/** A box with no more cells than this for each point is tight enough. */
const CELLS_PER_POINT = 8;

/** Some of the points, and the box round them. */
export interface Cluster extends Box {
  /** Where its points lie in the tree's order. */
  readonly first: number;
  readonly end: number;
  /** The lowest index of its points. */
  readonly lowest: number;
  halves: [Cluster, Cluster] | undefined;
}

/**
 * A k-d tree of one or more points on a lattice's axes, which finds the nearest to a place and covers them all
 * with a few boxes. A part is split only when that is needed, so making one takes linear time.
 */
export class PointTree {
  /** After `nearest`: how far that point is. */
  distance = Infinity;
  private readonly xs: number[];
  private readonly ys: number[];
  /** The indices of the points, with those of each cluster together. */
  private readonly order: number[];
  private readonly root: Cluster;
  private found = NONE;

  /** The points are cells, unless `placeOf` says where each lies on the axes. */
  constructor(
    private readonly lattice: Lattice,
    points: readonly number[],
    placeOf = (cell: number): Point => lattice.axesOf(cell),
  ) {
    // Copies are the quickest arrays of this length to make.
    this.xs = points.slice();
    this.ys = points.slice();
    this.order = points.slice();
    for (let index = 0; index < points.length; index++) {
      const { x, y } = placeOf(points[index]);
      this.xs[index] = x;
      this.ys[index] = y;
      this.order[index] = index;
    }
    this.root = this.cluster(0, points.length);
  }

  /** At most `count` clusters that hold every point, in boxes with little else in them. */
  cover(count: number): Cluster[] {
    const clusters = [this.root];
    while (clusters.length < count) {
      let emptiest = 0;
      for (let index = 1; index < clusters.length; index++) {
        if (slackIn(clusters[index]) > slackIn(clusters[emptiest])) emptiest = index;
      }
      if (slackIn(clusters[emptiest]) <= 0) break;
      const [one, other] = this.halvesOf(clusters[emptiest]);
      clusters[emptiest] = one;
      clusters.push(other);
    }
    return clusters;
  }

  /**
   * The index of the point nearest to `place`, whichever way round the map, and the lowest among
   * equals. `NONE` if none is within `reach`.
   */
  nearest(place: Box, metric: Metric, reach: number): number {
    this.distance = reach;
    this.found = NONE;
    const { wrapOffsets } = this.lattice;
    this.search(this.root, place, metric);
    for (let index = 1; index < wrapOffsets.length; index++)
      this.search(this.root, shifted(place, wrapOffsets[index].x, wrapOffsets[index].y), metric);
    return this.found;
  }

  private search(cluster: Cluster, place: Box, metric: Metric): void {
    if (this.leastDistance(cluster, place, metric) > this.distance) return;
    if (cluster.end - cluster.first <= LEAF_SIZE || areaOf(cluster) === 1) {
      for (let at = cluster.first; at < cluster.end; at++) {
        const index = this.order[at];
        const across = wayTo(place.left, place.right, this.xs[index]);
        const distance = metric(across, wayTo(place.top, place.bottom, this.ys[index]));
        if (distance > this.distance) continue;
        if (distance < this.distance || this.found === NONE || index < this.found) {
          this.found = index;
          this.distance = distance;
        }
      }
    } else {
      const [one, other] = this.halvesOf(cluster);
      const isOneNearer =
        this.leastDistance(one, place, metric) <= this.leastDistance(other, place, metric);
      this.search(isOneNearer ? one : other, place, metric);
      this.search(isOneNearer ? other : one, place, metric);
    }
  }

  private leastDistance(box: Box, place: Box, metric: Metric): number {
    const across = Math.max(box.left - place.right, place.left - box.right, 0);
    const down = Math.max(box.top - place.bottom, place.top - box.bottom, 0);
    // Lines of hexagons lie closer together than their cells do.
    return this.lattice.isHex ? 0.86 * Math.max(across, down) : metric(across, down);
  }

  /** Parts a cluster across the middle of its longer side. */
  private halvesOf(cluster: Cluster): [Cluster, Cluster] {
    if (cluster.halves) return cluster.halves;
    const { order } = this;
    const { left, top, right, bottom, first, end } = cluster;
    const isWide = right - left >= bottom - top;
    const along = isWide ? this.xs : this.ys;
    const middle = (isWide ? left + right : top + bottom) >> 1;
    let split = first;
    for (let at = first; at < end; at++) {
      const index = order[at];
      if (along[index] > middle) continue;
      order[at] = order[split];
      order[split++] = index;
    }
    return (cluster.halves = [this.cluster(first, split), this.cluster(split, end)]);
  }

  private cluster(first: number, end: number): Cluster {
    const box = emptyBox();
    let lowest = this.order[first];
    for (let at = first; at < end; at++) {
      const index = this.order[at];
      stretch(box, this.xs[index], this.ys[index]);
      lowest = Math.min(lowest, index);
    }
    const { left, top, right, bottom } = box;
    return { left, top, right, bottom, first, end, lowest, halves: undefined };
  }
}

/** How much room a cluster has beyond what its points are worth. */
function slackIn(cluster: Cluster): number {
  return areaOf(cluster) - CELLS_PER_POINT * (cluster.end - cluster.first);
}

/** The way from the nearest place between `first` and `last` to `at`. */
function wayTo(first: number, last: number, at: number): number {
  return at < first ? at - first : Math.max(at - last, 0);
}
