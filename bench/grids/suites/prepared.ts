import type { Suite } from '../../harness/suite.js';
import { canBeBounded, goalBounding, sgch } from '../native-peers.js';
import { races } from '../race.js';
import { prepared } from '../wendway.js';
import { fewBoards, uniformBoards } from '../workloads.js';

/** `prepare()` against C++ pathfinders that build an index. */
export const suite: Suite = async function* (settings) {
  const boards = await fewBoards(settings, 3);
  yield* races(settings, { boards, neighbors: 8 }, [
    'Prepared, every cell',
    prepared(),
    sgch(settings.sgch),
  ]);
  const all = await uniformBoards(settings);
  const dragonAge = all.filter(({ family }) => ['dao', 'da2'].includes(family));
  const small = (dragonAge.length > 0 ? dragonAge : all).filter(canBeBounded);
  const note = 'Only the maps that the peer prepares in seconds.';
  yield* races(settings, { boards: small, neighbors: 8, note }, [
    'Prepared, turning points',
    prepared({ points: 'turns' }),
    goalBounding(settings.goalBounding),
  ]);
};
