import { packPathfinder, unpackPathfinder } from 'wendway';
import { percentile, timed } from '../../harness/measure.js';
import type { Row, Suite } from '../../harness/suite.js';
import type { Board } from '../board.js';
import { countWrong, heatOn, judgedCost } from '../heat.js';
import { requireRight } from '../race.js';
import { finderFor } from '../wendway.js';
import { fewBoards, terrainBoards } from '../workloads.js';

const LOADS = 5;

function rowOf(board: Board): Row {
  const heat = heatOn(board, 8, LOADS);
  const finder = finderFor(heat);
  const { value: index, micros: prepareMicros } = timed(() => finder.prepare());
  const bytes = packPathfinder(finder);
  const loads = heat.queries.map(({ from, to }) =>
    timed(() => unpackPathfinder(bytes).findPath(from, to).path),
  );
  const costs = loads.map(({ value }, turn) => judgedCost(heat, heat.queries[turn], value));
  requireRight(countWrong(heat, costs), `unpacked, on ${board.name}`);
  const loadMicros = percentile(
    loads.map(({ micros }) => micros),
    50,
  );
  return {
    map: `${board.family}/${board.name}`,
    index: index.kind,
    'its bytes a cell': index.bytes / board.tiles.length,
    'packed, MB': bytes.length / 1e6,
    'prepare, ms': prepareMicros / 1000,
    'unpack and a query, ms': loadMicros / 1000,
    ratio: prepareMicros / loadMicros,
  };
}

/** The size of an index, and how much faster it is loaded than built. */
export const suite: Suite = async function* (settings) {
  const boards = [...(await fewBoards(settings, 1)), ...(await terrainBoards(settings))];
  // The first map runs twice, since the first time warms the engine.
  const [, ...rows] = [boards[0], ...boards].map(rowOf);
  yield {
    title: 'A stored index',
    note: `The median of ${LOADS} loads, each with a query of its own.`,
    rows,
  };
};
