import { type Box, shifted } from '../map/box.js';
import { CellMap } from '../map/cell-map.js';
import type { Lattice } from '../map/lattice.js';
import type { Movement } from '../movement/movement.js';
import { PointTree } from '../query/point-tree.js';
import type { OctileDistance } from './octile.js';

/** More hubs would cost each estimate more than they save. */
const MOST_HUBS = 16;

/**
 * The links of a map, summed up for a heuristic, so that no query looks at each. Their ends are
 * gathered in a few boxes, the hubs, inside which moving counts as free.
 */
export class LinkClusters {
  readonly boxes: Box[];
  /** The movement's `linksVersion` when these were made. */
  readonly version: number;
  private readonly lattice: Lattice;
  /** The cheapest link from each hub to each other one, at `from * count + to`. */
  private readonly linkCosts: Float64Array;
  /** The same for any way that begins with a link, and the octile distance that it was measured by. */
  private readonly wayCosts: Float64Array;
  private measuredBy = '';

  constructor({ lattice, links, linksVersion }: Movement) {
    const all = links?.list() ?? [];
    const ends = new CellMap(all.length);
    for (const { from, to } of all) for (const end of [from, to]) ends.add(end);
    const tree = new PointTree(lattice, ends.cells);
    const clusters = tree.cover(MOST_HUBS);
    const hubOf = new Uint8Array(ends.cells.length);
    clusters.forEach((cluster, hub) =>
      tree.membersOf(cluster).forEach((end) => (hubOf[end] = hub)),
    );
    this.lattice = lattice;
    this.version = linksVersion;
    this.boxes = clusters;
    this.linkCosts = new Float64Array(clusters.length ** 2).fill(Infinity);
    this.wayCosts = new Float64Array(clusters.length ** 2);
    for (const { from, to, cost } of all) {
      const at = hubOf[ends.indexOf(from)] * clusters.length + hubOf[ends.indexOf(to)];
      this.linkCosts[at] = Math.min(this.linkCosts[at], cost);
    }
  }

  /** For each hub, the least cost to the goal by a way that begins with a link from there. */
  costsOnward(distance: OctileDistance, walkToGoal: (hub: Box) => number): number[] {
    this.measure(distance);
    const walks = this.boxes.map(walkToGoal);
    return walks.map((_, from) => {
      let least = Infinity;
      for (let to = 0; to < walks.length; to++) {
        least = Math.min(least, this.wayCosts[from * walks.length + to] + walks[to]);
      }
      return least;
    });
  }

  /** Floyd and Warshall's algorithm over ways that begin and end with a link. */
  private measure(distance: OctileDistance): void {
    const { boxes, wayCosts, linkCosts, lattice } = this;
    const measuredBy = `${distance.step} ${distance.span(1, 1)}`;
    if (measuredBy === this.measuredBy) return;
    this.measuredBy = measuredBy;
    const count = boxes.length;
    const anyWay = linkCosts.map((linkCost, at) => {
      const [from, to] = [boxes[Math.floor(at / count)], boxes[at % count]];
      const walks = lattice.wrapOffsets.map(({ x, y }) =>
        distance.betweenBoxes(from, shifted(to, x, y)),
      );
      return Math.min(linkCost, ...walks);
    });
    const shorten = (ways: Float64Array, firstLegs: Float64Array): void => {
      for (let via = 0; via < count; via++) {
        for (let from = 0; from < count; from++) {
          for (let to = 0; to < count; to++) {
            const through = firstLegs[from * count + via] + anyWay[via * count + to];
            ways[from * count + to] = Math.min(ways[from * count + to], through);
          }
        }
      }
    };
    shorten(anyWay, anyWay);
    shorten(wayCosts.fill(Infinity), linkCosts);
  }
}
