import { type Bounds, padded } from '../geometry.js';
import { constrainedDelaunay } from './delaunay.js';
import type { Pixels } from './pixels.js';
import { HotPixels, type Segment } from './snap-rounding.js';
import { next, OUTSIDE, triangleOf, Triangulation } from './triangulation.js';

/** More than a cavity has vertices. */
const KEY_BASE = 2 ** 26;

/** What is known of an edge that the new triangles must have, from a vertex to a higher one. */
interface Constraint {
  readonly low: number;
  readonly high: number;
  /** How many rings run along it: upward, and then downward. */
  readonly ringCounts: [number, number];
  /** On the rim of the cavity: the edge outside it, and which way the edge inside runs. */
  outer: number | undefined;
  innerWay: number;
}

/** The constraints of a cavity, by their ends. */
class Constraints {
  readonly all = new Map<number, Constraint>();

  find(from: number, to: number): Constraint | undefined {
    return this.all.get(Math.min(from, to) * KEY_BASE + Math.max(from, to));
  }

  addRings(from: number, to: number, count: number): Constraint {
    let constraint = this.find(from, to);
    if (constraint === undefined) {
      const [low, high] = [Math.min(from, to), Math.max(from, to)];
      constraint = { low, high, ringCounts: [0, 0], outer: undefined, innerWay: 0 };
      this.all.set(low * KEY_BASE + high, constraint);
    }
    constraint.ringCounts[+(from > to)] += count;
    return constraint;
  }

  addSegments(segments: readonly Segment[], hot: HotPixels, count: number): void {
    for (const segment of segments) {
      const stops = hot.along(segment);
      for (let stop = 1; stop < stops.length; stop++)
        this.addRings(stops[stop - 1], stops[stop], count);
    }
  }
}

/** The triangulation of the sides of some rings, which lie on the map. */
export function triangulate(sides: readonly Segment[], pixels: Pixels): Triangulation {
  const mesh = new Triangulation(pixels);
  retriangulate(mesh, padded(pixels.frame, -1), [], sides);
  return mesh;
}

/**
 * Replaces the cavity, which is the triangles that touch `box`, since the sides of rings that may
 * meet the box have changed from `before` to `after`. Those that differ lie well inside it.
 */
export function retriangulate(
  mesh: Triangulation,
  box: Bounds,
  before: readonly Segment[],
  after: readonly Segment[],
): void {
  const cavity = mesh.within(box);
  const hot = new HotPixels();
  const constraints = new Constraints();
  const vertexAt = (edge: number): number => hot.add(mesh.x[edge], mesh.y[edge], mesh.points[edge]);
  for (const triangle of cavity) {
    for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
      const isRim = !mesh.wasFlooded(triangleOf(mesh.twin(edge)));
      if (!isRim && !mesh.isWall(edge)) continue;
      const [from, to] = [vertexAt(edge), vertexAt(next(edge))];
      const constraint = constraints.addRings(from, to, mesh.ringCounts[edge]);
      if (!isRim) continue;
      constraint.outer = mesh.twin(edge);
      constraint.innerWay = +(from > to);
      constraints.addRings(to, from, mesh.ringCounts[constraint.outer]);
    }
  }
  // Beyond the cavity not every hot pixel is known, but the wrong pieces there cancel out.
  constraints.addSegments(before, hot, -1);
  hot.reheat(box, after);
  constraints.addSegments(after, hot, 1);
  for (const triangle of cavity) mesh.release(triangle);
  fill(mesh, hot, constraints);
}

/** Copies the new triangles into the cavity, from its rim inward, and counts their windings. */
function fill(mesh: Triangulation, hot: HotPixels, constraints: Constraints): void {
  const edges: number[] = [];
  for (const { low, high, ringCounts, outer } of constraints.all.values())
    if (ringCounts[0] + ringCounts[1] > 0 || outer !== undefined) edges.push(low, high);
  const { starts, twins, isConstrained } = constrainedDelaunay(hot.x, hot.y, edges);
  mesh.reserve(starts.length / 3);
  const copies = new Int32Array(starts.length / 3);
  const reached: number[] = [];
  const copyOf = (edge: number, winding: number): number => {
    const triangle = triangleOf(edge);
    if (copies[triangle] === 0) {
      copies[triangle] = mesh.allocate(winding);
      reached.push(triangle);
    }
    return 3 * copies[triangle] + (edge % 3);
  };
  const constraintAt = (edge: number): Constraint | undefined =>
    isConstrained(edge) ? constraints.find(starts[edge], starts[next(edge)]) : undefined;
  const wayOf = (edge: number): number => +(starts[edge] > starts[next(edge)]);

  const seed = starts.findIndex((_, edge) => {
    const constraint = constraintAt(edge);
    return constraint?.outer !== undefined && constraint.innerWay === wayOf(edge);
  });
  const rim = constraintAt(seed)!;
  const rise = rim.ringCounts[rim.innerWay] - rim.ringCounts[1 - rim.innerWay];
  copyOf(seed, mesh.windings[triangleOf(rim.outer!)] + rise);

  for (const triangle of reached) {
    for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
      const copy = 3 * copies[triangle] + (edge % 3);
      const constraint = constraintAt(edge);
      const along = constraint?.ringCounts[wayOf(edge)] ?? 0;
      const against = constraint?.ringCounts[1 - wayOf(edge)] ?? 0;
      const outer = constraint?.outer;
      const twin = outer ?? copyOf(twins[edge], mesh.windings[copies[triangle]] - along + against);
      const isWall = along + against > 0 || outer === OUTSIDE;
      mesh.x[copy] = hot.x[starts[edge]];
      mesh.y[copy] = hot.y[starts[edge]];
      mesh.points[copy] = hot.points[starts[edge]];
      mesh.ringCounts[copy] = along;
      mesh.links[copy] = isWall ? ~twin : twin;
      if (outer) mesh.links[outer] = isWall ? ~copy : copy;
    }
  }
}
