// Works out the move masks of a movement, and keeps them in step with the board.

import type { Edit } from '../map/board.js';
import type { Box, FloorBox } from '../map/box.js';
import { CellMap } from '../map/cell-map.js';
import { EVERY_WAY, lowestBit, NO_DIRECTION } from '../map/directions.js';
import type { Lattice } from '../map/lattice.js';
import { Links } from '../map/links.js';
import { WALL } from '../map/tile-costs.js';
import { BlockedEdges } from './blocked-edges.js';
import { Change } from './change.js';
import type { Movement } from './movement.js';
import { compileRow, IRREGULAR, LINKED, offsetsStart, OPEN, maskTable } from './move-masks.js';

/** Work on the whole map can pause after about this many cells. */
const BAND_CELLS = 4096;

/** The map in bands of whole rows of one floor, each at least `leastRows` high. */
export function bandsOf({ width, height, floorCount }: Lattice, leastRows = 1): FloorBox[] {
  const rows = Math.max(Math.ceil(BAND_CELLS / width), leastRows);
  const bands: FloorBox[] = [];
  for (let floor = 0; floor < floorCount; floor++) {
    const end = (floor + 1) * height;
    for (let top = floor * height; top < end; top += rows)
      bands.push({ left: 0, top, right: width - 1, bottom: Math.min(top + rows, end) - 1, floor });
  }
  return bands;
}

/** Works out every move mask. It yields where it can pause; edits made meanwhile must be followed. */
export function* compile(movement: Movement): Generator {
  const { lattice, ground, board, footprint } = movement;
  const bands = bandsOf(lattice, footprint.height);
  if (ground?.margin) for (const band of bands) yield ground.margin.stampWallsIn(band);
  if (ground) for (const band of bands) yield ground.price(band);
  for (const band of bands) yield openMasks(movement, band);
  for (const band of bands) yield compileBand(movement, band);
  if (board.edges) {
    for (const cell of Array.from(board.edges.cells))
      yield recompile(movement, bar(movement, cell));
  }
  if (board.links) for (const { from, to } of board.links.list()) yield relink(movement, from, to);
}

/** Follows an edit. Returns `undefined` if it changes so much that a new movement is due. */
export function follow(movement: Movement, edit: Edit): Change | undefined {
  const { prices, ground } = movement;
  if (prices.isOutdated) return undefined;
  switch (edit.kind) {
    case 'tile': {
      const isRepriced = prices.follow(edit);
      if (ground) return recompile(movement, ground.follow(edit.cell));
      const change = recompile(movement, [edit.cell]);
      if (!isRepriced && !change.hasNewMasks) change.positions = [];
      return change;
    }
    case 'cost':
      return prices.followCost(edit.tile) ? new Change([]) : undefined;
    case 'edge':
      return recompile(movement, [...bar(movement, edit.from), ...bar(movement, edit.to)]);
    default:
      return relink(movement, edit.from, edit.to);
  }
}

function bar(movement: Movement, cell: number): number[] {
  movement.blockedEdges ??= new BlockedEdges(movement.lattice, movement.footprint);
  return movement.blockedEdges.follow(movement.board.edges!, cell);
}

function relink(movement: Movement, from: number, to: number): Change {
  const cost = movement.board.links!.costOf(from, to);
  (movement.links ??= new Links()).set(from, to, cost);
  const change = recompile(movement, [from, to]);
  (cost < Infinity ? change.joined : change.parted).push(from, to);
  return change;
}

/** Opens or closes each of `positions` as is due, and works out the move masks round them again. */
function recompile(movement: Movement, positions: number[]): Change {
  const { masks, lattice, costs } = movement;
  const change = new Change(positions);
  for (const position of positions) {
    const fits = costs.at(position) < WALL && !movement.blockedEdges?.splits(position);
    if (fits === movement.isOpen(position)) continue;
    if (masks[position] & LINKED) {
      for (const end of movement.linksAt(position).keys()) change.parted.push(end);
      for (const end of movement.linksAt(position, true).keys()) change.parted.push(end);
    }
    rewrite(movement, position, fits ? OPEN : 0, change);
    (fits ? change.joined : change.parted).push(position);
  }
  if (positions.length === 1 && lattice.isInland(positions[0], 2)) {
    // The usual edit is worth a loop that need not ask where each cell lies.
    for (let direction = 0; direction <= NO_DIRECTION; direction++) {
      const near = positions[0] + (direction < NO_DIRECTION ? lattice.offsets[direction] : 0);
      if (masks[near] !== 0) rewrite(movement, near, maskAt(movement, near, 0, EVERY_WAY), change);
    }
    return change;
  }
  const near = new CellMap(positions.length);
  for (const position of positions) {
    near.add(position);
    for (const next of lattice.around(position)) near.add(next);
  }
  for (const position of near.cells) {
    if (masks[position] !== 0) rewrite(movement, position, maskAt(movement, position), change);
  }
  return change;
}

function rewrite(movement: Movement, position: number, mask: number, change: Change): void {
  const former = movement.masks[position];
  if (mask === former) return;
  setMask(movement, position, mask);
  change.hasNewMasks = true;
  if (mask & ~former & movement.joining) change.joined.push(position);
  for (let lost = former & ~mask & movement.joining; lost !== 0; lost &= lost - 1) {
    const next = position + movement.lattice.offsets[offsetsStart(former) + lowestBit(lost)];
    change.parted.push(position, next);
  }
}

function setMask(movement: Movement, position: number, mask: number): void {
  const { masks } = movement;
  movement.irregularCount += Number((mask & IRREGULAR) !== 0);
  movement.irregularCount -= Number((masks[position] & IRREGULAR) !== 0);
  masks[position] = mask;
}

function maskAt(
  movement: Movement,
  position: number,
  site = movement.lattice.siteOf(position),
  directions = movement.lattice.directionsAt(position),
): number {
  const { lattice, settings } = movement;
  const steps = movement.stepsAmong(position, movement.openAround(position, site, directions));
  const mask = OPEN | (site << 8) | (steps & settings.directions);
  if (movement.links?.touches(position)) return mask | LINKED | IRREGULAR;
  const isIrregular =
    lattice.seamsAt(site) !== 0 || isNearChange(movement, position, site, directions);
  return isIrregular ? mask | IRREGULAR : mask;
}

/** Whether an edge, or ground of another cost, lies within a step in one of these directions. */
function isNearChange(
  movement: Movement,
  position: number,
  site: number,
  directions: number,
): boolean {
  const { lattice, masks, costs, blockedEdges } = movement;
  if (blockedEdges === undefined && movement.isEven) return false;
  if (blockedEdges?.touches(position)) return true;
  const cost = costs.at(position);
  for (let left = directions; left !== 0; left &= left - 1) {
    const next = position + lattice.offsets[8 * site + lowestBit(left)];
    if ((costs.at(next) !== cost && masks[next] !== 0) || blockedEdges?.touches(next)) return true;
  }
  return false;
}

function openMasks({ masks, costs, lattice }: Movement, { top, bottom }: Box): void {
  const end = (bottom + 1) * lattice.width;
  for (let cell = top * lattice.width; cell < end; cell++) {
    masks[cell] = Number(costs.at(cell) < WALL) * OPEN;
  }
}

function compileBand(movement: Movement, { top, bottom }: Box): void {
  const { masks, lattice, settings } = movement;
  const { width, height, isSquare } = lattice;
  const table = maskTable(settings);
  for (let y = top; y <= bottom; y++) {
    if (isSquare) compileRow(masks, lattice, table, y);
    if (lattice.isPlain && movement.isEven) continue;
    for (let x = 0, cell = y * width; x < width; x++, cell++) {
      if (masks[cell] === 0) continue;
      const isInner =
        isSquare && x > 0 && x < width - 1 && y % height > 0 && y % height < height - 1;
      if (!isInner) setMask(movement, cell, maskAt(movement, cell));
      else if (isNearChange(movement, cell, 0, EVERY_WAY))
        setMask(movement, cell, masks[cell] | IRREGULAR);
    }
  }
}
