import type { PathfinderOptions } from 'wendway';
import { retained, sum } from '../../harness/measure.js';
import { Random } from '../../harness/random.js';
import type { Row, Suite } from '../../harness/suite.js';
import { type Board, cellsWhere, pointOf, tileAt } from '../board.js';
import { generate, type Kind, UNIFORM_KINDS } from '../generate.js';
import { type Heat, heatOn, mapQueries, type Racer, runQueries } from '../heat.js';
import { races, requireRight } from '../race.js';
import { costsFrom } from '../reference.js';
import { finderFor, runFinder, wendway } from '../wendway.js';

const KINDS: Kind[] = [...UNIFORM_KINDS, 'terrain'];
/** Each takes seconds to set up at the huge size. */
const HUGE_KINDS: Kind[] = ['rooms', 'terrain'];
const SMALL = 64;
const LARGE = 1024;
const HUGE = 4096;
/** The cost of a short query, and of a movement range, at most. */
const REACH = 12;

/** A small map with short scenarios that never come near its edge. */
function withShortScenarios(board: Board, count: number): Board {
  const random = new Random(3);
  const inland = cellsWhere(board, (cell) => {
    const { x, y } = pointOf(board, cell);
    return board.tiles[cell] > 0 && Math.min(x, y) > REACH && Math.max(x, y) < SMALL - REACH - 1;
  });
  const scenarios = random
    .shuffled(inland)
    .slice(0, count)
    .flatMap((start) => {
      const from = pointOf(board, start);
      const costs = costsFrom(board, 8, from);
      const near = cellsWhere(board, (cell) => cell !== start && costs[cell] <= REACH);
      return near.length > 0 ? [{ from, to: pointOf(board, random.pick(near)) }] : [];
    });
  return { ...board, scenarios };
}

/** The same racer and queries on the map repeated until it is huge, and on the map itself. */
function hugeAndSmall({ run }: Pick<Racer, 'run'>, huge: number): [Racer, Racer] {
  const repeated = (board: Board): Board => {
    // The maps on which the engine is warmed up have long queries, whose answers would change.
    if (board.width !== SMALL) return board;
    const tiles = new Uint8Array(huge * huge).map((_, cell) =>
      tileAt(board, cell % SMALL, Math.floor(cell / huge) % SMALL),
    );
    return { ...board, width: huge, height: huge, tiles };
  };
  return [
    { name: `${huge}×${huge}`, run: (heat) => run({ ...heat, board: repeated(heat.board) }) },
    { name: `${SMALL}×${SMALL}`, run },
  ];
}

/** Makes each query's cost the total over its movement range, which any wrong cell would change. */
function withRangeTotals(heat: Heat): Heat {
  return mapQueries(heat, (query) => {
    const costs = costsFrom(heat.board, heat.neighbors, query.from);
    return { ...query, cost: sum([...costs.filter((cost) => cost <= REACH)]) };
  });
}

const range: Pick<Racer, 'run'> = {
  run(heat) {
    const finder = finderFor(heat);
    return runQueries(
      heat,
      ({ from }) => finder.reachable(from, REACH).cells,
      (cells) => sum(cells.map(({ cost }) => cost)),
    );
  },
};

function memoryRow(kind: Kind, size: number): Row {
  const board = generate(kind, size, 1, 20);
  const bytesPerCell = (heat: Heat, options?: PathfinderOptions): number => {
    const { bytes } = retained(() => {
      const finder = finderFor(heat, options);
      const { wrong } = runFinder(heat, ({ from, to }) => finder.findPath(from, to));
      requireRight(wrong, board.name);
      return finder;
    });
    return bytes / board.tiles.length;
  };
  const heat = heatOn(board, 8, 10);
  return {
    map: kind,
    default: bytesPerCell(heat),
    '4 neighbours': bytesPerCell(heatOn(board, 4, 10)),
    'textbook A*': bytesPerCell(heat, { algorithm: 'astar' }),
  };
}

/** What the size of a map costs: in time for work that stays local, and in memory. */
export const suite: Suite = function* (settings) {
  const [huge, large] = settings.tiny ? [2 * SMALL, SMALL] : [HUGE, LARGE];
  const boards = HUGE_KINDS.map((kind) =>
    withShortScenarios(generate(kind, SMALL), 2 * settings.queries),
  );
  const note = `None reaches past a cost of ${REACH}. At a ratio of 1, the size of the map is free.`;
  yield* races(settings, { boards, neighbors: 8, note }, [
    'A short query on a huge map and a small one',
    ...hugeAndSmall(wendway(), huge),
  ]);
  yield* races(settings, { boards, neighbors: 8, note, adapt: withRangeTotals }, [
    'A movement range on a huge map and a small one',
    ...hugeAndSmall(range, huge),
  ]);
  yield {
    title: 'Memory',
    note: `Bytes a cell for a ${large}×${large} grid and one pathfinder, after 20 queries.`,
    rows: KINDS.map((kind) => memoryRow(kind, large)),
  };
};
