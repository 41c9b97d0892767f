import { type Bounds, padded } from '../geometry.js';
import { constrainedDelaunay } from './delaunay.js';
import type { Pixels } from './pixels.js';
import { HotPixels, type Segment } from './snap-rounding.js';
import { next, OUTSIDE, triangleOf, Triangulation } from './triangulation.js';

/** An edge that the new triangles must have, in one direction. */
class Constraint {
  /** How many rings run along it. */
  ringCount = 0;
  /** If the cavity ends on its right, the edge that lies there. Otherwise −1. */
  outer = -1;
  readonly to: number;
  readonly twin: Constraint;
  /** Another that leaves the same vertex. */
  readonly sibling: Constraint | undefined;

  /** Adds itself and its twin to `leaving`, which has the last constraint from each vertex. */
  constructor(leaving: Constraints, from: number, to: number, twin?: Constraint) {
    this.to = to;
    this.sibling = leaving[from];
    leaving[from] = this;
    this.twin = twin ?? new Constraint(leaving, to, from, this);
  }
}

type Constraints = (Constraint | undefined)[];

function find(leaving: Constraints, from: number, to: number): Constraint | undefined {
  let constraint = leaving[from];
  while (constraint !== undefined && constraint.to !== to) constraint = constraint.sibling;
  return constraint;
}

function constrain(leaving: Constraints, from: number, to: number): Constraint {
  while (leaving.length <= from || leaving.length <= to) leaving.push(undefined);
  return find(leaving, from, to) ?? new Constraint(leaving, from, to);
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
  const leaving: Constraints = [];
  const vertexAt = (edge: number): number => hot.add(mesh.x[edge], mesh.y[edge], mesh.points[edge]);
  for (const triangle of cavity) {
    for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
      const isRim = !mesh.wasFlooded(triangleOf(mesh.twin(edge)));
      if (!isRim && !mesh.isWall(edge)) continue;
      const constraint = constrain(leaving, vertexAt(edge), vertexAt(next(edge)));
      constraint.ringCount = mesh.ringCounts[edge];
      if (!isRim) continue;
      constraint.outer = mesh.twin(edge);
      constraint.twin.ringCount = mesh.ringCounts[constraint.outer];
    }
  }
  // Beyond the cavity not every hot pixel is known, but the wrong pieces there cancel out.
  hot.snap(before, (from, to) => constrain(leaving, from, to).ringCount--);
  hot.reheat(box, after);
  hot.snap(after, (from, to) => constrain(leaving, from, to).ringCount++);
  for (const triangle of cavity) mesh.release(triangle);
  fill(mesh, hot, leaving);
}

/** The ends of each edge that has a ring along it or is on the rim, once. */
function edgesOf(leaving: Constraints): number[] {
  const ends: number[] = [];
  for (let from = 0; from < leaving.length; from++) {
    for (let edge = leaving[from]; edge !== undefined; edge = edge.sibling) {
      const { to, ringCount, outer, twin } = edge;
      if (from < to && (ringCount + twin.ringCount > 0 || outer >= 0 || twin.outer >= 0))
        ends.push(from, to);
    }
  }
  return ends;
}

/** Copies the new triangles into the cavity, from its rim inward, and counts their windings. */
function fill(mesh: Triangulation, hot: HotPixels, leaving: Constraints): void {
  const { starts, twins } = constrainedDelaunay(hot.x, hot.y, edgesOf(leaving));
  const constraintAt = (edge: number): Constraint | undefined =>
    starts[edge] < 0 ? undefined : find(leaving, starts[edge], starts[next(edge)]);
  mesh.reserve(starts.length / 3);
  const { x, y, points, links, ringCounts, windings } = mesh;
  const copies = new Int32Array(starts.length / 3);

  const seed = starts.findIndex((_, edge) => (constraintAt(edge)?.outer ?? -1) >= 0);
  const rim = constraintAt(seed)!;
  const reached = [triangleOf(seed)];
  const outside = windings[triangleOf(rim.outer)];
  copies[triangleOf(seed)] = mesh.allocate(outside + rim.ringCount - rim.twin.ringCount);

  for (const triangle of reached) {
    for (let side = 0; side < 3; side++) {
      const edge = 3 * triangle + side;
      const copy = 3 * copies[triangle] + side;
      const constraint = constraintAt(edge);
      const along = constraint?.ringCount ?? 0;
      const against = constraint?.twin.ringCount ?? 0;
      let twin = constraint?.outer ?? -1;
      const isWall = along + against > 0 || twin === OUTSIDE;
      if (twin > OUTSIDE) links[twin] = isWall ? ~copy : copy;
      else if (twin < 0) {
        const beyond = triangleOf(twins[edge]);
        if (copies[beyond] === 0) {
          copies[beyond] = mesh.allocate(windings[copies[triangle]] - along + against);
          reached.push(beyond);
        }
        twin = 3 * copies[beyond] + (twins[edge] % 3);
      }
      x[copy] = hot.x[starts[edge]];
      y[copy] = hot.y[starts[edge]];
      points[copy] = hot.points[starts[edge]];
      ringCounts[copy] = along;
      links[copy] = isWall ? ~twin : twin;
    }
  }
}
