import { EVERY_WAY, lowestBit, opposite } from '../../grid/map/directions.js';
import { LINKED, offsetsStart } from '../../grid/movement/move-masks.js';
import { MinHeap } from '../../search/min-heap.js';
import { drawLine } from './lines.js';
import { type Moves, NONE } from './moves.js';
import { HOLDING, type Occupancy } from './occupancy.js';

/** A sector is a square of this many cells a side. */
export const SECTOR = 16;
/** No cell counts as dearer than this many times the cheapest of its area, since a way goes round it. */
const DEAREST = 64;

/** An exit may be listed twice, but not among so many in a row. */
const RECENT_EXITS = 12;

// Labels that are no area's.
const CLOSED = 0;
const UNLABELLED = -1;

/** The positions of one sector between which a unit can go to and fro without leaving it. */
export class Area {
  /** One of its cheapest positions, near its middle. */
  centre = NONE;
  /** About what a step in it costs. */
  ground = NaN;
  /** The positions of other areas to which a step leads. */
  readonly exits: number[] = [];
  /** Its positions from which a link leads. */
  readonly linked: number[] = [];
  /** Listed on first use. */
  edges: Edge[] | undefined = undefined;
  /** Whether its sector has changed, so that it is no more. */
  isStale = false;

  // The last search that reached it, and how.
  reachedIn = 0;
  isSettled = false;
  cost = NaN;
  arrival: Edge | undefined = undefined;

  constructor(
    readonly label: number,
    /** A position that a unit that holds has shut is an area by itself. */
    readonly isHeld: boolean,
  ) {}
}

/** A way from the centre of one area to that of another. */
export interface Edge {
  readonly from: Area;
  readonly to: Area;
  readonly cost: number;
  /** The two ends of the link that it takes, if any. */
  readonly link: readonly [number, number] | undefined;
}

/**
 * A map as one kind of unit sees it from afar: a graph of the areas of its sectors. It tells exactly
 * what can be reached, and roughly how, with a node for every few hundred cells. An edit drops the
 * sectors round it, which are made again on first use, so no answer depends on earlier questions.
 */
export class Sectors {
  /** The areas that the last search settled. */
  readonly settled: Area[] = [];
  private readonly across: number;
  /** By position. In a sector that has been dropped, all are `CLOSED`. */
  private readonly labels: Int32Array;
  private readonly bySector: (Area[] | undefined)[];
  /** By label. */
  private readonly areas: Area[] = [new Area(CLOSED, false)];
  private readonly freeLabels: number[] = [];
  private readonly open = new MinHeap();
  private searchCount = 0;
  /** How many of the changes to the moves it has followed. */
  private version: number;

  constructor(
    private readonly moves: Moves,
    private readonly occupancy: Occupancy,
  ) {
    const { width, rowCount, cellCount } = moves.lattice;
    this.across = Math.ceil(width / SECTOR);
    this.labels = new Int32Array(cellCount);
    this.version = moves.changes.version;
    this.bySector = Array.from({ length: this.across * Math.ceil(rowCount / SECTOR) });
    for (const sector of this.bySector.keys()) this.bySector[sector] = this.divide(sector);
    for (const area of this.areas) this.edgesOf(area);
  }

  /** Follows the edits of the grid, and has the moves do so. */
  catchUp(): void {
    const { moves } = this;
    moves.catchUp();
    const positions = moves.changes.since(this.version);
    this.version = moves.changes.version;
    if (!positions) for (const sector of this.bySector.keys()) this.drop(sector);
    for (const position of positions ?? []) {
      const linked = moves.movement.linksAt(position, true).keys();
      for (const other of [position, ...moves.lattice.around(position), ...linked])
        this.drop(this.sectorOf(other));
    }
  }

  /** Due when a unit on these cells begins or ends a hold. */
  noteHold(cells: readonly number[]): void {
    for (const position of cells.flatMap((cell) => this.moves.positionsOver(cell)))
      this.drop(this.sectorOf(position));
  }

  /** The area of an open position. */
  areaOf(position: number): Area {
    const { labels } = this;
    if (labels[position] === CLOSED) {
      const sector = this.sectorOf(position);
      this.bySector[sector] ??= this.divide(sector);
    }
    return this.areas[labels[position]];
  }

  /** Whether the last search came to an open position, and not by way of a unit that holds. */
  hasReached(position: number): boolean {
    const area = this.areaOf(position);
    if (area.reachedIn !== this.searchCount) return false;
    for (let edge = area.arrival; edge; edge = edge.from.arrival)
      if (edge.from.isHeld) return false;
    return true;
  }

  /** The positions of an area. */
  positionsOf({ centre, label }: Area): number[] {
    const positions: number[] = [];
    this.forEachCell(this.sectorOf(centre), (cell) => {
      if (this.labels[cell] === label) positions.push(cell);
    });
    return positions;
  }

  /** A* from a position to the nearest of some areas. Returns that, if it can be reached. */
  search(
    start: number,
    goals: ReadonlyMap<Area, unknown>,
    estimate: (position: number) => number,
  ): Area | undefined {
    const { open, settled } = this;
    const search = ++this.searchCount;
    const reach = (area: Area, cost: number, arrival: Edge | undefined): void => {
      if (area.reachedIn === search && (area.isSettled || cost >= area.cost)) return;
      area.reachedIn = search;
      area.isSettled = false;
      area.cost = cost;
      area.arrival = arrival;
      open.push(area.label, cost + estimate(area.centre));
    };
    open.clear();
    settled.length = 0;
    reach(this.areaOf(start), 0, undefined);
    while (open.size > 0) {
      const area = this.areas[open.pop()];
      if (area.isSettled) continue;
      area.isSettled = true;
      settled.push(area);
      if (goals.has(area)) return area;
      for (const edge of this.edgesOf(area)) reach(edge.to, area.cost + edge.cost, edge);
    }
    return undefined;
  }

  private edgesOf(from: Area): Edge[] {
    if (from.edges?.every(({ to }) => !to.isStale)) return from.edges;
    const { moves } = this;
    const penalty = from.isHeld ? HOLDING * from.ground : 0;
    const edges: Edge[] = [];
    for (const to of new Set(from.exits.map((exit) => this.areaOf(exit)))) {
      const known = from.edges?.find((edge) => edge.to === to && !edge.link);
      edges.push(
        known ?? { from, to, cost: penalty + this.costBetween(from, to), link: undefined },
      );
    }
    for (const start of from.linked) {
      for (const [end, cost] of moves.movement.linksAt(start)) {
        if (!moves.isOpen(end)) continue;
        const to = this.areaOf(end);
        const before = moves.length(from.centre, start) * from.ground;
        const after = moves.length(end, to.centre) * to.ground;
        edges.push({ from, to, cost: penalty + before + cost + after, link: [start, end] });
      }
    }
    return (from.edges = edges);
  }

  private costBetween(from: Area, to: Area): number {
    const { moves, labels } = this;
    const mean = (moves.length(from.centre, to.centre) * (from.ground + to.ground)) / 2;
    if (moves.costInto(from.centre) === from.ground) return mean;
    // Centres lie on the cheapest ground, so a line between them finds a road that a mean would hide.
    const outside = (cell: number): number =>
      labels[cell] === from.label || labels[cell] === to.label ? 0 : Infinity;
    return Math.min(mean, drawLine(moves, from.centre, to.centre, [], mean, outside));
  }

  private divide(sector: number): Area[] {
    const { moves, labels, occupancy } = this;
    const held: number[] = [];
    this.forEachCell(sector, (cell) => {
      labels[cell] = moves.isOpen(cell) ? UNLABELLED : CLOSED;
      if (labels[cell] !== CLOSED && occupancy.isHeld(moves, cell)) held.push(cell);
    });
    const areas = held.map((cell) => this.fill(cell, true));
    this.forEachCell(sector, (cell) => {
      if (labels[cell] === UNLABELLED) areas.push(this.fill(cell, false));
    });
    return areas;
  }

  private fill(first: number, isHeld: boolean): Area {
    const { moves, labels } = this;
    const { isTwoWay, masks } = moves.movement;
    const { offsets } = moves.lattice;
    const area = new Area(this.freeLabels.pop() ?? this.areas.length, isHeld);
    const { label, exits } = area;
    const positions = [first];
    this.areas[label] = area;
    labels[first] = label;
    for (let index = 0; index < positions.length; index++) {
      const position = positions[index];
      const mask = masks[position];
      const offsetsAt = offsetsStart(mask);
      for (let left = mask & EVERY_WAY; left !== 0; left &= left - 1) {
        const end = position + offsets[offsetsAt + lowestBit(left)];
        if (labels[end] === label) continue;
        const isJoined = isTwoWay || moves.canStep(end, opposite(lowestBit(left)));
        if (labels[end] === UNLABELLED && isJoined && !isHeld) {
          labels[end] = label;
          positions.push(end);
        } else if (exits.indexOf(end, -RECENT_EXITS) === NONE) exits.push(end);
      }
      if (mask & LINKED) area.linked.push(position);
    }
    this.survey(area, positions);
    return area;
  }

  private survey(area: Area, positions: readonly number[]): void {
    const { moves } = this;
    let [cheapest, sumX, sumY] = [Infinity, 0, 0];
    for (let index = 0; index < positions.length; index++) {
      const position = positions[index];
      const { x, y } = moves.lattice.placeOf(position);
      cheapest = Math.min(cheapest, moves.costInto(position));
      sumX += x;
      sumY += y;
    }
    const [middleX, middleY] = [sumX / positions.length, sumY / positions.length];
    let [least, roots] = [Infinity, 0];
    for (let index = 0; index < positions.length; index++) {
      const position = positions[index];
      const { x, y } = moves.lattice.placeOf(position);
      const times = Math.min(moves.costInto(position) / cheapest, DEAREST);
      const gap = Math.abs(x - middleX) + Math.abs(y - middleY) + SECTOR * (times - 1);
      roots += Math.sqrt(times);
      if (gap >= least) continue;
      least = gap;
      area.centre = position;
    }
    // A mean of roots leans towards the cheap ground, as a way does.
    area.ground = cheapest * (roots / positions.length) * (roots / positions.length);
  }

  private drop(sector: number): void {
    const areas = this.bySector[sector];
    if (!areas) return;
    this.forEachCell(sector, (cell) => (this.labels[cell] = CLOSED));
    for (const area of areas) {
      area.isStale = true;
      this.freeLabels.push(area.label);
    }
    this.bySector[sector] = undefined;
  }

  private sectorOf(cell: number): number {
    const { x, y } = this.moves.lattice.placeOf(cell);
    return ((y / SECTOR) | 0) * this.across + ((x / SECTOR) | 0);
  }

  private forEachCell(sector: number, visit: (cell: number) => void): void {
    const { width, rowCount } = this.moves.lattice;
    const [left, top] = [(sector % this.across) * SECTOR, ((sector / this.across) | 0) * SECTOR];
    const [right, bottom] = [Math.min(left + SECTOR, width), Math.min(top + SECTOR, rowCount)];
    for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) visit(y * width + x);
  }
}
