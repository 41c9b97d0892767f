import { NONE } from '../../../search/bucket-queue.js';
import { precisionLimit } from '../../../search/costs.js';
import type { Movement } from '../../movement/movement.js';
import type { Regions } from '../../movement/regions.js';
import { ExpansionPolicy } from '../../query/expansion-policy.js';
import { dijkstra } from '../dijkstra.js';

/** The highest level. It also stands for any higher one, and for no way at all. */
export const TOP_LEVEL = 0xffff;

/** A region gets landmarks if it is at least this share of the largest. */
const LEAST_REGION_SHARE = 1 / 16;
/** Levels leave room for costs this many times the highest to the first landmark. */
const HEADROOM = 1.1;
/** The usual step is that of one cell in this many. */
const SAMPLE_STRIDE = 61;

/**
 * The cost from every cell to each of some landmarks, for the ALT heuristic, as a *level*:
 * a whole number of units, rounded down. No step or link goes down by more than it costs.
 */
export interface LandmarkTable {
  readonly count: number;
  /** At `count * cell + landmark`. */
  readonly levels: Uint16Array;
  readonly unit: number;
  /** How many levels rounding may have taken: 1, or 0 if it took nothing. */
  readonly rounding: number;
}

/** Measures the map from `count` landmarks, each as far as can be from those before it. */
export function measureLandmarks(
  movement: Movement,
  regions: Regions,
  count: number,
  onProgress: (done: number) => void,
): LandmarkTable {
  const { cellCount } = movement.lattice;
  const { members, proxies } = surveyRegions(movement, regions);
  const policy = new ExpansionPolicy(movement);
  const toNearest = new Float64Array(cellCount).fill(Infinity);
  const costsToFarthest = (known: Float64Array): Float64Array => {
    const roots = members.map((cells) => ({ position: farthestOf(cells, known), cost: 0 }));
    const maxCost = precisionLimit(movement.cheapestStep) / 2;
    return dijkstra({ policy, roots, maxCost, isBackward: true, isSparse: false }).costs;
  };
  let costs = costsToFarthest(costsToFarthest(toNearest));
  const span = Math.max(...members.map((cells) => costs[farthestOf(cells, costs)]));
  const unit = unitFor(movement, members[0], HEADROOM * span);

  const levels = new Uint16Array(count * cellCount);
  let rounding = 0;
  for (let landmark = 0; landmark < count; landmark++) {
    onProgress(landmark / count);
    if (landmark > 0) costs = costsToFarthest(toNearest);
    for (let cell = 0; cell < cellCount; cell++) {
      const cost = costs[proxies[cell]];
      const level = Math.min(cost / unit, TOP_LEVEL);
      levels[count * cell + landmark] = level;
      if (level !== (level | 0)) rounding = 1;
      if (cost < toNearest[cell]) toNearest[cell] = cost;
    }
  }
  return { count, levels, unit, rounding };
}

/** Of the cells that have a cost, the first with the highest; or else the first of all. */
function farthestOf(cells: number[], costs: Float64Array): number {
  let farthest = cells[0];
  let most = 0;
  for (const cell of cells) {
    if (costs[cell] <= most || costs[cell] === Infinity) continue;
    most = costs[cell];
    farthest = cell;
  }
  return farthest;
}

/**
 * The finest unit in which `span` fits, but none above a usual step: a search would lose its way
 * between such levels. It is the cheapest step times a power of two, so that whole costs stay exact.
 */
function unitFor(movement: Movement, cells: number[], span: number): number {
  const sample = cells.filter((_, index) => index % SAMPLE_STRIDE === 0);
  const steps = Float64Array.from(sample, (cell) => movement.stepCost(cell, 0)).toSorted();
  const coarsest = Math.min(steps[steps.length >> 1], movement.cheapestStep * TOP_LEVEL);
  let unit = movement.cheapestStep / 1024;
  while (unit * TOP_LEVEL < span && 2 * unit <= coarsest) unit *= 2;
  return unit;
}

/**
 * The cells of each large region, and for every cell, one of those whose levels it takes. A wall
 * takes those of the ground nearby, and a small region those of one cell. That holds them ready for
 * an edit that opens the wall, or joins the region.
 */
function surveyRegions(
  { lattice: { cellCount, width } }: Movement,
  regions: Regions,
): { members: number[][]; proxies: Int32Array } {
  const byRegion: Record<number, number[]> = {};
  for (let cell = 0; cell < cellCount; cell++) {
    const region = regions.of(cell);
    if (region !== 0) (byRegion[region] ??= []).push(cell);
  }
  // How regions are numbered depends on the grid's history, so that must break no tie.
  const all = Object.values(byRegion).toSorted(
    (one, other) => other.length - one.length || one[0] - other[0],
  );
  const members = all.filter((cells) => cells.length >= all[0].length * LEAST_REGION_SHARE);

  const proxies = new Int32Array(cellCount).fill(NONE);
  const queue = new Int32Array(cellCount);
  let queueEnd = 0;
  for (const cells of members) for (const cell of cells) proxies[cell] = queue[queueEnd++] = cell;
  for (let head = 0; head < queueEnd; head++) {
    const cell = queue[head];
    for (const next of [cell - 1, cell + 1, cell - width, cell + width]) {
      if (proxies[next] !== NONE || Math.abs((next % width) - (cell % width)) > 1) continue;
      for (const member of byRegion[regions.of(next)] ?? [next]) {
        proxies[(queue[queueEnd++] = member)] = proxies[cell];
      }
    }
  }
  return { members, proxies };
}
