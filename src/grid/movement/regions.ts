import type { Box } from '../map/box.js';
import { lowestBit, nextSides, STRAIGHT } from '../map/directions.js';
import type { Change } from './change.js';
import { bandsOf } from './compile.js';
import type { Movement } from './movement.js';
import { IRREGULAR, LINKED } from './move-masks.js';

/** The label of a position at which the unit cannot stand. */
const CLOSED = 0;

/** A flood can pause after this many positions. */
const FLOOD_STRIDE = 1024;

/** After an edit, floods look this far for a way round it. Past that, the question is left for later. */
const NEARBY = 256;

/** Flooding this share of the map takes about as long as labelling all of it. */
const FLOODED_SHARE = 1 / 16;

/**
 * Connected regions that follow edits. Positions carry labels, and labels that turn out to be one
 * region are joined in a union-find forest. One-way steps count as joining both ways.
 *
 * An edit takes little time. If it may have split a region, that stays whole until `settle` is called.
 */
export class Regions {
  private readonly movement: Movement;
  private readonly labels: Int32Array;
  /** For each label, another of its region; for one label of each region, itself. */
  private readonly parents: number[] = [CLOSED];
  private labelLimit = 0;
  /** Open positions. If a region has been split, each of its parts holds one of them. */
  private readonly doubts = new Set<number>();
  /** What `listJoined` found. */
  private readonly joined: number[] = [];

  /** Then `label` is due. */
  constructor(movement: Movement) {
    this.movement = movement;
    this.labels = new Int32Array(movement.lattice.cellCount);
  }

  /** Whether edits have left so many labels behind that labelling afresh pays. */
  get needsRebuild(): boolean {
    return this.parents.length + this.doubts.size > this.labelLimit;
  }

  /** Whether no region may have been split. */
  get areExact(): boolean {
    return this.doubts.size === 0;
  }

  /** A number shared by the positions of one region, until the next edit; 0 for a wall. */
  of(position: number): number {
    return this.rootOf(this.labels[position]);
  }

  /** Labels the whole map. It yields where it can pause; the movement must stay as it is. */
  *label(): Generator {
    const { lattice, isPlain } = this.movement;
    const bands = bandsOf(lattice);
    const rowsTellAll = lattice.isSquare && this.movement.joining === STRAIGHT;
    if (lattice.isSquare) for (const band of bands) yield this.labelRows(band);
    if (!rowsTellAll || !isPlain) {
      for (const band of bands) yield this.joinAll(band, rowsTellAll ? IRREGULAR : ~0);
    }
    this.labelLimit = this.parents.length + 4096 + (lattice.cellCount >> 3);
  }

  /** Follows a change to the movement. Returns whether it joined two regions. */
  follow({ positions, joined, parted }: Change): boolean {
    const { masks } = this.movement;
    const { doubts } = this;
    let hasMerged = false;
    let hasLostDoubt = false;
    for (const position of parted) {
      if (masks[position] !== 0) continue;
      this.labels[position] = CLOSED;
      if (doubts.size > 0 && doubts.delete(position)) hasLostDoubt = true;
    }
    for (const position of joined)
      if (masks[position] !== 0 && this.joinAround(position)) hasMerged = true;
    if (parted.length === 0) return hasMerged;
    if (!hasLostDoubt && positions.length === 1 && this.isBypassed(positions[0])) return hasMerged;
    const seeds = [...new Set(parted)].filter((position) => masks[position] !== 0);
    const regionsOfSeeds = (): number => new Set(seeds.map((seed) => this.of(seed))).size;
    const regionCount = regionsOfSeeds();
    const flooding = this.split(seeds, NEARBY + 8 * seeds.length);
    let step = flooding.next();
    while (!step.done) step = flooding.next();
    // A part that was split off may have taken the doubts with it.
    const mayHideDoubt = hasLostDoubt || (doubts.size > 0 && regionsOfSeeds() > regionCount);
    if (!step.value || mayHideDoubt) for (const seed of seeds) doubts.add(seed);
    return hasMerged;
  }

  /**
   * Finds the regions that edits have split, or returns false if labelling afresh is faster. It yields
   * where it can pause, as `label` does.
   */
  *settle(): Generator<unknown, boolean> {
    if (!(yield* this.split([...this.doubts], this.labels.length * FLOODED_SHARE))) return false;
    this.doubts.clear();
    return true;
  }

  /** Gives each of `seeds` its true region, or returns false if floods pass `limit` positions. */
  private *split(seeds: readonly number[], limit: number): Generator<unknown, boolean> {
    const byRegion = new Map<number, number[]>();
    for (const seed of seeds) {
      if (!byRegion.has(this.of(seed))) byRegion.set(this.of(seed), []);
      byRegion.get(this.of(seed))!.push(seed);
    }
    for (const [region, ofRegion] of byRegion) {
      if (!(yield* this.separate(ofRegion, region, limit))) return false;
    }
    return true;
  }

  /** Whether the open sides of a cell are known to be joined round its corners, without it. */
  private isBypassed(cell: number): boolean {
    const { movement } = this;
    if (!movement.isPlain || movement.joining !== STRAIGHT) return false;
    const open = movement.openAround(cell, 0, movement.lattice.directionsAt(cell));
    const sides = open & STRAIGHT;
    const joinedToNext = sides & nextSides(sides) & (open >> 4);
    const lastOfAGroup = sides & ~joinedToNext;
    return (lastOfAGroup & (lastOfAGroup - 1)) === 0;
  }

  /**
   * Finds out which of `seeds`, all of one region so far, are still in touch. It floods from each at
   * once, under a new label. Floods that meet become one, and one that runs dry is a region of its
   * own. What is still running is what remains, so the work is that of the smaller parts.
   */
  private *separate(seeds: number[], region: number, limit: number): Generator<unknown, boolean> {
    const floods: Floods = {
      firstLabel: this.parents.length,
      waiting: seeds.map(() => 1),
      running: seeds.length,
      front: seeds,
      nextFront: [],
    };
    for (const seed of seeds) this.labels[seed] = this.newLabel();
    for (let left = limit; left > 0 && floods.running > 1; left -= FLOOD_STRIDE) {
      yield this.spread(floods, Math.min(left, FLOOD_STRIDE));
    }
    for (const position of [...floods.front, ...floods.nextFront]) {
      const flood = this.of(position);
      if (flood !== region) this.parents[flood] = region;
    }
    return floods.running <= 1;
  }

  /** Floods from this many more positions, or until at most one flood is left running. */
  private spread(floods: Floods, stride: number): void {
    const { labels, joined } = this;
    const { firstLabel, waiting } = floods;
    for (let count = 0; count < stride && floods.running > 1; count++) {
      if (floods.front.length === 0) [floods.front, floods.nextFront] = [floods.nextFront, []];
      const position = floods.front.pop()!;
      const flood = this.of(position);
      for (let index = this.listJoined(position) - 1; index >= 0; index--) {
        const next = joined[index];
        const other = labels[next] < firstLabel ? CLOSED : this.of(next);
        if (other === CLOSED) {
          labels[next] = flood;
          waiting[flood - firstLabel]++;
          floods.nextFront.push(next);
        } else if (other !== flood) {
          this.parents[other] = flood;
          waiting[flood - firstLabel] += waiting[other - firstLabel];
          floods.running--;
        }
      }
      if (--waiting[flood - firstLabel] === 0) floods.running--;
    }
  }

  /** Lists in `joined` what a step or a link joins to `position`, either way. Returns how many. */
  private listJoined(position: number): number {
    const { movement, joined } = this;
    const mask = movement.masks[position];
    let count = 0;
    const directions = (mask | movement.entriesOf(position)) & this.movement.joining;
    for (let left = directions; left !== 0; left &= left - 1) {
      joined[count++] = movement.after(position, lowestBit(left));
    }
    if ((mask & LINKED) === 0) return count;
    for (const isInward of [false, true]) {
      for (const end of movement.linksAt(position, isInward).keys()) {
        if (movement.isOpen(end)) joined[count++] = end;
      }
    }
    return count;
  }

  /** Makes one region of an open position and those joined to it that have a label. Says if they were two. */
  private joinAround(position: number): boolean {
    const { labels, joined } = this;
    let hasMerged = false;
    for (let index = this.listJoined(position) - 1; index >= 0; index--) {
      const label = labels[joined[index]];
      if (label === CLOSED || label === (labels[position] ||= label)) continue;
      hasMerged ||= this.rootOf(label) !== this.of(position);
      this.join(label, labels[position]);
    }
    labels[position] ||= this.newLabel();
    return hasMerged;
  }

  private joinAll({ top, bottom }: Box, maskBits: number): void {
    const { masks, lattice } = this.movement;
    for (let position = top * lattice.width; position < (bottom + 1) * lattice.width; position++) {
      if (masks[position] & maskBits) this.joinAround(position);
    }
  }

  private newLabel(): number {
    return this.parents.push(this.parents.length) - 1;
  }

  private rootOf(label: number): number {
    const parents = this.parents;
    let root = label;
    while (parents[root] !== root) root = parents[root] = parents[parents[root]];
    return root;
  }

  /** Returns the root of the joined region. */
  private join(one: number, other: number): number {
    const oneRoot = this.rootOf(one);
    const otherRoot = this.rootOf(other);
    return (this.parents[Math.max(oneRoot, otherRoot)] = Math.min(oneRoot, otherRoot));
  }

  /** Labels every open square, going by the steps to the cell before it and the one above. */
  private labelRows({ top, bottom }: Box): void {
    const { labels } = this;
    const { masks, lattice } = this.movement;
    const { width } = lattice;
    for (let y = top; y <= bottom; y++) {
      const up = y > 0 ? width : 0;
      let label = CLOSED;
      for (let position = y * width, end = position + width; position < end; position++) {
        // Masks stand in for branches, which a noisy map would make the processor guess wrong.
        const mask = masks[position];
        const goesNorth = (mask << 28) >> 31;
        const goesWest = (mask << 29) >> 31;
        const above = labels[position - up] & goesNorth;
        const before = label & goesWest;
        label = above | before;
        if (+(label === CLOSED) & (mask >> 15)) label = this.newLabel();
        else if (+(above !== before) & +(above !== CLOSED) & +(before !== CLOSED))
          label = this.join(above, before);
        labels[position] = label;
      }
    }
  }
}

/** Floods that spread a ring at a time. */
interface Floods {
  /** The label of the first flood. The others follow it. */
  readonly firstLabel: number;
  /** For each flood, how many of its positions have yet to spread. */
  readonly waiting: number[];
  running: number;
  front: number[];
  nextFront: number[];
}
