// A model as it is at one moment, in flat arrays: plain enough to trust, and fast enough for maps of
// hundreds of cells a side. It shares no code with the library.

import { add, takeLeast } from './flat.js';
import type { Model } from './model.js';

const OFF_MAP = -1;
/** The heading at a start and after a link. */
const NO_HEADING = 8;

export class Atlas {
  width: number;
  count: number;
  /** What each cell's tile costs, and what it costs to stand at each position. */
  tiles: Float64Array;
  ground: Float64Array;
  /** The positions at which the unit would cover an avoided cell. */
  isAvoided: Uint8Array;
  private readonly barred: Set<number>;
  private readonly links = new Map<number, { to: number; cost: number }[]>();
  /** The neighbour of each cell, at `8 * cell + heading`. Odd headings are the diagonals. */
  private readonly next: Int32Array;
  private readonly extra;
  private readonly footprints: number[][];

  constructor(
    public model: Model,
    { isAvoided = undefined as any, extra = undefined as any } = {},
  ) {
    this.width = model.width;
    this.count = model.width * model.height;
    this.extra = (from, to) => (extra ? extra(this.pointOf(from), this.pointOf(to)) : 0);
    this.next = neighborsIn(model);
    this.footprints = Array.from({ length: model.options.size ? this.count : 0 });
    const cellsIn = (name) =>
      name.split('>').map((end) => end.split(',')[1] * this.width + +end.split(',')[0]);
    this.barred = new Set([...model.barred].map(cellsIn).map(([a, b]) => a * this.count + b));
    for (const [name, { cost }] of model.links) {
      const [from, to] = cellsIn(name);
      this.links.set(from, [...(this.links.get(from) ?? []), { to, cost }]);
    }
    const each = (value) => new Float64Array(this.count).map((_, cell) => value(cell));
    this.tiles = each((cell) => model.tileCostAt(this.pointOf(cell)));
    const margins = this.margins();
    this.ground = each((position) => {
      const cells = this.under(position);
      if (cells.includes(OFF_MAP) || this.isSplit(cells)) return Infinity;
      return cells.reduce((most, cell) => Math.max(most, this.tiles[cell] + margins[cell]), 0);
    });
    const avoided = isAvoided && each((cell) => isAvoided(this.pointOf(cell)));
    this.isAvoided = new Uint8Array(this.count).map(
      (_, position) => avoided && this.under(position).some((cell) => avoided[cell]),
    );
  }

  cellOf({ x, y }) {
    return y * this.width + x;
  }

  pointOf(cell) {
    return { x: cell % this.width, y: Math.floor(cell / this.width) };
  }

  isOpen(position) {
    return position !== OFF_MAP && this.ground[position] < Infinity && !this.isAvoided[position];
  }

  under(position) {
    if (!this.model.options.size) return [position];
    return (this.footprints[position] ??= this.model
      .under(this.pointOf(position))
      .map((point) => cellIn(this.model, point)));
  }

  /** Calls `visit` with the end, the cost and the heading of each legal move. */
  forMoves(from, visit) {
    const offer = (to, cost, heading) => {
      const total = cost + this.extra(from, to);
      if (total < Infinity) visit(to, total, heading);
    };
    this.forSteps(
      from,
      (position) => this.isOpen(position),
      (to, length, heading) => offer(to, length * this.ground[to], heading),
    );
    for (const { to, cost } of this.links.get(from) ?? [])
      if (this.isOpen(to)) offer(to, cost, NO_HEADING);
  }

  /** The least cost of each position, from starts that each cost `startCost`. */
  costsFrom(starts: number[], turnCost = 0, startCost = 0) {
    const headings = turnCost > 0 ? NO_HEADING + 1 : 1;
    const nodeOf = (position, heading) => headings * position + (heading % headings);
    const costs = dijkstra(
      headings * this.count,
      starts.map((start) => nodeOf(start, NO_HEADING)),
      (node, offer) =>
        this.forMoves(Math.floor(node / headings), (to, cost, heading) =>
          offer(nodeOf(to, heading), cost + turnCost * turns(node % headings, heading)),
        ),
    );
    const least = new Float64Array(this.count).fill(Infinity);
    costs.forEach((cost, node) => {
      const position = Math.floor(node / headings);
      least[position] = Math.min(least[position], startCost + cost);
    });
    return least;
  }

  /** The nearest open positions for a unit in a wall, and what getting to one of them costs. */
  escapeFrom(start) {
    const lengths = dijkstra(this.count, [start], (position, offer) => {
      if (this.ground[position] === Infinity) this.forEscapeSteps(position, offer);
    });
    const ends = [...lengths.keys()].filter((end) => lengths[end] < Infinity && this.isOpen(end));
    const length = ends.reduce((least, end) => Math.min(least, lengths[end]), Infinity);
    const exits = ends.filter((end) => lengths[end] <= length * (1 + 1e-12));
    return { exits, cost: length * this.cheapestTile() };
  }

  /** The least that walking these points can cost; Infinity if some step is not legal. */
  walk(path, turnCost = 0) {
    const cells = path.map((point) => this.cellOf(point));
    let ways = new Map([[NO_HEADING, 0]]);
    for (let index = 1; index < cells.length; index++) {
      const [from, before] = [cells[index - 1], ways];
      const after = (ways = new Map());
      const take = (to, cost, heading) => {
        if (to !== cells[index]) return;
        for (const [last, sum] of before) {
          const total = sum + cost + turnCost * turns(last, heading);
          after.set(heading, Math.min(total, after.get(heading) ?? Infinity));
        }
      };
      if (this.ground[from] < Infinity) this.forMoves(from, take);
      else
        this.forEscapeSteps(from, (to, length) =>
          take(to, length * this.cheapestTile(), NO_HEADING),
        );
    }
    return Math.min(...ways.values());
  }

  /** For each position, the steps over open ground from the unit's nearest cell to a goal. */
  stepsTo(goals) {
    const steps = new Float64Array(this.count).fill(Infinity);
    const queue = goals.map((goal) => this.cellOf(goal));
    for (const cell of queue) steps[cell] = 0;
    for (const cell of queue) {
      for (let heading = 0; heading < 8; heading++) {
        const to = this.next[8 * cell + heading];
        if (to === OFF_MAP || !this.takes(heading) || steps[to] < Infinity) continue;
        steps[to] = steps[cell] + 1;
        queue.push(to);
      }
    }
    return steps.map((_, position) =>
      Math.min(...this.under(position).map((cell) => steps[cell] ?? Infinity)),
    );
  }

  /** Gives the straight line from the unit's nearest cell to the nearest of `goals`. */
  rulerTo(goals) {
    const { model } = this;
    const images = goals
      .flatMap(({ x, y }) =>
        [-1, 0, 1].flatMap((across) =>
          [-1, 0, 1].map((down) => ({ x: x + across * model.width, y: y + down * model.height })),
        ),
      )
      .filter((image) => model.wrap(image))
      .map((image) => model.centre(image));
    return (position) => {
      let least = Infinity;
      for (const cell of this.under(position)) {
        const { x, y } = model.centre(this.pointOf(cell));
        for (const goal of images) least = Math.min(least, (goal.x - x) ** 2 + (goal.y - y) ** 2);
      }
      return Math.sqrt(least);
    };
  }

  private cheapestTile() {
    return this.tiles.reduce((least, cost) => Math.min(least, cost));
  }

  private takes(heading) {
    return heading % 2 === 0 || this.model.options.neighbors !== 4;
  }

  private forEscapeSteps(from, visit) {
    this.forSteps(
      from,
      (position) => position !== OFF_MAP,
      (to, length) => !this.isAvoided[to] && this.extra(from, to) < Infinity && visit(to, length),
    );
  }

  private forSteps(from, isOpen, visit) {
    const { isHex, straight, options } = this.model;
    const { corners = 'avoid', stepCosts } = options;
    for (let heading = 0; heading < 8; heading++) {
      const to = this.next[8 * from + heading];
      if (!this.takes(heading) || !isOpen(to)) continue;
      if (isHex || heading % 2 === 0) {
        if (this.crosses(from, to)) visit(to, straight, heading);
        continue;
      }
      let waysRound = 0;
      for (const turn of [1, 7]) {
        const side = this.next[8 * from + ((heading + turn) % 8)];
        const isClear = corners === 'squeeze' || isOpen(side);
        if (isClear && this.crosses(from, side) && this.crosses(side, to)) waysRound++;
      }
      if (waysRound >= (corners === 'avoid' ? 2 : 1))
        visit(to, stepCosts?.diagonal ?? Math.SQRT2, heading);
    }
  }

  private isBarred(from, to) {
    return from !== OFF_MAP && to !== OFF_MAP && this.barred.has(from * this.count + to);
  }

  private crosses(from, to) {
    if (this.barred.size === 0 || from === OFF_MAP || to === OFF_MAP) return true;
    if (!this.model.options.size) return !this.isBarred(from, to);
    const targets = this.under(to);
    return this.under(from).every((cell, index) => !this.isBarred(cell, targets[index]));
  }

  private isSplit(cells) {
    if (this.barred.size === 0) return false;
    return cells.some((one) =>
      cells.some((other) => this.isBarred(one, other) && this.isBarred(other, one)),
    );
  }

  private margins() {
    const { model } = this;
    const margins = new Float64Array(this.count);
    const { distance, cost } = model.options.margin ?? {};
    if (!cost) return margins;
    const reach = Math.ceil(1.5 * distance);
    for (let wall = 0; wall < this.count; wall++) {
      if (this.tiles[wall] < Infinity) continue;
      const middle = this.pointOf(wall);
      for (let y = middle.y - reach; y <= middle.y + reach; y++) {
        for (let x = middle.x - reach; x <= middle.x + reach; x++) {
          const cell = cellIn(model, { x, y });
          const gap = Math.sqrt(Math.round(model.apart(middle, { x, y }) ** 2));
          if (cell !== OFF_MAP)
            margins[cell] = Math.max(margins[cell], cost * (1 - gap / distance));
        }
      }
    }
    return margins;
  }
}

function turns(one, other) {
  return Number(one !== other && one !== NO_HEADING && other !== NO_HEADING);
}

function cellIn(model: Model, point) {
  const cell = model.wrap(point);
  return cell ? cell.y * model.width + cell.x : OFF_MAP;
}

const neighborTables = new WeakMap<Model, Int32Array>();

/** Each cell's neighbours in turn round it, from one that shares a side. */
function neighborsIn(model: Model) {
  if (neighborTables.has(model)) return neighborTables.get(model)!;
  const circles = [0, 1, 2, 3].map((parity) => {
    const from = { x: parity % 2, y: parity >> 1 };
    const angleOf = (to) => {
      const [start, end] = [model.centre(from), model.centre(to)];
      return (Math.atan2(end.y - start.y, end.x - start.x) + 7) % (2 * Math.PI);
    };
    const circle = [...model.sides(from), ...model.diagonals(from)].toSorted(
      (one, other) => angleOf(one) - angleOf(other),
    );
    if (model.apart(from, circle[0]) > 1.2) circle.push(circle.shift());
    return circle.map(({ x, y }) => ({ x: x - from.x, y: y - from.y }));
  });
  const table = new Int32Array(8 * model.width * model.height).fill(OFF_MAP);
  model.points().forEach(({ x, y }, cell) =>
    circles[(x % 2) + 2 * (y % 2)].forEach((step, heading) => {
      table[8 * cell + heading] = cellIn(model, { x: x + step.x, y: y + step.y });
    }),
  );
  neighborTables.set(model, table);
  return table;
}

function dijkstra(count, starts, forMoves) {
  const costs = new Float64Array(count).fill(Infinity);
  const heap = starts.map((cell) => ({ cell, cost: (costs[cell] = 0) }));
  while (heap.length > 0) {
    const { cell, cost } = takeLeast(heap);
    if (cost > costs[cell]) continue;
    forMoves(cell, (next, step) => {
      if (cost + step < costs[next]) add(heap, { cell: next, cost: (costs[next] = cost + step) });
    });
  }
  return costs;
}
