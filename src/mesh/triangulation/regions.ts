import type { Place } from './places.js';
import type { Triangulation } from './triangulation.js';

/** The connected parts of the floor, each labelled when it is first asked about. For one version. */
export class Regions {
  private readonly mesh: Triangulation;
  private readonly labels: Int32Array;
  private count = 0;

  constructor(mesh: Triangulation) {
    this.mesh = mesh;
    this.labels = new Int32Array(mesh.count);
  }

  /** The label of a triangle of the floor, from 1. */
  of(triangle: number): number {
    const { labels } = this;
    if (labels[triangle] !== 0) return labels[triangle];
    const { links } = this.mesh;
    const label = ++this.count;
    const waiting = [triangle];
    labels[triangle] = label;
    while (waiting.length > 0) {
      for (let edge = 3 * waiting.pop()!, end = edge + 3; edge < end; edge++) {
        const neighbor = (links[edge] / 3) | 0;
        if (links[edge] < 0 || labels[neighbor] !== 0) continue;
        labels[neighbor] = label;
        waiting.push(neighbor);
      }
    }
    return label;
  }

  /** Tells which triangles can be reached from a place. The test starts no flood. */
  around({ triangles }: Place): (triangle: number) => boolean {
    const own = triangles.map((triangle) => this.of(triangle));
    return (triangle) => own.includes(this.labels[triangle]);
  }

  /** Whether a path joins two places. */
  join(one: Place, other: Place): boolean {
    return other.triangles.some(this.around(one));
  }
}
