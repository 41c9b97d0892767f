import { Random } from '../../harness/random.js';
import type { Suite } from '../../harness/suite.js';
import { baselineIn } from '../baseline.js';
import type { Edit } from '../board.js';
import { blocked, mapQueries, type Racer } from '../heat.js';
import { warthog } from '../native-peers.js';
import { type Race, races } from '../race.js';
import { Scatter } from '../scatter.js';
import { finderFor, runFinder, WENDWAY, wendway } from '../wendway.js';
import { uniformBoards } from '../workloads.js';

const TURNS = { points: 'turns' } as const;

/**
 * Before each query, walls a random cell and opens the one walled before. Opening the map's own
 * walls would cut short the paths that the peer still has to find.
 */
const editing: Racer = {
  name: WENDWAY,
  run(heat) {
    const scatter = new Scatter(heat.board, new Random(2));
    const edited = mapQueries(heat, (query) => blocked(query, scatter.clearOf(query, 1)));
    const finder = finderFor(heat);
    let standing: Edit[] = [];
    return runFinder(edited, ({ from, to, edits = [] }) => {
      for (const { x, y } of standing) finder.grid.set(x, y, 1);
      for (const { x, y, tile } of edits) finder.grid.set(x, y, tile);
      standing = edits;
      return finder.findPath(from, to, TURNS);
    });
  },
};

/** The same query, put to the build of wendway in `folder`. */
async function otherBuild(folder: string): Promise<Racer> {
  const { Grid, Pathfinder, WALL } = await baselineIn(folder);
  return {
    name: 'the baseline',
    run(heat) {
      const { width, height, tiles } = heat.board;
      const finder = new Pathfinder(
        Grid.fromTiles(width, height, tiles, (tile) => Number(tile) || WALL),
      );
      return runFinder(heat, ({ from, to }) => finder.findPath(from, to, TURNS));
    },
  };
}

/** The default search against the fastest search of uniform ground. */
export const suite: Suite = async function* (settings) {
  const boards = await uniformBoards(settings);
  const jps2 = warthog(settings.warthogJps, 'jps2');
  const ours = wendway({}, TURNS);
  const list: Race[] = [
    ['Default, turning points', ours, jps2],
    ['Default, with two edits a query', editing, jps2],
  ];
  if (settings.baseline)
    list.push(['Default, turning points', ours, await otherBuild(settings.baseline)]);
  yield* races(settings, { boards, neighbors: 8 }, ...list);
};
