import { type IndexReport, noIndex, noIndexFor } from '../search/index-report.js';
import { checkOptions, PREPARE_RULES, type PrepareOptions } from '../search/options.js';
import { bytesIn } from '../search/stored.js';
import type { SearchContext } from './planner/context.js';
import { UNLIMITED } from './query/budget.js';
import { contractSubgoals } from './search/index/subgoal-hierarchy.js';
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
  const subgoals = contractSubgoals(movement, snapshot.isSymmetric, spareBytes, (share) =>
    onProgress((done = 0.8 * share)),
  );
  const most = subgoals ? 0 : Math.min(MOST_LANDMARKS, MOST_LANDMARK_BYTES / bytesPerLandmark);
  const count = Math.max(FEW_LANDMARKS, Math.floor(most));
  const landmarks = measureLandmarks(movement, regions, count, (share) =>
    onProgress(done + (1 - done) * share),
  );
  if (version !== board.version) return noIndex('The grid was edited while it was being prepared');
  context.index = new GridIndex({ snapshot, landmarks, subgoals }, movement);
  return reportOn(context.index.data);
}

function reportOn(data: IndexData): IndexReport {
  return { kind: data.subgoals ? 'hierarchy' : 'landmarks', bytes: bytesIn(data) };
}
