// A plain, slow account of the movement rules that shares no code with the library.

import { expect } from 'vitest';

export const key = ({ x, y }) => `${x},${y}`;

export const isClose = (one, other) =>
  one === other || Math.abs(one - other) <= 1e-12 * Math.min(Math.abs(one), Math.abs(other));

export class Model {
  /** Steps that an edge forbids, as "from>to". */
  barred = new Set<string>();
  /** The cost of each link, by "from>to". */
  links = new Map<string, { to; cost: number }>();
  private readonly rings: any[][] = [];

  constructor(
    public rows: any[][],
    public costs,
    public shape: any = {},
    public options: any = {},
  ) {}

  get width() {
    return this.rows[0].length;
  }

  get height() {
    return this.rows.length;
  }

  get layout() {
    return this.shape.layout ?? 'square';
  }

  get isHex() {
    return this.layout.startsWith('hex');
  }

  get straight() {
    return this.options.stepCosts?.straight ?? 1;
  }

  points() {
    return this.rows.flatMap((row, y) => row.map((_, x) => ({ x, y })));
  }

  wrap({ x, y }) {
    const { wrap } = this.shape;
    if (wrap === 'x' || wrap === 'both') x = (x + 4 * this.width) % this.width;
    if (wrap === 'y' || wrap === 'both') y = (y + 4 * this.height) % this.height;
    return x >= 0 && y >= 0 && x < this.width && y < this.height ? { x, y } : undefined;
  }

  /** The middle of a cell on paper, where cells that share a side are 1 apart. */
  centre({ x, y }) {
    if (this.layout === 'square') return { x, y };
    const inRows = this.layout.endsWith('rows');
    const [along, line] = inRows ? [x, y] : [y, x];
    const shift = (Math.abs(line % 2) === 1) === this.layout.includes('odd') ? 0.5 : 0;
    const [pitch, gap] = this.isHex ? [1, Math.sqrt(3) / 2] : [Math.SQRT2, Math.SQRT1_2];
    const [first, second] = [(along + shift) * pitch, line * gap];
    return inRows ? { x: first, y: second } : { x: second, y: first };
  }

  apart(one, other) {
    const [from, to] = [this.centre(one), this.centre(other)];
    return Math.sqrt((to.x - from.x) ** 2 + (to.y - from.y) ** 2);
  }

  /** The straight-line distance, the short way round. */
  distance(one, other) {
    let least = Infinity;
    for (let down = -1; down <= 1; down++) {
      for (let across = -1; across <= 1; across++) {
        const image = { x: other.x + across * this.width, y: other.y + down * this.height };
        if (this.wrap(image)) least = Math.min(least, this.apart(one, image));
      }
    }
    return least;
  }

  /** The cells, not yet wrapped, whose middles are this far away. */
  ring({ x, y }, radius) {
    // The ways there depend only on whether the column and the row are odd.
    const kind = 4 * Math.ceil(radius) + 2 * (x & 1) + (y & 1);
    const around = [-2, -1, 0, 1, 2];
    this.rings[kind] ??= around
      .flatMap((down) => around.map((across) => ({ x: across, y: down })))
      .filter(
        (way) => Math.abs(this.apart({ x, y }, { x: x + way.x, y: y + way.y }) - radius) < 1e-6,
      );
    return this.rings[kind].map((way) => ({ x: x + way.x, y: y + way.y }));
  }

  sides(point) {
    return this.ring(point, 1);
  }

  diagonals(point) {
    return this.isHex ? [] : this.ring(point, Math.SQRT2);
  }

  under({ x, y }) {
    if (!this.options.size) return [{ x, y }];
    const { width, height } = this.options.size;
    const cells: any[] = [];
    for (let down = 0; down < height; down++)
      for (let across = 0; across < width; across++) cells.push({ x: x + across, y: y + down });
    return cells;
  }

  isBarred(from, to) {
    if (this.barred.size === 0) return false;
    const [start, end] = [this.wrap(from), this.wrap(to)];
    return Boolean(start && end && this.barred.has(`${key(start)}>${key(end)}`));
  }

  /** What it costs to stand at a position: Infinity if the unit does not fit. */
  costAt(position, isAvoided: any = () => false) {
    const cells = this.under(position);
    const isSplit = (one, other) => this.isBarred(one, other) && this.isBarred(other, one);
    const areSideBySide = (one, other) =>
      Math.abs(one.x - other.x) + Math.abs(one.y - other.y) === 1;
    if (
      this.barred.size > 0 &&
      cells.some((one) => cells.some((other) => areSideBySide(one, other) && isSplit(one, other)))
    )
      return Infinity;
    const costs = cells.map((unwrapped) => {
      const cell = this.wrap(unwrapped);
      if (!cell || isAvoided(cell)) return Infinity;
      return this.tileCostAt(cell) + this.marginAt(cell);
    });
    return Math.max(...costs);
  }

  tileCostAt({ x, y }) {
    return this.options.costs?.[this.rows[y][x]] ?? this.costs[this.rows[y][x]];
  }

  marginAt(cell) {
    const { distance, cost } = this.options.margin ?? {};
    if (!cost) return 0;
    let gap = distance;
    const reach = Math.ceil(1.5 * distance);
    for (let y = cell.y - reach; y <= cell.y + reach; y++) {
      for (let x = cell.x - reach; x <= cell.x + reach; x++) {
        const other = this.wrap({ x, y });
        if (other && this.tileCostAt(other) === Infinity)
          gap = Math.min(gap, Math.sqrt(Math.round(this.apart(cell, { x, y }) ** 2)));
      }
    }
    return cost * (1 - gap / distance);
  }

  crosses(from, to) {
    if (this.barred.size === 0) return true;
    const targets = this.under(to);
    return this.under(from).every((cell, index) => !this.isBarred(cell, targets[index]));
  }

  /** Whether the step to a side or diagonal neighbour, not yet wrapped, is legal. */
  canStep(from, to, isAvoided?, costAt = (at) => this.costAt(at, isAvoided), sides?) {
    if (costAt(to) === Infinity) return false;
    if (this.apart(from, to) < 1.2) return this.crosses(from, to);
    const { corners = 'avoid' } = this.options;
    const waysRound = (sides ?? this.sides(from)).filter(
      (side) =>
        Math.abs(this.apart(side, to) - 1) < 1e-6 &&
        (corners === 'squeeze' || costAt(side) < Infinity) &&
        this.crosses(from, side) &&
        this.crosses(side, to),
    );
    return waysRound.length >= (corners === 'avoid' ? 2 : 1);
  }

  /** Each legal move: where it ends, what it costs, and its heading, which a link lacks. */
  moves(from, isAvoided?, extra: any = () => 0, costAt = (at) => this.costAt(at, isAvoided)) {
    const { neighbors = 8, stepCosts } = this.options;
    const moves: any[] = [];
    const offer = (to, cost, heading?) => {
      const total = cost + extra(from, to);
      if (total < Infinity) moves.push({ to, cost: total, heading });
    };
    const [sides, start] = [this.sides(from), this.centre(from)];
    for (const to of neighbors === 8 ? sides.concat(this.diagonals(from)) : sides) {
      if (!this.canStep(from, to, isAvoided, costAt, sides)) continue;
      const length = sides.includes(to) ? this.straight : (stepCosts?.diagonal ?? Math.SQRT2);
      const end = this.centre(to);
      const heading =
        100 * Math.round(9 * (end.x - start.x + 0.01)) + Math.round(9 * (end.y - start.y + 0.01));
      offer(this.wrap(to), length * costAt(to), heading);
    }
    for (const [name, { to, cost }] of this.links)
      if (name.startsWith(`${key(from)}>`) && costAt(to) < Infinity) offer(to, cost);
    return moves;
  }

  /** Dijkstra's search over positions and headings. Returns the least cost of each position. */
  costsFrom(start, { isAvoided = undefined as any, turnCost = 0, extra = undefined as any } = {}) {
    const least = new Map<string, number>();
    if (this.costAt(start, isAvoided) === Infinity) return least;
    const costAt = this.rememberedCosts(isAvoided);
    const movesFrom: any[][] = [];
    // By position, and then by heading.
    const best: Map<unknown, number>[] = [];
    const open = [{ at: start, heading: undefined, cost: 0 }];
    const cellOf = ({ x, y }) => y * this.width + x;
    best[cellOf(start)] = new Map([[undefined, 0]]);
    while (open.length > 0) {
      let next = 0;
      for (let index = 1; index < open.length; index++)
        if (open[index].cost < open[next].cost) next = index;
      const { at, heading, cost } = open[next];
      open[next] = open.at(-1)!;
      open.pop();
      if (cost > best[cellOf(at)].get(heading)!) continue;
      if (!movesFrom[cellOf(at)]) least.set(key(at), cost);
      for (const move of (movesFrom[cellOf(at)] ??= this.moves(at, isAvoided, extra, costAt))) {
        const turn = heading && move.heading && heading !== move.heading ? turnCost : 0;
        const [total, onward] = [cost + move.cost + turn, turnCost ? move.heading : undefined];
        const known = (best[cellOf(move.to)] ??= new Map());
        if (total >= (known.get(onward) ?? Infinity)) continue;
        known.set(onward, total);
        open.push({ at: move.to, heading: onward, cost: total });
      }
    }
    return least;
  }

  /** `costAt`, worked out once for each position. It holds until the next edit. */
  private rememberedCosts(isAvoided) {
    const known = new Float64Array(this.width * this.height).fill(-1);
    return (unwrapped) => {
      const position = this.wrap(unwrapped);
      if (!position) return Infinity;
      const cell = position.y * this.width + position.x;
      return known[cell] < 0 ? (known[cell] = this.costAt(position, isAvoided)) : known[cell];
    };
  }

  /** The positions at most `count` steps from `goal` over open ground. */
  near(goal, count) {
    let cells = new Map([[key(goal), goal]]);
    for (let step = 0; step < count; step++) {
      const around = [...cells.values()].flatMap((cell) => [
        cell,
        ...this.sides(cell),
        ...(this.options.neighbors === 4 ? [] : this.diagonals(cell)),
      ]);
      cells = new Map(around.map((cell) => [key(cell), cell]));
    }
    return [...cells.values()].map((cell) => this.wrap(cell)).filter(Boolean);
  }

  /** Checks that each step of `path` is legal. Returns every cost that walking it could have. */
  walk(path, { isAvoided = undefined as any, turnCost = 0, extra = undefined as any } = {}) {
    const costAt = this.rememberedCosts(isAvoided);
    let ways = [{ heading: undefined, cost: 0 }];
    for (let index = 1; index < path.length; index++) {
      const moves = this.moves(path[index - 1], isAvoided, extra, costAt).filter(
        ({ to }) => to.x === path[index].x && to.y === path[index].y,
      );
      if (moves.length === 0)
        expect.fail(`no step from ${key(path[index - 1])} to ${key(path[index])}`);
      ways = ways.flatMap(({ heading, cost }) =>
        moves.map((move) => ({
          heading: move.heading,
          cost:
            cost + move.cost + (heading && move.heading && heading !== move.heading ? turnCost : 0),
        })),
      );
    }
    return ways.map(({ cost }) => cost);
  }
}
