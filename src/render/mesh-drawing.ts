import type { Point } from '../index.js';
import type { NavMesh } from '../mesh/index.js';
import { A_BOOLEAN, checkOptions, type Rule, type Rules } from '../search/options.js';
import { colorOfCost, COLORS } from './colors.js';
import {
  type Fill,
  type Marks,
  penFor,
  PREFERRED_SIDE,
  type Stroke,
  strokesOfMarks,
} from './strokes.js';

/** What to draw on a navigation mesh. All points are positions on its map. */
export interface MeshScene {
  /** A result's path. */
  path?: readonly Point[];
  /** By default, where the path starts. */
  start?: Point;
  /** By default, where the path ends. */
  goals?: readonly Point[];
  /** Whether y grows upwards, as on a robot's map. Default: false. */
  yUp?: boolean;
}

const A_POSITION: Rule = {
  expected: 'a point, such as { x: 1.5, y: 2 }',
  accepts: (value) => Number.isFinite(Object(value).x) && Number.isFinite(Object(value).y),
};

const POSITIONS: Rule = {
  expected: 'an array of points',
  accepts: (value) => Array.isArray(value) && value.every(A_POSITION.accepts),
};

const RULES: Rules<MeshScene> = {
  path: POSITIONS,
  start: A_POSITION,
  goals: POSITIONS,
  yUp: A_BOOLEAN,
};

/** Tells a mesh from a grid without loading the mesh's libraries. */
export function isMesh(subject: unknown): subject is NavMesh {
  return typeof Object(subject).triangles === 'function';
}

/** What a picture of a mesh shows, in pixels: the part of drawing that SVG and PNG share. */
export class MeshDrawing {
  readonly title: string;
  readonly width: number;
  readonly height: number;
  readonly marks: Marks;
  private readonly scale: number;
  private readonly triangles: Point[][];

  constructor(
    owner: string,
    private readonly mesh: NavMesh,
    private readonly scene: MeshScene,
  ) {
    checkOptions(owner, scene, RULES);
    const { minX, minY, maxX, maxY } = mesh.map.bounds;
    this.scale = PREFERRED_SIDE / (Math.max(maxX - minX, maxY - minY) || 1);
    this.width = Math.max(1, Math.round((maxX - minX) * this.scale));
    this.height = Math.max(1, Math.round((maxY - minY) * this.scale));
    this.triangles = mesh.triangles().map((corners) => this.inPixels(corners));
    this.title = `A mesh of ${this.triangles.length} triangles`;
    const { path = [], start = path.at(0), goals = path.slice(-1) } = scene;
    const diameter = 6 * penFor(this);
    this.marks = {
      start: start && this.inPixels([start])[0],
      goals: this.inPixels(goals),
      diameter,
    };
  }

  /** The ground, from the bottom up, on a sheet that is all wall. */
  fills(): Fill[] {
    const { outlines, obstacles } = this.mesh.map;
    return [
      { polygons: outlines.map((outline) => this.inPixels(outline)), color: COLORS.tooNear },
      { polygons: obstacles.map((obstacle) => this.inPixels(obstacle)), color: COLORS.wall },
      { polygons: this.triangles, color: colorOfCost(1) },
    ];
  }

  /** All that lies on top of the ground, from the bottom up. */
  strokes(): Stroke[] {
    const sides = this.triangles.map((corners) => [...corners, corners[0]]);
    const route = this.scene.path?.length ? [this.inPixels(this.scene.path)] : [];
    return [
      { lines: sides, width: 1, color: COLORS.triangle },
      // A wall may be thinner than a pixel.
      { lines: this.walls(), width: 1.5, color: COLORS.wall },
      { lines: route, width: penFor(this), color: COLORS.route },
      ...strokesOfMarks(this.marks),
    ].filter(({ lines }) => lines.length > 0);
  }

  private walls(): Point[][] {
    const { map } = this.mesh;
    const { minX, minY, maxX, maxY } = map.bounds;
    const ends = map.wallsIn(minX, minY, maxX, maxY);
    return Array.from({ length: ends.length / 4 }, (_, wall) =>
      this.inPixels(
        [0, 2].map((end) => ({ x: ends[4 * wall + end], y: ends[4 * wall + end + 1] })),
      ),
    );
  }

  private inPixels(points: readonly Point[]): Point[] {
    const { minX, minY, maxY } = this.mesh.map.bounds;
    return points.map(({ x, y }) => ({
      x: (x - minX) * this.scale,
      y: (this.scene.yUp ? maxY - y : y - minY) * this.scale,
    }));
  }
}
