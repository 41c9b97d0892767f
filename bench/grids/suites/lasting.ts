import { timed } from '../../harness/measure.js';
import { Random } from '../../harness/random.js';
import type { Suite } from '../../harness/suite.js';
import { cellAt, type Edit } from '../board.js';
import {
  avoiding,
  edges,
  type Feature,
  links,
  racerWith,
  ruled,
  together,
  turning,
  within,
} from '../features.js';
import { type Heat, mapQueries, type Racer, withRules } from '../heat.js';
import { type Comparison, METHOD, multiples } from '../multiples.js';
import { races } from '../race.js';
import { Scatter } from '../scatter.js';
import { finderFor, runFinder } from '../wendway.js';
import { fewBoards, terrainBoards } from '../workloads.js';

const EARLY_EDITS = 200;
/** Seven edits in ten build a wall. The others make ground dearer or cheaper. */
const NEW_TILES = [0, 0, 0, 0, 0, 0, 0, 1, 3, 6];
const PREPARED: Feature = { isPrepared: true };
/** Each row prepares each map again, so it gets few: a game's, a noisy one and a regular one. */
const FAMILIES = ['dao', 'caves', 'random', 'room', 'rooms'];

const KINDS_OF_QUERY: [string, Feature][] = [
  ['the plain query', {}],
  ['20 thin walls', edges(20, 'wall')],
  ['8 links', links(8)],
  ['wrap-around', ruled({ wraps: true })],
  ['hexagons', ruled({ hexagons: true })],
  ['avoid, 300 cells', avoiding(300)],
  ['within: 5', within(5)],
  ['turnCost: 0.5', turning(0.5)],
];

/** Gives each query the early edits, and one more than the query before it has. */
function underConstruction(heat: Heat): Heat {
  const { board, warmUp, queries } = heat;
  const random = new Random(7);
  const scatter = new Scatter(board, random);
  const ends = [...warmUp, ...queries].flatMap(({ from, to }) => [from, to]);
  const taken = new Set(ends.map((end) => cellAt(board, end)));
  const edits: Edit[] = [];
  let count = EARLY_EDITS;
  return mapQueries(heat, ({ from, to }) => {
    count++;
    while (edits.length < count) {
      const point = scatter.point();
      if (!taken.has(cellAt(board, point))) edits.push({ ...point, tile: random.pick(NEW_TILES) });
    }
    return { from, to, edits: [...edits] };
  });
}

/** Makes the edits that each query adds, and is timed for them. */
function builder(name: 'prepared' | 'unprepared'): Racer {
  return {
    name,
    run(heat) {
      const finder = finderFor(heat);
      const prepareMicros = name === 'prepared' ? timed(() => finder.prepare()).micros : undefined;
      let made = 0;
      const run = runFinder(heat, ({ from, to, edits = [] }) => {
        for (const { x, y, tile } of edits.slice(made)) finder.grid.set(x, y, tile);
        made = edits.length;
        return finder.findPath(from, to);
      });
      return { ...run, prepareMicros };
    },
  };
}

/** What an index gains on other shapes, after edits and for other kinds of query. */
export const suite: Suite = async function* (settings) {
  const course = {
    boards: await terrainBoards(settings),
    neighbors: 8,
    queries: 150,
  } as const;
  yield* races(settings, { ...course, adapt: (heat) => withRules(heat, { hexagons: true }) }, [
    'Hexagons with terrain',
    racerWith('prepared', PREPARED),
    racerWith('unprepared', {}),
  ]);
  const note = `${EARLY_EDITS} cells change after \`prepare()\`, mostly to walls, and one more before each query.`;
  yield* races(settings, { ...course, adapt: underConstruction, note }, [
    'Terrain under construction',
    builder('prepared'),
    builder('unprepared'),
  ]);

  const boards = await fewBoards(settings, 1);
  yield {
    title: 'Prepared, as a multiple of the same query unprepared',
    note: METHOD,
    rows: multiples(
      settings,
      boards.filter(({ family }) => FAMILIES.includes(family)),
      KINDS_OF_QUERY.map(([title, feature]): Comparison => [
        title,
        together(feature, PREPARED),
        feature,
      ]),
    ),
  };
};
