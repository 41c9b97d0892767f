import { lengthOf } from '../geometry.js';
import { type Place, placeAtStart } from '../triangulation/places.js';
import { triangleOf } from '../triangulation/triangulation.js';
import { CornerGraph, RECORD, X, Y } from './corner-graph.js';
import { type Bound, CornerSearch, NO_NODE } from './corner-search.js';

const LANDMARKS = 16;

/** A search uses only so many: those that tell most of the way between its ends. */
const ACTIVE = 4;

/**
 * True distances from a few corners of each region to all its others. By the triangle inequality
 * they bound every other distance from below (ALT: Goldberg and Harrelson, 2005).
 */
export class Landmarks implements Bound {
  private readonly graph: CornerGraph;
  /** For each corner, its distance from each landmark of its region. */
  private readonly distances: Float64Array;
  private readonly active = new Int32Array(ACTIVE + 1);
  private readonly gains = new Float64Array(ACTIVE + 1);
  private activeCount = 0;
  /** For each active landmark, the middle of the two distances that bound the target's, and half their gap. */
  private readonly targets = new Float64Array(2 * ACTIVE);

  private constructor(graph: CornerGraph) {
    this.graph = graph;
    this.distances = new Float64Array(LANDMARKS * (graph.count + 1));
  }

  /** Landmarks for a graph, which is reset. There are none if its corners see too many others. */
  static measure(graph: CornerGraph, onProgress?: (done: number) => void): Landmarks | undefined {
    // A distance must hold however a path arrives, so it is found in a graph that has every edge.
    const whole = new CornerGraph(graph.mesh, 'all');
    const steps = 1e6 + 1000 * graph.mesh.count;
    graph.reset();
    if (!whole.complete(steps) || !graph.complete(steps)) return undefined;
    const landmarks = new Landmarks(graph);
    const search = new CornerSearch(whole);
    const remoteness = new Float64Array(whole.count + 1).fill(Infinity);
    for (let landmark = 0; landmark < LANDMARKS; landmark++) {
      const chosen = remotest(whole, remoteness);
      search.begin(
        chosen,
        chosen.map(() => 0),
      );
      for (let node: number; (node = search.pop(Infinity)) !== NO_NODE;) {
        search.expand(node);
        if (node < 0) continue;
        landmarks.distances[LANDMARKS * node + landmark] = search.costOf(node);
        remoteness[node] = Math.min(remoteness[node], search.costOf(node));
      }
      onProgress?.((landmark + 1) / (LANDMARKS + 1));
    }
    return landmarks;
  }

  get bytes(): number {
    return this.distances.byteLength + this.graph.lists.byteLength;
  }

  /** The bound for a search from `source`, given the list of the target's neighbours. */
  aimedAt(target: Place, first: number, source: Place): Bound | undefined {
    const { distances, targets, active } = this;
    const { lists, records } = this.graph;
    this.choose(this.cornerBy(source), this.cornerBy(target));
    const { activeCount } = this;
    if (activeCount === 0) return undefined;
    for (let slot = 0; slot < activeCount; slot++) {
      let least = 2 ** 52;
      let most = -least;
      const landmark = active[slot];
      for (let index = first; lists[index] !== 0; index++) {
        const corner = lists[index];
        const length = lengthOf(
          records[RECORD * corner + X] - target.x,
          records[RECORD * corner + Y] - target.y,
        );
        const distance = distances[LANDMARKS * corner + landmark];
        if (distance + length < least) least = distance + length;
        if (distance - length > most) most = distance - length;
      }
      targets[2 * slot] = (least + most) / 2;
      targets[2 * slot + 1] = (least - most) / 2;
    }
    return this;
  }

  raise(corner: number, least: number): number {
    const { distances, targets, active, activeCount } = this;
    let bound = least;
    for (let slot = 0; slot < activeCount; slot++) {
      const own =
        Math.abs(distances[LANDMARKS * corner + active[slot]] - targets[2 * slot]) +
        targets[2 * slot + 1];
      bound = (bound + own + Math.abs(bound - own)) / 2;
    }
    return bound;
  }

  private cornerBy({ triangles: [triangle] }: Place): number {
    const { graph } = this;
    return (
      graph.cornerAt(3 * triangle) ||
      graph.cornerAt(3 * triangle + 1) ||
      graph.cornerAt(3 * triangle + 2)
    );
  }

  private choose(one: number, other: number): void {
    const { distances, active, gains } = this;
    const { records } = this.graph;
    const straight = lengthOf(
      records[RECORD * one + X] - records[RECORD * other + X],
      records[RECORD * one + Y] - records[RECORD * other + Y],
    );
    let count = 0;
    for (let landmark = 0; landmark < LANDMARKS; landmark++) {
      const gain = Math.abs(
        distances[LANDMARKS * one + landmark] - distances[LANDMARKS * other + landmark],
      );
      if (gain < straight) continue;
      let slot = count;
      for (; slot > 0 && gains[slot - 1] < gain; slot--) {
        gains[slot] = gains[slot - 1];
        active[slot] = active[slot - 1];
      }
      gains[slot] = gain;
      active[slot] = landmark;
      if (count < ACTIVE) count++;
    }
    this.activeCount = count;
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
