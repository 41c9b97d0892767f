import { grown } from '../../search/arrays.js';
import { cross } from '../geometry.js';
import type { Place } from '../triangulation/places.js';
import { Regions } from '../triangulation/regions.js';
import { next, previous, triangleOf, type Triangulation } from '../triangulation/triangulation.js';
import { Sight } from './sight.js';

// A corner's record: its pixel; the direction of the wall that leaves it, and of the one that comes;
// the first of these as an edge; and of the rooms that it touches, the one nearest to the root.
export const X = 0;
export const Y = 1;
const OUT_X = 2;
const OUT_Y = 3;
const IN_X = 4;
const IN_Y = 5;
const WALL = 6;
export const ROOM = 7;
export const RECORD = 8;

/** The ways to go round a corner, as bits: turning right, with the wall on the right, or left. */
export const RIGHT = 1;
export const LEFT = 2;

/** The lists of neighbours are all dropped when they hold this many for each triangle. */
const NEIGHBORS_PER_TRIANGLE = 32;

/** So that the lists of a small map are never dropped. */
const LEAST_NEIGHBORS = 2 ** 22;

const UNKNOWN = -1;

/**
 * The visibility graph, found as it is needed. A corner is a place where the floor spans at least
 * half a turn, and so the only kind at which a shortest path can bend. Corners are numbered from 1
 * as they are first seen. One that lies exactly behind another is hidden, and is reached through it.
 */
export class CornerGraph {
  readonly mesh: Triangulation;
  readonly regions: Regions;
  readonly sight: Sight;
  /** No corner has a number this high. */
  readonly capacity: number;
  count = 0;
  readonly records: Int32Array;
  /** Lists of corners, end to end. Each ends with 0. */
  lists: Int32Array = new Int32Array(0);
  /** Whether the lists have outgrown their room since the last reset. */
  hasOverflowed = false;
  /** 0 if lists hold only those corners that a path can go on round, and 1 if they hold all. */
  private readonly keepsAll: number;
  /** For each edge, the corner at its start. */
  private readonly corners: Int32Array;
  /** Where the two lists of each corner start. */
  private readonly starts: Int32Array;
  private listsEnd = 1;

  constructor(mesh: Triangulation, edges: 'tangent' | 'all') {
    this.mesh = mesh;
    this.regions = new Regions(mesh);
    this.sight = new Sight(mesh, this.regions);
    this.capacity = mesh.room;
    this.records = new Int32Array(RECORD * mesh.room);
    this.keepsAll = +(edges === 'all');
    this.corners = new Int32Array(3 * mesh.room).fill(UNKNOWN);
    this.starts = new Int32Array(2 * mesh.room);
  }

  /** Forgets everything, as is due after an edit. */
  reset(): void {
    this.regions.reset();
    this.corners.fill(UNKNOWN);
    this.forgetLists();
    this.count = 0;
    this.hasOverflowed = false;
  }

  /** The corner where an edge of the floor starts, or 0. */
  cornerAt(edge: number): number {
    const corner = this.corners[edge];
    return corner === UNKNOWN ? this.identify(edge) : corner;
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
      return +(pastOut * shortOfIn >= 0) << +(pastOut + shortOfIn < 0);
    // It comes in line with both walls: along a straight one, or to the tip of one with no width.
    const withOut = records[at + OUT_X] * dx + records[at + OUT_Y] * dy > 0;
    const withIn = records[at + IN_X] * dx + records[at + IN_Y] * dy > 0;
    return (withOut ? RIGHT : LEFT) | (withIn ? RIGHT : LEFT);
  }

  /**
   * Where in `lists` are the corners that can follow this one, going round it one way. They start
   * with the sharpest turn. The list lasts until the next is asked for.
   */
  neighborsOf(corner: number, way: number): number {
    return this.starts[2 * corner + way - RIGHT] || this.findNeighbors(corner, way);
  }

  /** As {@link neighborsOf}, for a path from a place that keeps to the rooms of a pass. */
  neighborsOfPlace(place: Place, pass: number): number {
    this.sight.lookRound(place, pass);
    this.listSeen(place.x, place.y, 1);
    return this.listsEnd;
  }

  private forgetLists(): void {
    this.starts.fill(0, 0, 2 * this.count + 2);
    this.listsEnd = 1;
  }

  private identify(edge: number): number {
    const { x, y, links } = this.mesh;
    const { corners, records, regions } = this;
    let out = edge;
    while (links[out] >= 0) out = next(links[out]);
    let into = previous(edge);
    while (links[into] >= 0) into = previous(links[into]);
    const outX = x[next(out)] - x[edge];
    const outY = y[next(out)] - y[edge];
    const inX = x[edge] - x[into];
    const inY = y[edge] - y[into];
    const corner = cross(inX, inY, outX, outY) > 0 ? 0 : ++this.count;
    let room = this.capacity;
    for (let spoke = out; spoke >= 0; spoke = links[previous(spoke)]) {
      corners[spoke] = corner;
      room = Math.min(room, regions.roomOf(triangleOf(spoke)));
    }
    const at = RECORD * corner;
    records[at + X] = x[edge];
    records[at + Y] = y[edge];
    records[at + OUT_X] = outX;
    records[at + OUT_Y] = outY;
    records[at + IN_X] = inX;
    records[at + IN_Y] = inY;
    records[at + WALL] = out;
    records[at + ROOM] = room;
    return corner;
  }

  /** Looks between one wall of a corner and the line that continues the other, both included. */
  private findNeighbors(corner: number, way: number): number {
    const { mesh, records, sight } = this;
    const at = RECORD * corner;
    const x = records[at + X];
    const y = records[at + Y];
    const sign = way === RIGHT ? 1 : -1;
    const firstX = (sign * records[at + OUT_X]) | 0;
    const firstY = (sign * records[at + OUT_Y]) | 0;
    const lastX = (sign * records[at + IN_X]) | 0;
    const lastY = (sign * records[at + IN_Y]) | 0;
    sight.begin(x, y, 0);
    for (let spoke = records[at + WALL]; spoke >= 0; spoke = mesh.links[previous(spoke)]) {
      const edge = next(spoke);
      const rightX = mesh.x[edge] - x;
      const rightY = mesh.y[edge] - y;
      const leftX = mesh.x[next(edge)] - x;
      const leftY = mesh.y[next(edge)] - y;
      const hasRight = this.waysRound(corner, rightX, rightY) & way;
      const hasLeft = this.waysRound(corner, leftX, leftY) & way;
      if (hasRight && mesh.isWall(spoke)) sight.see(edge);
      if (hasRight && hasLeft) sight.lookThrough(edge, rightX, rightY, 0, leftX, leftY, 0);
      else if (hasRight) sight.lookThrough(edge, rightX, rightY, 0, lastX, lastY, 1);
      else if (hasLeft) sight.lookThrough(edge, firstX, firstY, 1, leftX, leftY, 0);
      if (hasLeft) sight.see(next(edge));
    }
    const end = this.listSeen(x, y, sign);
    const start = this.listsEnd;
    this.listsEnd = end + 1;
    return (this.starts[2 * corner + way - RIGHT] = start);
  }

  /**
   * Lists the corners that were just seen from a pixel, forward or backward, after the lists that
   * are kept. It gives where the list ends.
   */
  private listSeen(x: number, y: number, step: number): number {
    const { seen, count } = this.sight;
    if (this.listsEnd + count >= this.lists.length) this.makeRoom(count + 1);
    const { lists, records, keepsAll } = this;
    let end = this.listsEnd;
    for (let index = step > 0 ? 0 : count - 1; index >= 0 && index < count; index += step) {
      const corner = this.cornerAt(seen[index]);
      const dx = records[RECORD * corner + X] - x;
      const dy = records[RECORD * corner + Y] - y;
      lists[end] = corner;
      end += +(corner !== 0) & +(this.waysRound(corner, dx, dy) + keepsAll !== 0);
    }
    lists[end] = 0;
    return end;
  }

  private makeRoom(more: number): void {
    const most = Math.max(NEIGHBORS_PER_TRIANGLE * this.capacity, LEAST_NEIGHBORS);
    if (this.lists.length < most)
      this.lists = grown(this.lists, Math.min(2 * (this.listsEnd + more), most));
    if (this.listsEnd + more <= most) return;
    this.forgetLists();
    this.hasOverflowed = true;
  }
}
