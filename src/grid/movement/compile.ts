// Works out the move masks of a movement, and keeps them in step with the board.

import type { Edit } from '../map/board.js';
import { bandsIn, type Box, type FloorBox } from '../map/box.js';
import { CellMap } from '../map/cell-map.js';
import { EVERY_WAY, lowestBit, NO_DIRECTION } from '../map/directions.js';
import type { Lattice } from '../map/lattice.js';
import { Links } from '../map/links.js';
import { WALL } from '../map/tile-costs.js';
import { BlockedEdges } from './blocked-edges.js';
import { Change } from './change.js';
import type { Movement } from './movement.js';
import { compileRow, IRREGULAR, LINKED, offsetsStart, OPEN, maskTable } from './move-masks.js';

/** The map in bands of whole rows of one floor, each at least `leastRows` high. */
export function bandsOf(lattice: Lattice, leastRows = 1): FloorBox[] {
  return lattice.floors().flatMap((floor) => bandsIn(floor, leastRows));
}

/** Works out every move mask. It yields where it can pause; edits made meanwhile must be followed. */
export function* compile(movement: Movement): Generator {
  const { lattice, ground, board, footprint, masks } = movement;
  const bands = bandsOf(lattice, footprint.height);
  if (ground?.margin) for (const band of bands) yield ground.margin.stampWallsIn(band);
  if (ground) for (const band of bands) yield ground.price(band);
  if (board.edges) for (const band of bands) yield addEdges(movement, band);
  for (const band of bands) yield openMasks(movement, band);
  for (const band of bands) yield compileBand(movement, band);
  movement.links = board.links?.copy();
  for (const end of movement.links?.ends ?? [])
    if (masks[end] !== 0) setMask(movement, end, masks[end] | LINKED | IRREGULAR);
}

/**
 * Follows an edit, as one change or as several with room to pause between them. Returns `undefined`
 * if it changes so much that a new movement is due.
 */
export function follow(movement: Movement, edit: Edit): Iterable<Change> | undefined {
  const { prices, ground } = movement;
  if (prices.isOutdated) return undefined;
  switch (edit.kind) {
    case 'tile': {
      const isRepriced = prices.follow(edit);
      if (ground) return followCells(movement, [edit.cell]);
      const change = recompile(movement, [edit.cell]);
      if (!isRepriced && !change.hasNewMasks) change.positions = [];
      return [change];
    }
    case 'cost': {
      const cells = prices.followCost(edit.tile);
      return cells && followCells(movement, cells);
    }
    case 'edge': {
      const edges = blockedEdgesOf(movement);
      return [recompile(movement, [...edges.follow(edit.from), ...edges.follow(edit.to)])];
    }
    default:
      return [relink(movement, edit.from, edit.to)];
  }
}

function* followCells(movement: Movement, cells: number[]): Generator<Change> {
  for (const cell of cells) {
    for (const positions of movement.ground?.follow(cell) ?? [[cell]])
      yield recompile(movement, positions);
  }
}

function blockedEdgesOf(movement: Movement): BlockedEdges {
  const { lattice, footprint, board } = movement;
  return (movement.blockedEdges ??= new BlockedEdges(lattice, footprint, board.edges!));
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
  if (positions.length === 0) return change;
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

function addEdges(movement: Movement, { top, bottom }: Box): void {
  const { width } = movement.lattice;
  blockedEdgesOf(movement).addAll(top * width, (bottom + 1) * width);
}

function openMasks(
  { masks, costs, lattice, footprint, blockedEdges }: Movement,
  { top, bottom }: Box,
): void {
  const edges = footprint.isOneCell ? undefined : blockedEdges;
  const end = (bottom + 1) * lattice.width;
  for (let cell = top * lattice.width; cell < end; cell++) {
    masks[cell] = edges?.splits(cell) ? 0 : Number(costs.at(cell) < WALL) * OPEN;
  }
}

function compileBand(movement: Movement, { top, bottom }: Box): void {
  const { masks, lattice, settings, blockedEdges } = movement;
  const { width, height, isSquare } = lattice;
  const table = maskTable(settings);
  const hasEdges = blockedEdges?.touchesAny((top - 1) * width, (bottom + 2) * width);
  for (let y = top; y <= bottom; y++) {
    if (isSquare) compileRow(masks, lattice, table, y);
    if (lattice.isPlain && movement.isEven && !hasEdges) continue;
    const isInnerRow = isSquare && y % height > 0 && y % height < height - 1;
    for (let x = 0, cell = y * width; x < width; x++, cell++) {
      if (masks[cell] === 0) continue;
      if (!isInnerRow || x === 0 || x === width - 1)
        setMask(movement, cell, maskAt(movement, cell));
      else if (isNearChange(movement, cell, 0, EVERY_WAY)) {
        const mask = hasEdges ? maskAt(movement, cell, 0, EVERY_WAY) : masks[cell] | IRREGULAR;
        setMask(movement, cell, mask);
      }
    }
  }
}
