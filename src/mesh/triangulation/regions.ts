import type { Part, Place } from './places.js';
import { next, previous, triangleOf, type Triangulation } from './triangulation.js';

/**
 * How the floor hangs together, for one version of the map. A region is a connected part, and is
 * explored when it is first asked about. An edge that is the only way between its two sides is a
 * bridge, and bridges part a region into rooms, which form a tree. A bridge is straight, so no
 * shortest path crosses one and comes back: it keeps to the rooms between its ends.
 */
export class Regions {
  /** For each triangle that has been explored, its room. A room's number is above its parent's. */
  readonly rooms: Int32Array;
  /** For each room, the last `pass` in which it lay between the ends. */
  readonly passes: Float64Array;
  pass = 0;
  /** Of the rooms between the ends, the one that is nearest to the root. */
  private top = 0;
  private readonly mesh: Triangulation;
  /** For each room, the first of its region. */
  private readonly roots: Int32Array;
  private readonly parents: Int32Array;
  /** For each room, its side of the bridge to its parent. */
  private readonly entries: Int32Array;
  /** How many triangles each region has. */
  private readonly sizes = new Map<number, number>();
  private count = 0;

  constructor(mesh: Triangulation) {
    const table = (): Int32Array => new Int32Array(mesh.room);
    this.mesh = mesh;
    this.rooms = table();
    this.passes = new Float64Array(mesh.room);
    this.roots = table();
    this.parents = table();
    this.entries = table();
  }

  /** Forgets everything, as is due after an edit. */
  reset(): void {
    if (this.count > 0) this.rooms.fill(0);
    this.sizes.clear();
    this.count = 0;
  }

  /** The room of a triangle of the floor. */
  roomOf(triangle: number): number {
    if (this.rooms[triangle] === 0) this.explore(triangle);
    return this.rooms[triangle];
  }

  /** The number of the region of a triangle of the floor, which is above 0. */
  of(triangle: number): number {
    return this.roots[this.roomOf(triangle)];
  }

  /** All that can be reached from some places. */
  around(places: readonly Place[]): Part {
    const seeds = [...new Set(places.flatMap(({ triangles }) => triangles))];
    const own = [...new Set(seeds.map((seed) => this.of(seed)))];
    const size = own.reduce((sum, region) => sum + this.sizes.get(region)!, 0);
    return { seeds, size, has: (triangle) => own.includes(this.roots[this.rooms[triangle]]) };
  }

  /** Whether a path joins two places. */
  join(one: Place, other: Place): boolean {
    for (const triangle of other.triangles) if (this.reaches(one, triangle)) return true;
    return false;
  }

  /**
   * Begins a pass, and marks the rooms between the start and the goals. It gives the bridge that
   * leads out of them toward the root, or 0.
   */
  markBetween(start: Place, goals: readonly Place[]): number {
    for (const triangle of start.triangles) this.of(triangle);
    this.top = this.rooms[start.triangles[0]];
    this.passes[this.top] = ++this.pass;
    for (const triangle of start.triangles) this.admit(triangle);
    for (const { triangles } of goals)
      for (const triangle of triangles) if (this.reaches(start, triangle)) this.admit(triangle);
    return this.entries[this.top];
  }

  /** Whether a path leads from a place to a triangle. Only the place's regions are explored. */
  private reaches({ triangles }: Place, triangle: number): boolean {
    for (const own of triangles) if (this.of(own) === this.roots[this.rooms[triangle]]) return true;
    return false;
  }

  /** Marks the way from a triangle to the marked rooms. */
  private admit(triangle: number): void {
    const { parents, passes, pass } = this;
    for (let room = this.rooms[triangle]; passes[room] !== pass;) {
      if (room < this.top) passes[(this.top = parents[this.top])] = pass;
      else {
        passes[room] = pass;
        room = parents[room];
      }
    }
  }

  /** Finds bridges by depth-first search (Tarjan, 1974). A room is numbered as its first triangle. */
  private explore(root: number): void {
    const { links } = this.mesh;
    const { rooms, roots, parents, entries } = this;
    const first = this.count + 1;
    // Until the last loop, each triangle is a room, with the lowest that its subtree leads back to.
    const lowest = roots;
    let count = first;
    lowest[first] = rooms[root] = first;
    entries[first] = parents[first] = 0;
    const waiting = [...links.subarray(3 * root, 3 * root + 3)].filter((entry) => entry >= 0);
    const goThrough = (entry: number): void => {
      if (entry < 0) return;
      const beyond = rooms[triangleOf(entry)];
      if (beyond === 0) waiting.push(entry);
      else lowest[count] = Math.min(lowest[count], beyond);
    };
    while (waiting.length > 0) {
      const entry = waiting.pop()!;
      if (rooms[triangleOf(entry)] !== 0) continue;
      rooms[triangleOf(entry)] = ++count;
      lowest[count] = count;
      entries[count] = entry;
      parents[count] = rooms[triangleOf(links[entry])];
      goThrough(links[next(entry)]);
      goThrough(links[previous(entry)]);
    }
    for (let room = count; room > first; room--)
      lowest[parents[room]] = Math.min(lowest[parents[room]], lowest[room]);
    for (let room = first + 1; room <= count; room++) {
      parents[room] = rooms[triangleOf(links[entries[room]])];
      if (lowest[room] < room) rooms[triangleOf(entries[room])] = parents[room];
    }
    roots.fill(first, first, count + 1);
    this.sizes.set(first, count - this.count);
    this.count = count;
  }
}
