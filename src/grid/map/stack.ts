import { show, WendwayError } from '../../search/errors.js';
import { Board } from './board.js';
import type { Lattice } from './lattice.js';
import { showPoint } from './point.js';
import { layOver, lookUp, type Tile } from './tile-costs.js';

/** A board with a copy of each of these for a floor. Throws unless they can be floors of one. */
export function stacked(floors: readonly Board[]): Board {
  const [{ lattice: first }] = floors;
  floors.forEach(({ lattice }, floor) => {
    if (lattice.isStacked) throw new WendwayError(`Floor ${floor} has floors of its own`);
    if (describe(lattice) === describe(first)) return;
    throw new WendwayError(
      `Floors must be of one size and shape, but floor ${floor} is ${describe(lattice)}, ` +
        `and floor 0 is ${describe(first)}`,
    );
  });
  const lattice = first.withFloors(floors.length);
  const firstCosts = [...new Set(floors.map((floor) => floor.firstCosts))].reduce(
    (earlier, later) => layOver(earlier, later),
  );
  const laterCosts = Object.assign(
    Object.create(null),
    ...floors.toReversed().map((floor) => floor.laterCosts),
  );
  if (floors.some(({ costs }) => costs !== firstCosts)) {
    for (const [tile, cost] of costsOfTilesOn(floors)) {
      if ((laterCosts[tile] ?? lookUp(firstCosts, tile)) !== cost) laterCosts[tile] = cost;
    }
  }
  const board = new Board(lattice, runsOf(floors), firstCosts, laterCosts);
  floors.forEach((floor, index) => board.copyPassages(floor, index * lattice.floorSize));
  return board;
}

function describe({ width, height, layout, wrap, origin }: Lattice): string {
  return `${width}x${height} (layout '${layout}', wrap '${wrap}', origin ${showPoint(origin)})`;
}

function* runsOf(floors: readonly Board[]): Generator<ArrayLike<Tile>> {
  for (const { tiles } of floors) yield* tiles.inRuns();
}

/** What each tile costs on the floors where it lies. Throws if they disagree. */
function costsOfTilesOn(floors: readonly Board[]): Map<Tile, number> {
  const known = new Map<Tile, number>();
  floors.forEach(({ tiles, costs }, floor) => {
    for (const tile of tiles.values ?? tiles.palette.filter((_, code) => tiles.isOnMap(code))) {
      const cost = lookUp(costs, tile)!;
      if (!known.has(tile)) known.set(tile, cost);
      if (known.get(tile) === cost) continue;
      throw new WendwayError(
        `The tile ${show(tile)} costs ${cost} on floor ${floor}, but ${known.get(tile)} on an ` +
          'earlier floor. A tile has one cost on all floors, so use two tiles',
      );
    }
  });
  return known;
}
