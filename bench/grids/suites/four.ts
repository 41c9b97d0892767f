import type { Suite } from '../../harness/suite.js';
import { l1PathFinder } from '../npm-peers.js';
import { races } from '../race.js';
import { prepared, wendway } from '../wendway.js';
import { fewBoards } from '../workloads.js';

const TURNS = { points: 'turns' } as const;

/** Four neighbours, by default and prepared, against the fastest search for them. */
export const suite: Suite = async function* (settings) {
  const boards = await fewBoards(settings, 4);
  yield* races(
    settings,
    { boards, neighbors: 4, queries: 300 },
    ['Default, 4 neighbours', wendway({}, TURNS), l1PathFinder],
    ['Prepared, 4 neighbours', prepared(TURNS), l1PathFinder],
  );
};
