import type { Grid, Point } from '../index.js';
import { blend, type Color, colorOfCost, COLORS } from './colors.js';
import { arrowhead, between, type Cell, costsOf, floorOf, Geometry } from './geometry.js';
import type { ReplayCell } from './replay.js';
import { runsOf } from './route.js';
import type { FullScene } from './scene.js';
import { type Marks, penFor, PREFERRED_SIDE, type Stroke, strokesOfMarks } from './strokes.js';

/** No picture has a longer side, in pixels. */
const LONGEST_SIDE = 4096;
const LARGEST_CELL = 32;
const LARGEST_SEARCH_CELL = 76;
/** From these sizes of a cell, in pixels, there is room for each detail. */
const ROOM_FOR = { borders: 10, arrows: 16, scores: 56 };

/** What a picture shows, in pixels: the part of drawing that SVG and PNG share. */
export class Drawing {
  readonly geometry: Geometry;
  /** Pixels from one cell to the next: a whole number, unless cells must share pixels. */
  readonly scale: number;
  readonly width: number;
  readonly height: number;
  readonly title: string;
  readonly marks: Marks;
  private readonly costAt: ReturnType<typeof costsOf>;

  constructor(
    readonly grid: Grid,
    readonly scene: FullScene,
  ) {
    this.geometry = new Geometry(grid);
    this.costAt = costsOf(grid);
    const side = Math.max(this.geometry.width, this.geometry.height);
    const largest = scene.search ? LARGEST_SEARCH_CELL : LARGEST_CELL;
    // A row of floors gets about the area of one map.
    const wanted = (PREFERRED_SIDE * Math.sqrt(grid.floorCount)) / side;
    const preferred = Math.min(Math.max(Math.round(wanted), 1), largest);
    this.scale = Math.min(preferred, LONGEST_SIDE / side);
    this.width = Math.max(1, Math.round(this.geometry.width * this.scale));
    this.height = Math.max(1, Math.round(this.geometry.height * this.scale));
    const floors = grid.floorCount > 1 ? `, on ${grid.floorCount} floors` : '';
    this.title = `A map of ${grid.width}×${grid.height} cells${floors}`;
    this.marks = {
      start: scene.start && this.unitAt(scene.start),
      goals: scene.goals.map((goal) => this.unitAt(goal)),
      diameter: Math.max(Math.min(this.scale * 0.8, 26), penFor(this) * 5),
    };
  }

  /** Whether cells are large enough to show this detail. */
  hasRoomFor(detail: keyof typeof ROOM_FOR): boolean {
    return this.scale >= ROOM_FOR[detail];
  }

  /** The colour of a cell: its terrain, under its place in the search. */
  colorAt(x: number, y: number, z?: number): Color {
    const terrain = colorOfCost(this.costAt(x, y, z));
    const state = this.scene.search?.cellAt({ x, y, z })?.state;
    return state ? blend(terrain, COLORS[state], 0.8) : terrain;
  }

  /** The centre of a cell. */
  centerOf(cell: Cell): Point {
    const { x, y } = this.geometry.centerOf(cell);
    return { x: x * this.scale, y: y * this.scale };
  }

  /** The middle of the unit when it stands on a cell. */
  private unitAt(cell: Cell): Point {
    const { width, height } = this.scene.size;
    const farCorner = { ...cell, x: cell.x + width - 1, y: cell.y + height - 1 };
    return between(this.centerOf(cell), this.centerOf(farCorner), 0.5);
  }

  /** All that lies on top of the cells, from the bottom up. */
  strokes(): Stroke[] {
    const { avoid, search } = this.scene;
    const searched = search && this.hasRoomFor('arrows') ? search.cells() : [];
    const arrows = searched.flatMap((cell) => this.arrow(cell));
    const crosses = avoid.flatMap((cell) => this.cross(cell));
    const parents = { lines: arrows, width: Math.max(1, this.scale / 42), color: COLORS.arrow };
    return [
      ...(this.hasRoomFor('scores') ? [...this.route(), parents] : [parents, ...this.route()]),
      { lines: crosses, width: this.wallPen, color: COLORS.wall },
      ...this.passages(),
      ...strokesOfMarks(this.marks),
    ].filter((stroke) => stroke.lines.length > 0);
  }

  /** The width of a thin wall. */
  private get wallPen(): number {
    return Math.max(1, Math.min(this.scale / 9, 5));
  }

  private passages(): Stroke[] {
    const { grid, geometry, scale, wallPen } = this;
    const inPixels = (line: Point[]): Point[] =>
      line.map(({ x, y }) => ({ x: x * scale, y: y * scale }));
    const edges = grid.edges();
    const walls = edges.flatMap(({ from, to, state }) =>
      state === 'wall' ? [geometry.sideOf(from, to)] : [],
    );
    const gates = edges.flatMap(({ from, to, state }) =>
      state === 'one-way' ? geometry.gateOf(from, to) : [],
    );
    const arcs = grid.links().flatMap(({ from, to }) => {
      // The mark of a stair keeps its size where cells are small.
      const isStair = floorOf(grid, from) !== floorOf(grid, to);
      const zoom = isStair ? Math.max(LARGEST_CELL / scale, 1) : 1;
      const center = geometry.centerOf(from);
      return geometry.arcOf(from, to).map((line) => line.map((at) => between(center, at, zoom)));
    });
    const width = Math.max(1, wallPen * 0.6);
    return [
      { lines: walls.map(inPixels), width: wallPen, color: COLORS.wall },
      { lines: [...gates, ...arcs].map(inPixels), width, color: COLORS.passage },
    ];
  }

  private route(): Stroke[] {
    const { grid, geometry, scene, scale } = this;
    const lines = runsOf(grid, geometry, scene.path).map((run) =>
      run.map((cell) => this.unitAt(cell)),
    );
    // A broad line would blot out the passages of a maze.
    const isWinding = scene.path.length > 3 * (grid.width + grid.height);
    const width = Math.max(
      Math.min(scale * 0.3, 6),
      isWinding ? Math.min(scale, 3) : penFor(this),
      1,
    );
    const leaps = lines.slice(1).flatMap((line, index) => [lines[index].slice(-1), [line[0]]]);
    // Close up, the route is a pale ribbon, so that numbers and arrows can be read on it.
    if (this.hasRoomFor('scores')) {
      return [{ lines, width: scale / 4, color: COLORS.paleRoute }];
    }
    return [
      { lines, width, color: COLORS.route },
      { lines: leaps, width: width * 2.6, color: COLORS.route },
      { lines: leaps, width: width * 1.2, color: COLORS.paper },
    ];
  }

  private arrow(cell: ReplayCell): Point[][] {
    if (!cell.parent) return [];
    const center = this.centerOf(cell);
    const heading = this.geometry.headingOf(cell, cell.parent);
    const length = this.scale * (this.hasRoomFor('scores') ? 0.14 : 0.26);
    const stretch = length / Math.hypot(heading.x, heading.y);
    const tip = { x: center.x + heading.x * stretch, y: center.y + heading.y * stretch };
    return [[between(center, tip, -1), tip], arrowhead(center, tip, length * 0.65)];
  }

  private cross(cell: Point): Point[][] {
    const { x, y } = this.centerOf(cell);
    const reach = this.scale / 4;
    return [-reach, reach].map((rise) => [
      { x: x - reach, y: y - rise },
      { x: x + reach, y: y + rise },
    ]);
  }
}
