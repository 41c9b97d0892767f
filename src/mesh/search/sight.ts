import { cross } from '../geometry.js';
import type { Place } from '../triangulation/places.js';
import type { Regions } from '../triangulation/regions.js';
import { next, previous, triangleOf, type Triangulation } from '../triangulation/triangulation.js';

/**
 * Finds the vertices that a point sees, by triangular expansion (Bungiu and others, 2014). One that
 * lies exactly behind another is hidden.
 */
export class Sight {
  /** The vertices that were seen, each as an edge that starts there. */
  readonly seen: Int32Array;
  count = 0;
  /** While set, it is told of each wall that comes in sight. */
  onWall: ((wall: number) => void) | undefined;
  private readonly mesh: Triangulation;
  private readonly regions: Regions;
  /** The vertices that part the cones which wait, from left to right. */
  private readonly stack: Int32Array;
  private eyeX = 0;
  private eyeY = 0;
  /** Rooms of an earlier pass than this are not looked into. */
  private pass = 0;

  constructor(mesh: Triangulation, regions: Regions) {
    this.mesh = mesh;
    this.regions = regions;
    this.seen = new Int32Array(3 * mesh.room);
    this.stack = new Int32Array(mesh.room);
  }

  /** Starts to look from a pixel, into the rooms of a pass. Pass 0 has all. */
  begin(x: number, y: number, pass: number): void {
    this.eyeX = x;
    this.eyeY = y;
    this.pass = pass;
    this.count = 0;
  }

  see(edge: number): void {
    this.seen[this.count++] = edge;
  }

  /** Looks all round a place. Some vertices may be seen twice. */
  lookRound({ x, y, triangles }: Place, pass: number): void {
    const { mesh } = this;
    this.begin(x, y, pass);
    for (const triangle of triangles) {
      for (let edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        const rightX = mesh.x[edge] - x;
        const rightY = mesh.y[edge] - y;
        const leftX = mesh.x[next(edge)] - x;
        const leftY = mesh.y[next(edge)] - y;
        this.see(edge);
        if (cross(rightX, rightY, leftX, leftY) > 0)
          this.lookThrough(edge, rightX, rightY, 0, leftX, leftY, 0);
        else if (mesh.isWall(edge)) this.onWall?.(edge);
      }
    }
  }

  /**
   * Looks through an edge and between two rays, from right to left. A ray's slack is 1 to include
   * what lies on it, or 0.
   */
  lookThrough(
    through: number,
    rightX: number,
    rightY: number,
    rightSlack: number,
    outerX: number,
    outerY: number,
    outerSlack: number,
  ): void {
    const { x, y, links } = this.mesh;
    const { rooms, passes } = this.regions;
    const { seen, stack, onWall, eyeX, eyeY, pass } = this;
    let { count } = this;
    let depth = 0;
    let leftX = outerX;
    let leftY = outerY;
    let leftSlack = outerSlack;
    for (let edge = through; ;) {
      const entry = links[edge];
      if (entry >= 0 && passes[rooms[triangleOf(entry)]] >= pass) {
        const apex = previous(entry);
        const apexX = x[apex] - eyeX;
        const apexY = y[apex] - eyeY;
        edge = apex;
        if (cross(rightX, rightY, apexX, apexY) + rightSlack <= 0) continue;
        edge = next(entry);
        if (cross(apexX, apexY, leftX, leftY) + leftSlack <= 0) continue;
        stack[depth++] = apex;
        leftX = apexX;
        leftY = apexY;
        leftSlack = 0;
        continue;
      }
      onWall?.(edge);
      if (depth === 0) break;
      seen[count++] = edge = stack[--depth];
      rightX = leftX;
      rightY = leftY;
      rightSlack = 0;
      leftX = depth > 0 ? x[stack[depth - 1]] - eyeX : outerX;
      leftY = depth > 0 ? y[stack[depth - 1]] - eyeY : outerY;
      leftSlack = depth > 0 ? 0 : outerSlack;
    }
    this.count = count;
  }
}
