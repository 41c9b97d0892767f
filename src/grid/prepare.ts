import { type IndexReport, noIndex, noIndexFor } from '../search/index-report.js';
import { checkOptions, PREPARE_RULES, type PrepareOptions } from '../search/options.js';
import { bytesIn } from '../search/stored.js';
import type { SearchContext } from './planner/context.js';
import { resultOf } from './planner/answer.js';
import { plan } from './planner/plan.js';
import { runToEnd, UNLIMITED } from './query/budget.js';
import { readQuery } from './query/query.js';
import { contractCorners } from './search/index/corner-hierarchy.js';
import { GridIndex, type IndexData } from './search/index/grid-index.js';
import { measureLandmarks } from './search/index/landmark-table.js';
import { snapshotOf } from './search/index/snapshot.js';

/** The most that an index may take, less a little for the objects round its arrays. */
const BYTES_PER_CELL = 63;
const SMALL_MAP_BYTES = 3_800_000;

/** Beside a hierarchy, landmarks serve only the queries that it cannot answer, so a few will do. */
const FEW_LANDMARKS = 4;
const MOST_LANDMARKS = 24;
/** A huge map gets only as many as fit in this. */
const MOST_LANDMARK_BYTES = 2 ** 28;

/** A warm-up ends after this many paths, or this many nodes. Steps of the golden ratio spread their ends. */
const WARM_UP_PATHS = 1500;
const WARM_UP_WORK = 50_000;
const GOLDEN_RATIO = 1.618_034;

/** See `Pathfinder.prepare`. */
export function prepare(context: SearchContext, options: PrepareOptions): IndexReport {
  checkOptions('prepare', options, PREPARE_RULES);
  const { onProgress = (): void => {} } = options;
  const { algorithm } = context.movement.settings;
  const report = algorithm === 'auto' ? buildIndex(context, onProgress) : noIndexFor(algorithm);
  onProgress(1);
  return report;
}

function buildIndex(context: SearchContext, onProgress: (done: number) => void): IndexReport {
  context.update(UNLIMITED, true);
  if (context.index?.isEdited === false) return reportOn(context.index.data);
  context.index = undefined;
  // A paused search must not go on by an index that no longer hears of edits.
  context.changes.reset();
  const { movement, regions } = context;
  const { board, masks } = movement;
  const { version } = board;
  if (!masks.some(Boolean)) return noIndex('The unit can stand nowhere on the map');
  if (movement.isEven && !movement.hasEdges && !movement.hasLinks && !masks.includes(0)) {
    return noIndex('The map is all open ground of one cost, where paths need no search');
  }

  const snapshot = snapshotOf(movement);
  const bytesPerLandmark = Uint16Array.BYTES_PER_ELEMENT * masks.length;
  const spareBytes =
    Math.max(BYTES_PER_CELL * masks.length, SMALL_MAP_BYTES) -
    bytesIn(snapshot) -
    FEW_LANDMARKS * bytesPerLandmark;
  let done = 0;
  const corners = contractCorners(movement, snapshot.isSymmetric, spareBytes, (share) =>
    onProgress((done = 0.8 * share)),
  );
  const most = corners ? 0 : Math.min(MOST_LANDMARKS, MOST_LANDMARK_BYTES / bytesPerLandmark);
  const count = Math.max(FEW_LANDMARKS, Math.floor(most));
  const landmarks = measureLandmarks(movement, regions, count, (share) =>
    onProgress(done + (1 - done) * share),
  );
  if (version !== board.version) return noIndex('The grid was edited while it was being prepared');
  context.index = new GridIndex({ snapshot, landmarks, corners }, movement);
  if (corners) warmUp(context);
  return reportOn(context.index.data);
}

/**
 * Until the engine has compiled the query, which takes it a thousand calls, each is about twice as
 * slow. This pays for that now, in a small share of the time to build. No answer is kept.
 */
function warmUp(context: SearchContext): void {
  const { board, lattice, masks } = context.movement;
  const count = Math.min(WARM_UP_PATHS, masks.length >> 6);
  const points = Array.from({ length: count }, (_, turn) =>
    Math.floor(((turn * GOLDEN_RATIO) % 1) * masks.length),
  )
    .filter((cell) => masks[cell] !== 0)
    .map((cell) => lattice.pointOf(cell));
  for (let path = 0, work = 0; path < count && points.length > 1 && work < WARM_UP_WORK; path++) {
    const to = points[(path + 1 + Math.floor(path / points.length)) % points.length];
    const query = readQuery(board, points[path % points.length], to);
    work += resultOf(runToEnd(plan(context, query, UNLIMITED))).expanded;
  }
}

function reportOn(data: IndexData): IndexReport {
  return { kind: data.corners ? 'hierarchy' : 'landmarks', bytes: bytesIn(data) };
}
