import { MinHeap } from '../../search/min-heap.js';
import { type Box, emptyBox, type FloorBox, shifted, stretch } from '../map/box.js';
import type { Lattice } from '../map/lattice.js';
import type { CellLink } from '../map/links.js';
import type { Movement } from '../movement/movement.js';
import type { OctileDistance } from './octile.js';
import type { Targets } from './targets.js';

/** More clusters on a floor would cost each estimate more than they save. */
const MOST_ON_A_FLOOR = 32;

/** Links are followed back from the goals to twice the estimate at the start, and this many steps. */
const SPARE_STEPS = 32;

/** Some ends of links that lie close together. Moving inside their box counts as free. */
interface Cluster extends FloorBox {
  /** The cheapest link into it from each other cluster, by the number of that. */
  readonly linksIn: Map<number, number>;
  /** The least cost of the walk to it from each cluster of its floor, in their order. */
  readonly walks: number[];
}

/** Whether a link is cheaper than walking could be. A heuristic can ignore the others. */
export function isShortcut(lattice: Lattice, distance: OctileDistance, link: CellLink): boolean {
  const { from, to, cost } = link;
  if (lattice.floorOf(from) !== lattice.floorOf(to)) return cost < Infinity;
  return cost < lattice.measure(from, to, (across, down) => distance.span(across, down));
}

/** The stairs and other shortcuts of a map, summed up so that no query looks at each. */
export class LinkClusters {
  readonly clusters: Cluster[] = [];
  private readonly lattice: Lattice;
  private readonly distance: OctileDistance;
  /** The numbers of the clusters on each floor. */
  private readonly byFloor: number[][] = [];
  private readonly heap = new MinHeap();

  constructor({ lattice, links }: Movement, distance: OctileDistance) {
    this.lattice = lattice;
    this.distance = distance;
    const shortcuts = links!.list().filter((link) => isShortcut(lattice, distance, link));
    const endsByFloor: number[][] = [];
    for (const { from, to } of shortcuts) {
      for (const end of [from, to]) (endsByFloor[lattice.floorOf(end)] ??= []).push(end);
    }
    const blocksByFloor = endsByFloor.map((ends) => this.group(ends));
    const clusterOf = (end: number): number => {
      const { sideBits, numbers } = blocksByFloor[lattice.floorOf(end)];
      return numbers.get(blockOf(lattice, end, sideBits))!;
    };
    for (const { from, to, cost } of shortcuts) {
      const { linksIn } = this.clusters[clusterOf(to)];
      const source = clusterOf(from);
      linksIn.set(source, Math.min(cost, linksIn.get(source) ?? Infinity));
    }
  }

  /**
   * Adds to the goals in `targets` each cluster from which a link may beat walking, by Dijkstra's
   * search backwards. It leaves out those that are too far off to matter to a path from `start`.
   */
  addTo(targets: Targets, start: number): void {
    const { clusters, heap, lattice, distance } = this;
    // For each cluster, the least cost to a goal by any way, and by one that begins with a link.
    const onward = clusters.map(() => Infinity);
    const byLink = onward.slice();
    const lower = (index: number, cost: number): void => {
      onward[index] = cost;
      for (const [source, linkCost] of clusters[index].linksIn) {
        if (cost + linkCost < byLink[source]) heap.push(source, (byLink[source] = cost + linkCost));
      }
    };
    const { x, y } = lattice.axesOf(start);
    const here = { left: x, top: y, right: x, bottom: y, floor: lattice.floorOf(start) };
    const capAfter = (estimate: number): number => 2 * estimate + SPARE_STEPS * distance.step;
    let cap = capAfter(targets.leastFromBox(here));
    heap.clear();
    for (const floor of targets.goalFloors) {
      for (const index of this.byFloor[floor] ?? []) {
        const cost = targets.leastFromBox(clusters[index]);
        if (cost < cap) lower(index, cost);
      }
    }
    while (heap.lowestKey < cap) {
      const cost = heap.lowestKey;
      const index = heap.pop();
      const cluster = clusters[index];
      const diameter = distance.span(cluster.right - cluster.left, cluster.bottom - cluster.top);
      if (cost > byLink[index] || cost >= onward[index] + diameter) continue;
      targets.add(cluster, cluster.floor, cost);
      if (cluster.floor === here.floor)
        cap = Math.min(cap, capAfter(cost + distance.toBox(cluster, x, y)));
      this.byFloor[cluster.floor].forEach((other, place) => {
        if (cost + cluster.walks[place] < onward[other]) lower(other, cost + cluster.walks[place]);
      });
    }
    targets.cap = cap;
  }

  /** Makes clusters of the ends on one floor, by the smallest square blocks that leave few enough. */
  private group(ends: number[]): { sideBits: number; numbers: Map<number, number> } {
    const { lattice, distance, clusters } = this;
    const floor = lattice.floorOf(ends[0]);
    const byBlock = new Map<number, Box>();
    let sideBits = 0;
    for (let index = 0; index < ends.length; index++) {
      const { x, y } = lattice.axesOf(ends[index]);
      const block = blockOf(lattice, ends[index], sideBits);
      if (!byBlock.has(block)) byBlock.set(block, emptyBox());
      stretch(byBlock.get(block)!, x, y);
      if (byBlock.size <= MOST_ON_A_FLOOR) continue;
      byBlock.clear();
      sideBits++;
      index = -1;
    }
    // The order in which links were made must not show.
    const blocks = [...byBlock].toSorted(([one], [other]) => one - other);
    const numbers = new Map<number, number>();
    this.byFloor[floor] = blocks.map(([block, box]) => {
      const walks = blocks.map(([, other]) =>
        Math.min(
          ...lattice.wrapOffsets.map(({ x, y }) =>
            distance.betweenBoxes(other, shifted(box, x, y)),
          ),
        ),
      );
      const { left, top, right, bottom } = box;
      numbers.set(block, clusters.length);
      return clusters.push({ left, top, right, bottom, floor, linksIn: new Map(), walks }) - 1;
    });
    return { sideBits, numbers };
  }
}

/** A number for the square block that holds a cell, of 2 to the power `sideBits` cells a side. */
function blockOf(lattice: Lattice, cell: number, sideBits: number): number {
  const { x, y } = lattice.placeOf(cell);
  return (y >> sideBits) * lattice.width + (x >> sideBits);
}
