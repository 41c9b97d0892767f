import { grown } from '../../search/arrays.js';
import { cross } from '../geometry.js';
import type { Place } from '../triangulation/places.js';
import { next, previous, triangleOf, type Triangulation } from '../triangulation/triangulation.js';

// A corner's record: its pixel, the direction of the wall that leaves it, and of the one that comes.
export const X = 0;
export const Y = 1;
const OUT_X = 2;
const OUT_Y = 3;
const IN_X = 4;
const IN_Y = 5;
const WALL = 6;
export const RECORD = 8;

/** The ways to go round a corner, as bits: turning right, with the wall on the right, or left. */
export const RIGHT = 1;
export const LEFT = 2;

/** The lists of neighbours are all dropped when they hold this many for each triangle. */
const NEIGHBORS_PER_TRIANGLE = 32;

/** So that the lists of a small map are never dropped. */
const LEAST_NEIGHBORS = 2 ** 22;

const UNKNOWN = 0;
const NO_CORNER = -1;

/**
 * The visibility graph, found as it is needed. A corner is a place where the floor spans at least
 * half a turn, and so the only kind at which a shortest path can bend. Corners are numbered from 1
 * as they are first seen. One that lies exactly behind another is hidden, and is reached through it.
 */
export class CornerGraph {
  mesh!: Triangulation;
  count = 0;
  records: Int32Array = new Int32Array(0);
  /** Lists of corners, end to end. Each ends with 0. */
  lists: Int32Array = new Int32Array(0);
  /** Whether the lists have outgrown their room since the last reset. */
  hasOverflowed = false;
  /** While set, it is told of each wall that comes in sight. */
  onWall: ((wall: number) => void) | undefined;
  /** Whether lists hold only those corners that a path can go on round. */
  private readonly isTangent: boolean;
  /** For each edge, the corner at its start. */
  private corners: Int32Array = new Int32Array(0);
  /** Where the two lists of each corner start. */
  private starts: Int32Array = new Int32Array(0);
  private listsEnd = 1;
  /** Where the next corner in sight is written. */
  private seenEnd = 1;
  private stack: Int32Array = new Int32Array(0);

  constructor(mesh: Triangulation, isTangent: boolean) {
    this.isTangent = isTangent;
    this.reset(mesh);
  }

  /** No corner has a number this high. */
  get capacity(): number {
    return this.stack.length;
  }

  /** Forgets everything, as is due after an edit. */
  reset(mesh: Triangulation): void {
    const room = mesh.windings.length;
    if (room === this.capacity) {
      this.corners.fill(UNKNOWN);
      this.forgetLists();
    } else {
      this.corners = new Int32Array(3 * room);
      this.records = new Int32Array(RECORD * room);
      this.starts = new Int32Array(2 * room);
      this.stack = new Int32Array(room);
      this.listsEnd = 1;
    }
    this.mesh = mesh;
    this.count = 0;
    this.hasOverflowed = false;
  }

  /** The corner where an edge of the floor starts, or a number below 0. */
  cornerAt(edge: number): number {
    return this.corners[edge] || this.identify(edge);
  }

  /** The wall that leaves a corner, as an edge. */
  wallOf(corner: number): number {
    return this.records[RECORD * corner + WALL];
  }

  /** Numbers every corner. Graphs that are new, and of one triangulation, do so alike. */
  identifyAll(): void {
    const { mesh } = this;
    for (let edge = 0; edge < 3 * mesh.count; edge++)
      if (mesh.isFloor(triangleOf(edge))) this.cornerAt(edge);
  }

  /** The ways in which a path that comes to a corner in this direction can go on round it. */
  waysRound(corner: number, dx: number, dy: number): number {
    const { records } = this;
    const at = RECORD * corner;
    const pastOut = cross(records[at + OUT_X], records[at + OUT_Y], dx, dy);
    const shortOfIn = cross(dx, dy, records[at + IN_X], records[at + IN_Y]);
    if (pastOut !== 0 || shortOfIn !== 0)
      return pastOut * shortOfIn < 0 ? 0 : pastOut + shortOfIn > 0 ? RIGHT : LEFT;
    // It comes in line with both walls: along a straight one, or to the tip of one with no width.
    const withOut = records[at + OUT_X] * dx + records[at + OUT_Y] * dy > 0;
    const withIn = records[at + IN_X] * dx + records[at + IN_Y] * dy > 0;
    return (withOut ? RIGHT : LEFT) | (withIn ? RIGHT : LEFT);
  }

  /** Whether the graph has the edges that come to a corner in this direction. */
  keeps(corner: number, dx: number, dy: number): boolean {
    return !this.isTangent || this.waysRound(corner, dx, dy) !== 0;
  }

  /**
   * Where in `lists` are the corners that can follow this one, going round it one way. They start
   * with the sharpest turn. The list lasts until the next is asked for.
   */
  neighborsOf(corner: number, way: number): number {
    return this.starts[2 * corner + way - RIGHT] || this.findNeighbors(corner, way);
  }

  /** Where in `lists` are all the corners in sight of a place, some perhaps twice. */
  seenFrom({ x, y, triangles }: Place): number {
    const { mesh } = this;
    const start = this.beginList();
    for (const triangle of triangles) {
      for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        const end = next(edge);
        const rightX = mesh.x[edge] - x;
        const rightY = mesh.y[edge] - y;
        this.see(edge);
        if (mesh.sideOf(edge, x, y) > 0)
          this.expand(x, y, edge, rightX, rightY, 0, mesh.x[end] - x, mesh.y[end] - y, 0);
        else if (mesh.isWall(edge)) this.onWall?.(edge);
      }
    }
    this.lists[this.seenEnd] = 0;
    return start;
  }

  private forgetLists(): void {
    this.starts.fill(0, 0, 2 * this.count + 2);
    this.listsEnd = 1;
  }

  private beginList(): number {
    const most = Math.max(NEIGHBORS_PER_TRIANGLE * this.capacity, LEAST_NEIGHBORS);
    if (this.listsEnd > most) {
      this.forgetLists();
      this.hasOverflowed = true;
    }
    const longest = 3 * this.capacity;
    if (this.listsEnd + longest > this.lists.length)
      this.lists = grown(this.lists, Math.min(2 * this.listsEnd + longest, most) + longest);
    return (this.seenEnd = this.listsEnd);
  }

  private identify(edge: number): number {
    const { x, y, links } = this.mesh;
    const { corners, records } = this;
    let out = edge;
    while (links[out] >= 0) out = next(links[out]);
    let into = previous(edge);
    while (links[into] >= 0) into = previous(links[into]);
    const [outX, outY] = [x[next(out)] - x[edge], y[next(out)] - y[edge]];
    const [inX, inY] = [x[edge] - x[into], y[edge] - y[into]];
    const corner = cross(inX, inY, outX, outY) > 0 ? NO_CORNER : ++this.count;
    for (let spoke = out; spoke >= 0; spoke = links[previous(spoke)]) corners[spoke] = corner;
    if (corner === NO_CORNER) return corner;
    const at = RECORD * corner;
    records[at + X] = x[edge];
    records[at + Y] = y[edge];
    records[at + OUT_X] = outX;
    records[at + OUT_Y] = outY;
    records[at + IN_X] = inX;
    records[at + IN_Y] = inY;
    records[at + WALL] = out;
    return corner;
  }

  /** Looks between one wall of a corner and the line that continues the other, both included. */
  private findNeighbors(corner: number, way: number): number {
    const { mesh, records } = this;
    const at = RECORD * corner;
    const x = records[at + X];
    const y = records[at + Y];
    const sign = way === RIGHT ? 1 : -1;
    const firstX = sign * records[at + OUT_X];
    const firstY = sign * records[at + OUT_Y];
    const lastX = sign * records[at + IN_X];
    const lastY = sign * records[at + IN_Y];
    const start = this.beginList();
    for (let spoke = records[at + WALL]; spoke >= 0; spoke = mesh.links[previous(spoke)]) {
      const edge = next(spoke);
      const rightX = mesh.x[edge] - x;
      const rightY = mesh.y[edge] - y;
      const leftX = mesh.x[next(edge)] - x;
      const leftY = mesh.y[next(edge)] - y;
      const hasRight = this.waysRound(corner, rightX, rightY) & way;
      const hasLeft = this.waysRound(corner, leftX, leftY) & way;
      if (hasRight && mesh.isWall(spoke)) this.see(edge);
      if (hasRight && hasLeft) this.expand(x, y, edge, rightX, rightY, 0, leftX, leftY, 0);
      else if (hasRight) this.expand(x, y, edge, rightX, rightY, 0, lastX, lastY, 1);
      else if (hasLeft) this.expand(x, y, edge, firstX, firstY, 1, leftX, leftY, 0);
      if (hasLeft) this.see(next(edge));
    }
    const { lists } = this;
    let end = start;
    for (let index = start; index < this.seenEnd; index++) {
      const seen = lists[index];
      const [dx, dy] = [records[RECORD * seen + X] - x, records[RECORD * seen + Y] - y];
      if (this.keeps(seen, dx, dy)) lists[end++] = seen;
    }
    if (way === LEFT) lists.subarray(start, end).reverse();
    lists[end] = 0;
    this.listsEnd = end + 1;
    return (this.starts[2 * corner + way - RIGHT] = start);
  }

  private see(edge: number): void {
    const corner = this.cornerAt(edge);
    if (corner > 0) this.lists[this.seenEnd++] = corner;
  }

  /**
   * Triangular expansion (Bungiu and others, 2014): lists the corners that are seen through an edge
   * and between two rays, from right to left. A ray's slack is 1 to include what lies on it, or 0.
   */
  private expand(
    eyeX: number,
    eyeY: number,
    through: number,
    rightX: number,
    rightY: number,
    rightSlack: number,
    outerX: number,
    outerY: number,
    outerSlack: number,
  ): void {
    const { x, y, links } = this.mesh;
    const { stack, onWall } = this;
    let depth = 0;
    let leftX = outerX;
    let leftY = outerY;
    let leftSlack = outerSlack;
    for (let edge = through; ;) {
      const entry = links[edge];
      if (entry >= 0) {
        const apex = previous(entry);
        const apexX = x[apex] - eyeX;
        const apexY = y[apex] - eyeY;
        if (cross(rightX, rightY, apexX, apexY) + rightSlack <= 0) {
          edge = apex;
          continue;
        }
        edge = next(entry);
        if (cross(apexX, apexY, leftX, leftY) + leftSlack <= 0) continue;
        stack[depth++] = apex;
        leftX = apexX;
        leftY = apexY;
        leftSlack = 0;
        continue;
      }
      onWall?.(edge);
      if (depth === 0) return;
      edge = stack[--depth];
      this.see(edge);
      rightX = leftX;
      rightY = leftY;
      rightSlack = 0;
      leftX = depth > 0 ? x[stack[depth - 1]] - eyeX : outerX;
      leftY = depth > 0 ? y[stack[depth - 1]] - eyeY : outerY;
      leftSlack = depth > 0 ? 0 : outerSlack;
    }
  }
}
