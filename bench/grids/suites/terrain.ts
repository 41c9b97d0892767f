import type { Suite } from '../../harness/suite.js';
import { weightedJumps } from '../native-peers.js';
import { easyStar } from '../npm-peers.js';
import { races } from '../race.js';
import { prepared, wendway } from '../wendway.js';
import { terrainBoards } from '../workloads.js';

/** Ground of several costs, by default and prepared. */
export const suite: Suite = async function* (settings) {
  const boards = await terrainBoards(settings);
  const jumps = weightedJumps(settings.jpsw);
  yield* races(
    settings,
    { boards, neighbors: 8, queries: 300 },
    ['Default, terrain', wendway({}, { points: 'turns' }), jumps],
    ['Prepared, terrain', prepared({ points: 'turns' }), jumps],
  );
  yield* races(
    settings,
    { boards, neighbors: 4, queries: 100 },
    ['Default, terrain, 4 neighbours', wendway(), easyStar],
    ['Prepared, terrain, 4 neighbours', prepared(), easyStar],
  );
};
