import type { Point } from '../index.js';
import type { NavMesh, PolygonMap } from '../mesh/index.js';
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
  /** Whether y grows upwards. By default, only on a ROS map from `readPolygons`. */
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
    this.scale = PREFERRED_SIDE / Math.max(maxX - minX, maxY - minY);
    this.width = Math.max(1, Math.round((maxX - minX) * this.scale));
    this.height = Math.max(1, Math.round((maxY - minY) * this.scale));
    this.triangles = mesh.triangles().map(this.inPixels);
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
    const { wall, tooNear, triangle } = COLORS;
    return [
      { polygons: outlines.map(this.inPixels), color: tooNear, edge: tooNear },
      { polygons: this.triangles, color: colorOfCost(1), edge: triangle },
      // Its edge shows an obstacle that is thinner than a pixel.
      { polygons: obstacles.map(this.inPixels), color: wall, edge: wall },
    ];
  }

  /** All that lies on top of the ground, from the bottom up. */
  strokes(): Stroke[] {
    const route = this.scene.path?.length ? [this.inPixels(this.scene.path)] : [];
    return [
      { lines: route, width: penFor(this), color: COLORS.route },
      ...strokesOfMarks(this.marks),
    ].filter(({ lines }) => lines.length > 0);
  }

  private readonly inPixels = (points: readonly Point[]): Point[] => {
    const { bounds, units }: PolygonMap & { units?: string } = this.mesh.map;
    const { yUp = units === 'metres' } = this.scene;
    return points.map(({ x, y }) => ({
      x: (x - bounds.minX) * this.scale,
      y: (yUp ? bounds.maxY - y : y - bounds.minY) * this.scale,
    }));
  };
}
