import Constrainautor from '@kninnug/constrainautor';
import Delaunator from 'delaunator';

/** Half-edges, numbered as in a `Triangulation`. */
interface Delaunay {
  /** The vertex where each starts, or −1 for one of the scaffold round the constraints. */
  readonly starts: Int32Array;
  readonly twins: Int32Array;
}

/** How far the scaffold stands off, in pixels. */
const CLEARANCE = 8;

/**
 * The constrained Delaunay triangulation of some edges, given as pairs of vertices, end to end.
 * The vertices are distinct pixels, and the edges meet only at their ends.
 */
export function constrainedDelaunay(
  x: readonly number[],
  y: readonly number[],
  edges: readonly number[],
): Delaunay {
  const vertices: number[] = [];
  const numbers = new Int32Array(x.length).fill(-1);
  for (const vertex of edges) if (numbers[vertex] < 0) numbers[vertex] = vertices.push(vertex) - 1;
  // With x and y swapped, Delaunator's triangles lie to the left of their edges.
  const coordinates: number[] = [];
  for (const vertex of vertices) coordinates.push(y[vertex], x[vertex]);
  coordinates.push(...scaffold(coordinates));
  const { triangles, halfedges, coords, hull } = new Delaunator(new Float64Array(coordinates));
  const constrained = new Constrainautor({ triangles, halfedges, coords, hull });
  // Its own set of flipped edges is scanned in full for each constraint, which is quadratic.
  constrained.flips = new SparseBits() as unknown as Constrainautor['flips'];
  for (let end = 0; end < edges.length; end += 2)
    constrained.constrainOne(numbers[edges[end]], numbers[edges[end + 1]]);
  const starts = new Int32Array(triangles.length);
  for (let edge = 0; edge < starts.length; edge++)
    starts[edge] = triangles[edge] < vertices.length ? vertices[triangles[edge]] : -1;
  return { starts, twins: halfedges };
}

/**
 * Seven more points. Four surround the rest, which keeps the constraints off the hull. Delaunator
 * sweeps outward from the triangle in their middle, and skips any point that rounding takes out of
 * turn. So that triangle is ours too, with its centre on a pixel, and then distances are exact.
 */
function scaffold(coordinates: readonly number[]): number[] {
  const least = [Infinity, Infinity];
  const most = [-Infinity, -Infinity];
  coordinates.forEach((value, index) => {
    least[index % 2] = Math.min(least[index % 2], value);
    most[index % 2] = Math.max(most[index % 2], value);
  });
  const x = Math.floor((least[0] + most[0]) / 2);
  const y = least[1] - CLEARANCE;
  const across = most[0] - x + CLEARANCE;
  const down = most[1] - y + CLEARANCE;
  const corners = [-1, 1].flatMap((side) => [
    x - across,
    y + side * down,
    x + across,
    y + side * down,
  ]);
  return [...corners, x, y, x + 2, y, x, y + 2];
}

class SparseBits extends Set<number> {
  set(bit: number, isOn: boolean): boolean {
    if (isOn) this.add(bit);
    else this.delete(bit);
    return isOn;
  }
}
