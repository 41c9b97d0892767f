import { grown } from '../../search/arrays.js';
import { type Bounds, cross, overlaps, type Point, rectangle } from '../geometry.js';
import type { Pixels } from './pixels.js';

/** The triangle that stands for everything beyond the frame. It is a wall, and has no shape. */
export const OUTSIDE = 0;

/** The winding number of a triangle that is not in use. */
const UNUSED = 2 ** 30;

/** The next edge of the same triangle, which starts where this one ends. */
export function next(edge: number): number {
  // Arithmetic, since a branch here could not be predicted.
  return edge + 1 - 3 * ((edge % 3) >> 1);
}

/** The edge of the same triangle that ends where this one starts. */
export function previous(edge: number): number {
  return edge - 1 + 3 * ((2 - (edge % 3)) >> 1);
}

/** The triangle on the left of an edge. */
export function triangleOf(edge: number): number {
  return (edge / 3) | 0;
}

/**
 * Triangles that fill a map's frame, walls included, as half-edges: triangle `t` lies to the left
 * of the edges `3t`, `3t + 1` and `3t + 2`. Which diagonals it has, and how it numbers them, depends
 * on the order of edits. Nothing that a query gives may rest on either.
 */
export class Triangulation {
  readonly pixels: Pixels;
  /** Triangles are numbered below this. */
  count = 1;
  /** The pixel where each edge starts. */
  x: Int32Array = new Int32Array(3);
  y: Int32Array = new Int32Array(3);
  /** The true point where each edge starts. */
  readonly points: Point[];
  /** For each edge, the one that runs the other way: its twin, or `~twin` if they are a wall. */
  links: Int32Array = new Int32Array(3);
  /** How many rings run along each edge, in its direction. */
  ringCounts: Int32Array = new Int32Array(3);
  /** For each triangle, how many shapes cover it. The floor has 0. */
  windings: Int32Array = Int32Array.of(1);
  private readonly unused: number[] = [];
  private marks: Int32Array = new Int32Array(1);
  private mark = 0;
  /** For each cell of a coarse grid over the frame, a triangle to start a walk from. */
  private hints: Int32Array = new Int32Array(1);
  /** 0 if they are yet to be made. */
  private hintsAcross = 0;
  private turn = 0;

  /** Starts as two triangles, which are walls. */
  constructor(pixels: Pixels) {
    const corners = rectangle(pixels.frame);
    this.pixels = pixels;
    this.points = corners.slice(0, 3);
    this.reserve(2);
    const first = 3 * this.allocate(1);
    this.allocate(1);
    [0, 1, 2, 2, 3, 0].forEach((corner, index) => {
      const { x, y } = corners[corner];
      this.x[first + index] = x;
      this.y[first + index] = y;
      this.points[first + index] = pixels.pointAt(x, y);
      this.links[first + index] = ~OUTSIDE;
    });
    this.links[first + 2] = first + 5;
    this.links[first + 5] = first + 2;
  }

  /** How many triangles the tables can hold. */
  get room(): number {
    return this.windings.length;
  }

  /** Makes room for so many more triangles. */
  reserve(more: number): void {
    const needed = this.count + more - this.unused.length;
    if (needed <= this.windings.length) return;
    const room = needed + (needed >> 4) + 64;
    this.x = grown(this.x, 3 * room);
    this.y = grown(this.y, 3 * room);
    this.links = grown(this.links, 3 * room);
    this.ringCounts = grown(this.ringCounts, 3 * room);
    this.windings = grown(this.windings, room);
    this.marks = grown(this.marks, room);
    while (this.points.length < 3 * room) this.points.push(this.points[0]);
    this.hintsAcross = 0;
  }

  /** A triangle whose edges are yet to be written. There must be room for it. */
  allocate(winding: number): number {
    const triangle = this.unused.pop() ?? this.count++;
    this.windings[triangle] = winding;
    return triangle;
  }

  release(triangle: number): void {
    this.windings[triangle] = UNUSED;
    this.unused.push(triangle);
  }

  isInUse(triangle: number): boolean {
    return triangle !== OUTSIDE && this.windings[triangle] !== UNUSED;
  }

  isFloor(triangle: number): boolean {
    return this.windings[triangle] <= 0;
  }

  isWall(edge: number): boolean {
    return this.links[edge] < 0;
  }

  twin(edge: number): number {
    const link = this.links[edge];
    return link < 0 ? ~link : link;
  }

  /** Above 0 if a pixel lies to the left of an edge, and 0 if in line with it. It is exact. */
  sideOf(edge: number, pixelX: number, pixelY: number): number {
    const { x, y } = this;
    const end = next(edge);
    return cross(x[end] - x[edge], y[end] - y[edge], pixelX - x[edge], pixelY - y[edge]);
  }

  /**
   * Swaps an edge that is no wall for the other diagonal of its two triangles, unless that would not
   * lie inside them. The edge and its twin each take over from the edge before the other.
   */
  flip(edge: number): boolean {
    const { x, y, points, links, ringCounts } = this;
    const twin = links[edge];
    const [near, far] = [previous(edge), previous(twin)];
    if (this.sideOf(near, x[far], y[far]) <= 0 || this.sideOf(far, x[near], y[near]) <= 0)
      return false;
    for (const [from, to] of [
      [far, edge],
      [near, twin],
    ]) {
      x[to] = x[from];
      y[to] = y[from];
      points[to] = points[from];
      links[to] = links[from];
      ringCounts[to] = ringCounts[from];
      links[this.twin(to)] = this.isWall(to) ? ~to : to;
      ringCounts[from] = 0;
    }
    links[near] = far;
    links[far] = near;
    return true;
  }

  /** Whether an edge shares a point with a box of pixels within the frame. */
  touches(edge: number, box: Bounds): boolean {
    const { x, y } = this;
    const end = next(edge);
    if (!overlaps(box, x[edge], y[edge], x[end], y[end])) return false;
    const isRising = x[end] > x[edge] === y[end] > y[edge];
    const one = this.sideOf(edge, box.minX, isRising ? box.maxY : box.minY);
    return one * this.sideOf(edge, box.maxX, isRising ? box.minY : box.maxY) <= 0;
  }

  /**
   * The seeds, and the triangles that are reached from them over edges which pass a test. Each edge
   * of each of them is put to the test once. It must not start another flood.
   */
  flood(seeds: readonly number[], passes: (edge: number) => boolean): number[] {
    if (this.mark === UNUSED) this.marks.fill((this.mark = 0));
    const { marks } = this;
    const mark = ++this.mark;
    const reached = seeds.slice();
    marks[OUTSIDE] = mark;
    for (const seed of seeds) marks[seed] = mark;
    for (let index = 0; index < reached.length; index++) {
      for (let edge = 3 * reached[index], end = edge + 3; edge < end; edge++) {
        if (!passes(edge)) continue;
        const neighbor = triangleOf(this.twin(edge));
        if (marks[neighbor] !== mark) reached.push(neighbor);
        marks[neighbor] = mark;
      }
    }
    return reached;
  }

  /** Whether the last flood reached a triangle. */
  wasFlooded(triangle: number): boolean {
    return triangle !== OUTSIDE && this.marks[triangle] === this.mark;
  }

  /** A triangle that holds a pixel of the frame, inside or on its border. */
  locate(x: number, y: number): number {
    if (this.hintsAcross === 0) this.makeHints();
    const { hints } = this;
    const cell = this.cellOf(x, y);
    let triangle = hints[cell];
    while (!this.isInUse(triangle)) triangle = (triangle + 1) % this.count;
    // A walk that always tried the same edge first could go round in a circle.
    for (let edge = 3 * triangle, tried = 0; tried < 3;) {
      if (this.sideOf(edge, x, y) >= 0) {
        edge = next(edge);
        tried++;
        continue;
      }
      edge = this.twin(edge);
      triangle = triangleOf(edge);
      this.turn = (Math.imul(this.turn, 1_664_525) + 1_013_904_223) | 0;
      edge = this.turn < 0 ? next(edge) : previous(edge);
      tried = 0;
    }
    return (hints[cell] = triangle);
  }

  /** The triangles that share a point with a box of pixels within the frame. */
  within(box: Bounds): number[] {
    return this.flood([this.locate(box.minX, box.minY)], (edge) => this.touches(edge, box));
  }

  private cellOf(x: number, y: number): number {
    const { frame } = this.pixels;
    const { hintsAcross } = this;
    const column = ((x - frame.minX) * hintsAcross) / (frame.maxX - frame.minX + 1);
    const row = ((y - frame.minY) * hintsAcross) / (frame.maxY - frame.minY + 1);
    return (row | 0) * hintsAcross + (column | 0);
  }

  /** Gives each cell a triangle whose middle lies in it, or else that of the cell before. */
  private makeHints(): void {
    const { x, y } = this;
    this.hintsAcross = Math.ceil(Math.sqrt(this.room / 2));
    const hints = (this.hints = new Int32Array(this.hintsAcross * this.hintsAcross));
    for (let triangle = 1, edge = 3; triangle < this.count; triangle++, edge += 3) {
      const middleX = (x[edge] + x[edge + 1] + x[edge + 2]) / 3;
      const middleY = (y[edge] + y[edge + 1] + y[edge + 2]) / 3;
      hints[this.cellOf(middleX, middleY)] = triangle;
    }
    for (let cell = 1; cell < hints.length; cell++) hints[cell] ||= hints[cell - 1];
  }
}
