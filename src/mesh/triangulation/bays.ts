import { cross } from '../geometry.js';
import { next, previous, triangleOf, type Triangulation } from './triangulation.js';

/** An ear is left if it would take more flips than this, which keeps the whole work linear. */
const MOST_FLIPS = 64;

/**
 * Flips edges until each bay of a wall lies behind one bridge, where searches need not look. It does
 * so by clipping ears off the border of the floor, in rounds, as long as there are any.
 */
export function closeOffBays(mesh: Triangulation): void {
  const border = new Border(mesh);
  const waiting: number[] = [];
  for (let edge = 0; edge < 3 * mesh.count; edge++) {
    if (!mesh.isWall(edge) || !mesh.isFloor(triangleOf(edge))) continue;
    border.put(edge, edge);
    waiting.push(edge);
  }
  for (const side of waiting) if (border.hasEarAfter(side)) border.clipAfter(side, waiting);
}

/** The border of the floor that is not yet clipped. Each side is named after the wall it began as. */
class Border {
  private readonly mesh: Triangulation;
  /** For each edge, the side that it is, or 0. */
  private readonly sides: Int32Array;
  /** For each side, the edge where it last was. */
  private readonly edges: Int32Array;

  constructor(mesh: Triangulation) {
    this.mesh = mesh;
    this.sides = new Int32Array(3 * mesh.count);
    this.edges = new Int32Array(3 * mesh.count);
  }

  put(side: number, edge: number): void {
    this.sides[edge] = side;
    this.edges[side] = edge;
  }

  /** Whether a side and the next are two sides of a triangle that has only floor in it. */
  hasEarAfter(side: number): boolean {
    const { mesh, sides } = this;
    const { x, y, links } = mesh;
    const edge = this.edges[side];
    if (sides[edge] !== side) return false;
    let last = next(edge);
    for (let flips = 0; sides[last] === 0; flips++) {
      if (flips === MOST_FLIPS) return false;
      last = next(links[last]);
    }
    const far = next(last);
    if (mesh.sideOf(edge, x[far], y[far]) <= 0) return false;
    for (let spoke = next(edge); spoke !== last; spoke = next(links[spoke])) {
      const end = next(spoke);
      if (cross(x[far] - x[edge], y[far] - y[edge], x[end] - x[edge], y[end] - y[edge]) <= 0)
        return false;
    }
    return true;
  }

  /** Makes an ear one triangle, and clips it. The two sides that may now have one join `waiting`. */
  clipAfter(side: number, waiting: number[]): void {
    const { mesh, sides, edges } = this;
    const { links } = mesh;
    for (let spoke = next(edges[side]); sides[spoke] === 0;) {
      const twin = links[spoke];
      if (mesh.flip(spoke)) {
        this.put(sides[previous(twin)], spoke);
        this.put(sides[previous(spoke)], twin);
        sides[previous(spoke)] = sides[previous(twin)] = 0;
        spoke = next(edges[side]);
      } else spoke = next(twin);
    }
    const chord = previous(edges[side]);
    const isLast = sides[chord] !== 0;
    sides[chord] = sides[next(chord)] = sides[previous(chord)] = 0;
    if (isLast) return;
    this.put(side, links[chord]);
    let before = previous(links[chord]);
    while (sides[before] === 0) before = previous(links[before]);
    waiting.push(side, sides[before]);
  }
}
