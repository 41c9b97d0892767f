import { expect, test } from 'vitest';
import { SCENES } from '../../bench/crowd/scenes.js';
import { Random } from '../../bench/harness/random.js';
import { Referee } from './referee.js';

const CASES = SCENES.flatMap((scene) => [0, 1, 2].map((seed) => ({ ...scene, seed })));

test.for(CASES)('$name, in variation $seed, within $limit s', ({ make, limit, seed }) => {
  const { crowd } = make(new Random(seed), seed === 2 ? 'polygons' : 'grid');
  new Referee(crowd).settle(limit);
  expect(crowd.units.filter(({ status }) => status !== 'arrived')).toEqual([]);
});
