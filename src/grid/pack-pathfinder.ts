import { show, WendwayError } from '../search/errors.js';
import { openStored, store, type StoredBytes, type StoredFormat } from '../search/stored.js';
import type { Board } from './map/board.js';
import { STRAIGHT } from './map/directions.js';
import type { Point } from './map/point.js';
import { lookUp, priceOf, type TileCosts, WALL } from './map/tile-costs.js';
import type { Movement } from './movement/movement.js';
import type { PathfinderOptions } from './movement/settings.js';
import { contextOf, Pathfinder } from './pathfinder.js';
import { GRID_INDEX_VERSION, GridIndex, type IndexData } from './search/index/grid-index.js';
import { contentOf, type GridContent, gridOf } from './transfer.js';

const FORMAT: StoredFormat = { kind: 'pathfinder', version: 2, indexVersion: GRID_INDEX_VERSION };

/** A packed pathfinder, without its index. In version 1, its grid had no floors and no origin. */
interface Content {
  readonly grid: GridContent;
  /** No function is among them. */
  readonly options: PathfinderOptions;
  /** In place of a function for `costs`. */
  readonly answers: Answers | undefined;
}

/** A cost for each of some tiles, or `null` where the grid's own holds. */
type Answers = [tile: string, cost: number | null][];

interface StoredIndex {
  readonly data: IndexData;
  readonly isEdited: boolean;
}

/**
 * A pathfinder as bytes, to save or to send to a worker: its grid, its options and any index. A
 * function for costs is asked about each tile that the grid knows, and the copy refuses others.
 * Throws if `heuristic` is a function, since that cannot be packed.
 *
 * @example
 * finder.prepare();
 * await writeFile('level.wendway', packPathfinder(finder));
 */
export function packPathfinder(finder: Pathfinder): Uint8Array<ArrayBuffer> {
  const context = contextOf(finder);
  const movement = context.catchUp();
  const { index } = context;
  const { costs } = movement.settings;
  const grid = contentOf(finder.grid);
  const answers = typeof costs === 'function' ? answersOf(costs, movement.board, grid) : undefined;
  const content: Content = { grid, options: optionsOf(movement), answers };
  const stored: StoredIndex | undefined = index && { data: index.data, isEdited: index.isEdited };
  return store(FORMAT, content, stored);
}

/**
 * A pathfinder that gives the same paths as the one that was packed, on a grid of its own, which is
 * `finder.grid`. Throws if the bytes are damaged or cut off. Bytes in a `SharedArrayBuffer` are used
 * where they lie, so leave them as they are. For a stacked grid, `P` is `FloorPoint`.
 *
 * @example
 * const finder = unpackPathfinder(await readFile('level.wendway'));
 */
export function unpackPathfinder<P extends Point = Point>(bytes: StoredBytes): Pathfinder<P> {
  const { content, index, hasOutdatedIndex } = openStored<Content, StoredIndex>(bytes, FORMAT);
  const { grid, options, answers } = content;
  const costs = answers ? costsFrom(answers) : options.costs;
  const finder = new Pathfinder<P>(gridOf<P>(grid), { ...options, costs });
  const { context } = finder;
  if (index) {
    context.index = new GridIndex(index.data, context.movement);
    if (index.isEdited) context.index.noticeAll();
  } else if (hasOutdatedIndex) finder.prepare();
  return finder;
}

/** Options that settle to the same settings. */
function optionsOf({ settings, lattice }: Movement): PathfinderOptions {
  const { directions, corners, straight, diagonal, algorithm, heuristic, costs } = settings;
  if (typeof heuristic === 'function') {
    throw new WendwayError(
      'A pathfinder whose heuristic is a function cannot be packed; pack one without it',
    );
  }
  return {
    ...(!lattice.isHex && { neighbors: directions === STRAIGHT ? 4 : 8, corners }),
    stepCosts: { straight, diagonal },
    costs: typeof costs === 'function' ? undefined : costs,
    algorithm,
    heuristic,
    heuristicWeight: settings.heuristicWeight,
    size: { width: settings.unitWidth, height: settings.unitHeight },
    margin: settings.margin,
  };
}

/** What a unit's function says of each tile that the grid has held, or has a cost for. */
function answersOf(costs: TileCosts, { tiles }: Board, grid: GridContent): Answers {
  const held = [...new Set(tiles.values ?? tiles.palette)];
  const named = grid.costs.map(([name]) =>
    typeof held[0] === 'number' && `${Number(name)}` === name ? Number(name) : name,
  );
  const answers: Answers = [];
  for (const tile of [...named, ...(grid.hasOwnCosts ? [WALL] : []), ...held]) {
    try {
      answers.push([`${tile}`, lookUp(costs, tile) === undefined ? null : priceOf(costs, tile)]);
    } catch {
      // The function cannot price this tile, so neither can the copy.
    }
  }
  return answers;
}

/** A function that gives these answers. It refuses other tiles, since it could only guess. */
function costsFrom(answers: Answers): TileCosts {
  const known = new Map(answers);
  return (tile) => {
    if (known.has(`${tile}`)) return known.get(`${tile}`) ?? undefined;
    throw new WendwayError(
      `The tile ${show(tile)} has no cost for this unpacked pathfinder: the grid did not have it ` +
        "when the function for costs was packed. Give the unit's costs as a table, or add the " +
        'tile with grid.setCost before packing',
    );
  };
}
