import {
  type Edge,
  Graph,
  Grid,
  type GridShape,
  Pathfinder,
  type PathfinderOptions,
  type Point,
  ShapedGrid,
  WALL,
} from 'wendway';
import { Random } from '../harness/random.js';

/** The side of a lot, whose first two rows and columns are streets. */
const LOT = 12;
const STREET = 2;
const LOTS_BETWEEN_CANALS = 5;
const CELLS_FOR_A_NODE = 20;
const SEED = 4099;

/** What the tiles cost: a wall, open ground, and mud that slows only some units. */
export const COSTS = { '#': WALL, '.': 1, '~': 1 };

interface Way {
  shape?: GridShape;
  options?: PathfinderOptions;
  hasDoors?: boolean;
}

/** The kinds of map and unit. */
export const KINDS = {
  plain: {},
  terrain: { options: { costs: { '~': 2.5 } } },
  '4 neighbours': { options: { neighbors: 4 } },
  hexagons: { shape: { layout: 'hex-even-columns' } },
  'wrap-around': { shape: { wrap: 'both' } },
  'edges and links': { hasDoors: true },
  'a 2×2 unit': { options: { size: { width: 2, height: 2 } } },
  'a margin': { options: { margin: { distance: 3, cost: 1 } } },
  'textbook A*': { options: { algorithm: 'astar' } },
} satisfies Record<string, Way>;

/** The name of one of {@link KINDS}. */
export type Kind = keyof typeof KINDS;

/** What one call is asked: two spots, one a few steps from the first, and two nodes of the graph. */
export interface Trip {
  from: Point;
  to: Point;
  near: Point;
  source: string;
  target: string;
}

/** Square and round houses between streets, cut by canals with few bridges; and a road network. */
export class Town {
  readonly width: number;
  readonly height: number;
  readonly rows: string[][];
  /** Places on the streets, in random order. Each has room for a 2×2 unit, and a way to the rest. */
  readonly spots: Point[];
  readonly nodeCount: number;
  private readonly random = new Random(SEED);

  /** A town of `lots` lots from top to bottom, whose grids and pathfinders are by default of `kind`. */
  constructor(
    lots: number,
    private readonly kind: Kind = 'plain',
  ) {
    this.width = Math.round(1.5 * lots) * LOT;
    this.height = lots * LOT;
    this.nodeCount = Math.round((this.width * this.height) / CELLS_FOR_A_NODE);
    this.rows = Array.from({ length: this.height }, () => Array<string>(this.width).fill('.'));
    const spots: Point[] = [];
    for (let y = 0; y < this.height; y += LOT) {
      const bridge = LOT * this.random.below(this.width / LOT);
      for (let x = 0; x < this.width; x += LOT) {
        if ((y / LOT) % LOTS_BETWEEN_CANALS !== 1) this.buildOn(x, y);
        else if (x !== bridge && this.random.fraction() < 0.9) this.fill(x, y + 5, LOT, 3, '#');
        for (let along = 0; along < LOT - 1; along++) spots.push({ x: x + along, y });
      }
    }
    this.spots = this.random.shuffled(spots);
  }

  /** The trip of this number. No two have the same pair of spots, or of nodes, while pairs last. */
  trip(index: number): Trip {
    const pair = (count: number): number[] => [
      index % count,
      (index + 1 + (Math.floor(index / count) % (count - 1))) % count,
    ];
    const [from, to] = pair(this.spots.length).map((spot) => this.spots[spot]);
    const [source, target] = pair(this.nodeCount).map((node) => `n${node}`);
    const steps = 1 + (Math.floor(index / this.spots.length) % 8) + (index % 4);
    const near = { x: from.x + (from.x < this.width / 2 ? steps : -steps), y: from.y };
    return { from, to, near, source, target };
  }

  /** A new grid. */
  grid(kind = this.kind): Grid {
    const { shape, hasDoors }: Way = KINDS[kind];
    const flat = Grid.fromRows(this.rows, COSTS);
    const grid = shape || hasDoors ? new ShapedGrid(flat, shape) : flat;
    const doors = hasDoors ? this.spots.slice(0, this.spots.length / 50) : [];
    doors.forEach(({ x, y }, index) => {
      if (index % 10 === 1) grid.link(doors[index - 1], { x, y }, 20);
      else grid.setEdge({ x, y }, { x: x + 1, y }, index % 2 ? 'one-way' : 'wall');
    });
    return grid;
  }

  /** A new pathfinder on a new grid. */
  finder(kind = this.kind): Pathfinder {
    const { options }: Way = KINDS[kind];
    return new Pathfinder(this.grid(kind), options);
  }

  /** Two-way avenues, some of them fast, with one-way lanes between. Weights are times. */
  roads(count = this.nodeCount): { edges: Edge<string>[]; positions: (node: string) => Point } {
    const random = new Random(SEED);
    const side = Math.ceil(Math.sqrt(count));
    const names = random.shuffled(Array.from({ length: count }, (_, node) => `n${node}`));
    const places = names.map((_, node) => ({
      x: (node % side) + 0.8 * random.fraction(),
      y: Math.floor(node / side) + 0.8 * random.fraction(),
    }));
    const edges: Edge<string>[] = [];
    const join = (from: number, to: number, speed: number): void => {
      const length = Math.hypot(places[from].x - places[to].x, places[from].y - places[to].y);
      edges.push([names[from], names[to], length / speed]);
    };
    for (let node = 1; node < count; node++) {
      const [column, row] = [node % side, Math.floor(node / side)];
      if (column > 0) join(node - 1, node, row % 8 ? 1 : 3);
      if (column > 0) join(node, node - 1, row % 8 ? 1 : 3);
      const lane = random.below(4);
      if (row > 0 && (column % 8 === 0 || lane === 0)) join(node - side, node, column % 8 ? 1 : 3);
      if (row > 0 && (column % 8 === 0 || lane === 1)) join(node, node - side, column % 8 ? 1 : 3);
    }
    const placeOf = new Map(names.map((name, node) => [name, places[node]]));
    return { edges, positions: (node) => placeOf.get(node)! };
  }

  /** A new graph of {@link roads}. */
  graph(count?: number): Graph<string> {
    const { edges, positions } = this.roads(count);
    return Graph.directed(edges, { positions });
  }

  private buildOn(x: number, y: number): void {
    const { random } = this;
    const room = LOT - STREET;
    const [width, height] = [3 + random.below(room - 2), 3 + random.below(room - 2)];
    const left = x + STREET + random.below(room - width + 1);
    const top = y + STREET + random.below(room - height + 1);
    const isRound = random.fraction() < 0.3;
    if (random.fraction() < 0.3) this.fill(x, y, LOT, LOT, '~');
    for (let row = 0; row < height; row++) {
      const bulge = isRound ? Math.sqrt(1 - ((2 * row + 1) / height - 1) ** 2) : 1;
      const inset = Math.round((width * (1 - bulge)) / 2);
      this.fill(left + inset, top + row, width - 2 * inset, 1, '#');
    }
  }

  private fill(x: number, y: number, width: number, height: number, tile: string): void {
    for (const row of this.rows.slice(y, y + height)) row.fill(tile, x, x + width);
  }
}
