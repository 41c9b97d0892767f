import { lengthOf } from '../geometry.js';
import { type Place, placeAtStart } from '../triangulation/places.js';
import { triangleOf } from '../triangulation/triangulation.js';
import { CornerGraph } from './corner-graph.js';
import { type Bound, CornerSearch, NO_NODE } from './corner-search.js';

const LANDMARKS = 16;

/** A search uses at most so many: those that bound its whole way best. */
const ACTIVE = 4;

/** A landmark is worth its cost only if its bound is this many times the straight line. */
const LEAST_GAIN = 1.05;

// Finding all that the corners see is given up after about this many steps of sight.
const STEPS_PER_TRIANGLE = 500;
const LEAST_STEPS = 5e6;

/**
 * True distances from a few corners of each region to all its others. By the triangle inequality
 * they bound every other distance from below (ALT: Goldberg and Harrelson, 2005).
 */
export class Landmarks implements Bound {
  private readonly graph: CornerGraph;
  /** For each corner, its distance from each landmark of its region. */
  private readonly distances: Float64Array;
  /** The landmarks in use, best first, with room for one that drops out. */
  private readonly active = new Int32Array(ACTIVE + 1);
  private readonly gains = new Float64Array(ACTIVE + 1);
  private activeCount = 0;
  /** A corner's bound is how far its distance is from the middle, and the extra. */
  private readonly middles = new Float64Array(ACTIVE);
  private readonly extras = new Float64Array(ACTIVE);

  private constructor(graph: CornerGraph) {
    this.graph = graph;
    this.distances = new Float64Array(LANDMARKS * (graph.count + 1));
  }

  /** Completes a graph, and gives landmarks for it, unless its corners see too many others. */
  static measure(graph: CornerGraph, onProgress: (done: number) => void): Landmarks | undefined {
    // A distance must hold however a path arrives, so it is found in a graph that has every edge.
    const whole = new CornerGraph(graph.mesh, 'all');
    const steps = Math.max(STEPS_PER_TRIANGLE * graph.mesh.count, LEAST_STEPS);
    if (!graph.complete(steps) || !whole.complete(steps)) return undefined;
    const landmarks = new Landmarks(graph);
    const search = new CornerSearch(whole);
    const remoteness = new Float64Array(whole.count + 1).fill(Infinity);
    for (let landmark = 0; landmark < LANDMARKS; landmark++) {
      const chosen = remotest(whole, remoteness);
      search.begin(chosen, Array(chosen.length).fill(0));
      for (let node: number; (node = search.pop(Infinity)) !== NO_NODE;) {
        search.expand(node);
        if (node < 0) continue;
        landmarks.distances[LANDMARKS * node + landmark] = search.costOf(node);
        remoteness[node] = Math.min(remoteness[node], search.costOf(node));
      }
      onProgress((landmark + 1) / (LANDMARKS + 1));
    }
    return landmarks;
  }

  get bytes(): number {
    return this.distances.byteLength + this.graph.lists.byteLength;
  }

  chooseFor(source: Place, target: Place): boolean {
    const { graph, distances, active, gains } = this;
    const one = this.cornerBy(source);
    const other = this.cornerBy(target);
    const least =
      LEAST_GAIN * lengthOf(graph.xOf(one) - graph.xOf(other), graph.yOf(one) - graph.yOf(other));
    let count = 0;
    for (let landmark = 0; landmark < LANDMARKS; landmark++) {
      const gain = Math.abs(
        distances[LANDMARKS * one + landmark] - distances[LANDMARKS * other + landmark],
      );
      if (gain < least) continue;
      let slot = count;
      for (; slot > 0 && gains[slot - 1] < gain; slot--) {
        gains[slot] = gains[slot - 1];
        active[slot] = active[slot - 1];
      }
      gains[slot] = gain;
      active[slot] = landmark;
      count = Math.min(count + 1, ACTIVE);
    }
    this.activeCount = count;
    return count > 0;
  }

  /**
   * A way to the target ends by a corner that it sees. So it is no shorter than the rise from a
   * landmark's distance up to `farther`, nor than the fall down to `nearer`.
   */
  aimAt({ x, y }: Place, seen: number): void {
    const { graph, distances } = this;
    const { lists } = graph;
    for (let slot = 0; slot < this.activeCount; slot++) {
      const landmark = this.active[slot];
      let farther = Number.MAX_SAFE_INTEGER;
      let nearer = -farther;
      for (let index = seen; lists[index] !== 0; index++) {
        const corner = lists[index];
        const length = lengthOf(graph.xOf(corner) - x, graph.yOf(corner) - y);
        const distance = distances[LANDMARKS * corner + landmark];
        if (distance + length < farther) farther = distance + length;
        if (distance - length > nearer) nearer = distance - length;
      }
      this.middles[slot] = (farther + nearer) / 2;
      this.extras[slot] = (farther - nearer) / 2;
    }
  }

  raise(corner: number, least: number): number {
    const { distances, active, activeCount, middles, extras } = this;
    let bound = least;
    for (let slot = 0; slot < activeCount; slot++) {
      const own =
        Math.abs(distances[LANDMARKS * corner + active[slot]] - middles[slot]) + extras[slot];
      // The greater of the two, without a branch to mispredict.
      bound = (bound + own + Math.abs(bound - own)) / 2;
    }
    return bound;
  }

  /** A corner that is close to a place, or 0. */
  private cornerBy({ triangles }: Place): number {
    const { graph } = this;
    const edge = 3 * triangles[0];
    return graph.cornerAt(edge) || graph.cornerAt(edge + 1) || graph.cornerAt(edge + 2);
  }
}

/** The corner of each region that is farthest from the landmarks so far. */
function remotest(graph: CornerGraph, remoteness: Float64Array): Place[] {
  const byRegion = new Map<number, number>();
  for (let corner = 1; corner <= graph.count; corner++) {
    const region = graph.regions.of(triangleOf(graph.wallOf(corner)));
    const best = byRegion.get(region);
    if (!best || remoteness[corner] > remoteness[best]) byRegion.set(region, corner);
  }
  return Array.from(byRegion.values(), (corner) => placeAtStart(graph.mesh, graph.wallOf(corner)));
}
