import { grown } from '../../search/arrays.js';
import { cross } from '../geometry.js';
import { Regions } from '../triangulation/regions.js';
import { next, previous, triangleOf, type Triangulation } from '../triangulation/triangulation.js';
import { ALL_THE_WAY, Sight } from './sight.js';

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

/** 1 for `RIGHT`, and −1 for `LEFT`. */
export function signOf(way: number): number {
  return RIGHT + LEFT - 2 * way;
}

/** The lists of neighbours are all dropped when they hold this many for each triangle. */
const NEIGHBORS_PER_TRIANGLE = 32;

/** So that the lists of a small map are never dropped. */
const LEAST_NEIGHBORS = 2 ** 20;

/** About how many steps of sight a search takes to do without a list. */
const STEPS_PER_USE = 128;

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
  private hasOverflowed = false;
  /** 0 if lists hold only those corners that a path can go on round, and 1 if they hold all. */
  private readonly keepsAll: number;
  /** For each edge, the corner at its start. */
  private readonly corners: Int32Array;
  /** Where the two lists of each corner start, or else minus how often they were asked for. */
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

  xOf(corner: number): number {
    return this.records[RECORD * corner + X];
  }

  yOf(corner: number): number {
    return this.records[RECORD * corner + Y];
  }

  /** The wall that leaves a corner, as an edge. */
  wallOf(corner: number): number {
    return this.records[RECORD * corner + WALL];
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
   * with the sharpest turn. It is 0 until the list has been asked for often enough to pay for it.
   */
  neighborsOf(corner: number, way: number): number {
    const slot = 2 * corner + way - RIGHT;
    if (this.starts[slot] > 0) return this.starts[slot];
    const uses = -(--this.starts[slot]);
    // It is tried at the second use, the fourth, the eighth and so on.
    const isDue = uses > 1 && (uses & (uses - 1)) === 0;
    return isDue ? this.findNeighbors(corner, way, STEPS_PER_USE * uses) : 0;
  }

  /**
   * Finds every list anew, and says whether that took at most so many steps of sight, and they fit in
   * memory. All graphs of one triangulation then number their corners alike.
   */
  complete(steps: number): boolean {
    const { mesh } = this;
    this.reset();
    for (let edge = 0; edge < 3 * mesh.count; edge++)
      if (mesh.isFloor(triangleOf(edge))) this.cornerAt(edge);
    let stepsLeft = Math.min(steps, ALL_THE_WAY);
    for (let corner = 1; corner <= this.count; corner++) {
      for (let way = RIGHT; way <= LEFT; way++) {
        if (this.findNeighbors(corner, way, stepsLeft) === 0 || this.hasOverflowed) return false;
        stepsLeft = this.sight.stepsLeft;
      }
    }
    return true;
  }

  /**
   * Looks from a corner, which has the eye, wherever a path can go on round it one way, having come
   * in a direction: from that direction to a wall, both included.
   */
  lookOnward(corner: number, way: number, inX: number, inY: number): void {
    const { mesh, sight } = this;
    const x = this.xOf(corner);
    const y = this.yOf(corner);
    for (let spoke = this.wallOf(corner); spoke >= 0; spoke = mesh.links[previous(spoke)]) {
      const edge = next(spoke);
      const rightX = mesh.x[edge] - x;
      const rightY = mesh.y[edge] - y;
      const leftX = mesh.x[next(edge)] - x;
      const leftY = mesh.y[next(edge)] - y;
      const hasRight = this.isOnward(corner, way, inX, inY, rightX, rightY);
      const hasLeft = this.isOnward(corner, way, inX, inY, leftX, leftY);
      if (hasRight && mesh.isWall(spoke)) {
        sight.see(edge);
        sight.onWall?.(spoke);
      }
      if (hasRight && hasLeft) sight.lookThrough(edge, rightX, rightY, 0, leftX, leftY, 0);
      else if (hasRight) sight.lookThrough(edge, rightX, rightY, 0, inX, inY, 1);
      else if (hasLeft) sight.lookThrough(edge, inX, inY, 1, leftX, leftY, 0);
      if (hasLeft) sight.see(next(edge));
      if (hasLeft && mesh.isWall(next(edge))) sight.onWall?.(next(edge));
    }
  }

  /**
   * Lists the corners that were just seen from a pixel, forward or backward, and gives where the list
   * starts. It lasts until the next is made.
   */
  listSeen(x: number, y: number, step = 1): number {
    const { seen, count } = this.sight;
    if (this.listsEnd + count >= this.lists.length) this.makeRoom(count + 1);
    const { lists, keepsAll } = this;
    let end = this.listsEnd;
    for (let index = step > 0 ? 0 : count - 1; index >= 0 && index < count; index += step) {
      const corner = this.cornerAt(seen[index]);
      const dx = this.xOf(corner) - x;
      const dy = this.yOf(corner) - y;
      lists[end] = corner;
      end += +(corner !== 0) & +(this.waysRound(corner, dx, dy) + keepsAll !== 0);
    }
    lists[end] = 0;
    return this.listsEnd;
  }

  private isOnward(
    corner: number,
    way: number,
    inX: number,
    inY: number,
    dx: number,
    dy: number,
  ): boolean {
    return (
      (this.waysRound(corner, dx, dy) & way) !== 0 && signOf(way) * cross(dx, dy, inX, inY) >= 0
    );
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
    if (corner === 0) return corner;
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

  /** Keeps a list, unless it takes more steps to find. A path that comes along a wall has most room. */
  private findNeighbors(corner: number, way: number, steps: number): number {
    const { records, sight } = this;
    const at = RECORD * corner;
    const wall = at + (way === RIGHT ? IN_X : OUT_X);
    const sign = signOf(way);
    sight.begin(records[at + X], records[at + Y], 0, ALL_THE_WAY, corner);
    sight.stepsLeft = steps;
    this.lookOnward(corner, way, (sign * records[wall]) | 0, (sign * records[wall + 1]) | 0);
    if (sight.stepsLeft < 0) return 0;
    const start = this.listSeen(records[at + X], records[at + Y], sign);
    this.listsEnd = this.lists.indexOf(0, start) + 1;
    return (this.starts[2 * corner + way - RIGHT] = start);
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
