import { grown, roomFor } from '../../search/arrays.js';
import { cross, lengthOf } from '../geometry.js';
import type { Place } from '../triangulation/places.js';
import type { Regions } from '../triangulation/regions.js';
import { next, previous, triangleOf, type Triangulation } from '../triangulation/triangulation.js';

/** A depth that no cone reaches. */
export const ALL_THE_WAY = 2 ** 30;

// A cone that was put off: the edge that it had come to, its rays, and who is looking.
const EDGE = 0;
const RIGHT_X = 1;
const RIGHT_Y = 2;
const RIGHT_SLACK = 3;
const LEFT_X = 4;
const LEFT_Y = 5;
const LEFT_SLACK = 6;
const VIEWER = 7;
const CONE = 8;

/**
 * Finds the vertices that a point sees, by triangular expansion (Bungiu and others, 2014). One that
 * lies exactly behind another is hidden. Cones that go far can be put off, and resumed at need.
 */
export class Sight {
  /** The vertices that were seen, each as an edge that starts there. */
  readonly seen: Int32Array;
  count = 0;
  /** The cones that this look has put off. Each is kept until it is released. */
  readonly fresh: number[] = [];
  /** How many more triangles the look may enter in all. Below 0, it was given up. */
  stepsLeft = 0;
  /** While set, it is told of each wall that comes in sight. */
  onWall: ((wall: number) => void) | undefined;
  private readonly mesh: Triangulation;
  private readonly regions: Regions;
  /** For each cone that waits its turn, the vertex on its right ray, and how deep it may yet go. */
  private readonly stack: Int32Array;
  private cones: Int32Array = new Int32Array(64 * CONE);
  private conesEnd = 0;
  /** The cone that was released last, or −1. In place of its edge, it has the one before. */
  private spare = -1;
  private viewer = 0;
  private eyeX = 0;
  private eyeY = 0;
  private pass = 0;
  private depth = 0;

  constructor(mesh: Triangulation, regions: Regions) {
    this.mesh = mesh;
    this.regions = regions;
    this.seen = new Int32Array(3 * mesh.room);
    this.stack = new Int32Array(mesh.room);
  }

  /**
   * Starts to look from a pixel, into the rooms of a pass; pass 0 has all. A cone is put off after
   * `depth` triangles, under the number `viewer`.
   */
  begin(x: number, y: number, pass: number, depth: number, viewer: number): void {
    this.eyeX = x;
    this.eyeY = y;
    this.pass = pass;
    // Past one cone for each triangle, time is spent in place of memory.
    const hasRoom = this.spare >= 0 || this.conesEnd < CONE * this.stack.length;
    this.depth = hasRoom ? depth : ALL_THE_WAY;
    this.viewer = viewer;
    this.count = 0;
    this.stepsLeft = ALL_THE_WAY;
  }

  see(edge: number): void {
    this.seen[this.count++] = edge;
  }

  /** Looks all round a place, which has the eye. Some vertices may be seen twice. */
  lookRound({ x, y, triangles }: Place): void {
    const { mesh } = this;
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
    let { count, depth, stepsLeft } = this;
    let top = 0;
    let leftX = outerX;
    let leftY = outerY;
    let leftSlack = outerSlack;
    for (let edge = through; ;) {
      const entry = links[edge];
      if (entry < 0) onWall?.(edge);
      else if (passes[rooms[triangleOf(entry)]] >= pass) {
        if (depth-- > 0) {
          stepsLeft--;
          const apex = previous(entry);
          const apexX = x[apex] - eyeX;
          const apexY = y[apex] - eyeY;
          edge = apex;
          if (cross(rightX, rightY, apexX, apexY) + rightSlack <= 0) continue;
          edge = next(entry);
          if (cross(apexX, apexY, leftX, leftY) + leftSlack <= 0) continue;
          stack[top++] = depth;
          stack[top++] = apex;
          leftX = apexX;
          leftY = apexY;
          leftSlack = 0;
          continue;
        }
        this.putOff(edge, rightX, rightY, rightSlack, leftX, leftY, leftSlack);
      }
      if (top === 0 || stepsLeft < 0) break;
      seen[count++] = edge = stack[--top];
      depth = stack[--top];
      rightX = leftX;
      rightY = leftY;
      rightSlack = 0;
      leftX = top > 0 ? x[stack[top - 1]] - eyeX : outerX;
      leftY = top > 0 ? y[stack[top - 1]] - eyeY : outerY;
      leftSlack = top > 0 ? 0 : outerSlack;
    }
    this.count = count;
    this.stepsLeft = stepsLeft;
  }

  /** Forgets a cone that was put off. */
  release(cone: number): void {
    this.cones[cone + EDGE] = this.spare;
    this.spare = cone;
  }

  releaseAll(): void {
    this.conesEnd = 0;
    this.spare = -1;
  }

  viewerOf(cone: number): number {
    return this.cones[cone + VIEWER];
  }

  edgeOf(cone: number): number {
    return this.cones[cone + EDGE];
  }

  /**
   * Whether a way by one end of a cone's edge is shorter to all that lies in the cone (Xin and Wang,
   * 2009). Each lag is how much longer the way to that end is than the way to the eye.
   */
  isOutrun(cone: number, rightLag: number, leftLag: number): boolean {
    const { cones, eyeX, eyeY } = this;
    const { x, y } = this.mesh;
    const edge = cones[cone + EDGE];
    const edgeX = x[next(edge)] - x[edge];
    const edgeY = y[next(edge)] - y[edge];
    const toX = x[edge] - eyeX;
    const toY = y[edge] - eyeY;
    const width = lengthOf(edgeX, edgeY);
    // It is enough that each end wins on the ray that is farther from it.
    for (let ray = cone + RIGHT_X; ray <= cone + LEFT_X; ray += LEFT_X - RIGHT_X) {
      const slant = cross(cones[ray], cones[ray + 1], edgeX, edgeY);
      const along = (width * cross(toX, toY, cones[ray], cones[ray + 1])) / slant;
      const own = (lengthOf(cones[ray], cones[ray + 1]) * cross(toX, toY, edgeX, edgeY)) / slant;
      const other = ray === cone + RIGHT_X ? leftLag + width - along : rightLag + along;
      // A pixel's margin keeps every way that ties.
      if (other + 1 < own) return true;
    }
    return false;
  }

  /** Goes on with a cone that was put off. The eye must be where it was. */
  resume(cone: number): void {
    const { cones } = this;
    this.lookThrough(
      cones[cone + EDGE],
      cones[cone + RIGHT_X],
      cones[cone + RIGHT_Y],
      cones[cone + RIGHT_SLACK],
      cones[cone + LEFT_X],
      cones[cone + LEFT_Y],
      cones[cone + LEFT_SLACK],
    );
  }

  /**
   * The least length of a way from the eye to a pixel that goes by where a cone was put off. It is
   * the heuristic of Polyanya (Cui and others, 2017).
   */
  lengthBy(cone: number, toX: number, toY: number): number {
    const { cones, eyeX, eyeY } = this;
    const { x, y } = this.mesh;
    const edge = cones[cone + EDGE];
    const edgeX = x[next(edge)] - x[edge];
    const edgeY = y[next(edge)] - y[edge];
    // A pixel on the eye's side of the edge is as far as its mirror image.
    const side = cross(edgeX, edgeY, toX - x[edge], toY - y[edge]);
    const mirror = (side + Math.abs(side)) / (edgeX * edgeX + edgeY * edgeY);
    const dx = toX - eyeX + mirror * edgeY;
    const dy = toY - eyeY - mirror * edgeX;
    const isRight = cross(cones[cone + RIGHT_X], cones[cone + RIGHT_Y], dx, dy) < 0;
    const rayX = cones[cone + (isRight ? RIGHT_X : LEFT_X)];
    const rayY = cones[cone + (isRight ? RIGHT_Y : LEFT_Y)];
    if (!isRight && cross(dx, dy, rayX, rayY) >= 0) return lengthOf(dx, dy);
    const scale =
      cross(x[edge] - eyeX, y[edge] - eyeY, edgeX, edgeY) / cross(rayX, rayY, edgeX, edgeY);
    return scale * lengthOf(rayX, rayY) + lengthOf(dx - scale * rayX, dy - scale * rayY);
  }

  private putOff(
    edge: number,
    rightX: number,
    rightY: number,
    rightSlack: number,
    leftX: number,
    leftY: number,
    leftSlack: number,
  ): void {
    let cone = this.spare;
    if (cone >= 0) this.spare = this.cones[cone + EDGE];
    else {
      cone = this.conesEnd;
      this.conesEnd += CONE;
      if (cone === this.cones.length) this.cones = grown(this.cones, CONE * roomFor(cone / CONE));
    }
    const { cones } = this;
    cones[cone + EDGE] = edge;
    cones[cone + RIGHT_X] = rightX;
    cones[cone + RIGHT_Y] = rightY;
    cones[cone + RIGHT_SLACK] = rightSlack;
    cones[cone + LEFT_X] = leftX;
    cones[cone + LEFT_Y] = leftY;
    cones[cone + LEFT_SLACK] = leftSlack;
    cones[cone + VIEWER] = this.viewer;
    this.fresh.push(cone);
  }
}
