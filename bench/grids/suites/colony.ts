import { setImmediate as nextFrame } from 'node:timers/promises';
import * as wendway from 'wendway';
import type { FloorPoint, Pathfinder, Point } from 'wendway';
import { mean, percentile, timed } from '../../harness/measure.js';
import { Random } from '../../harness/random.js';
import type { Row, Suite } from '../../harness/suite.js';
import { baselineIn, type Library } from '../baseline.js';
import { type Board, cellAt, type Edit, pointOf } from '../board.js';
import { colony, FLOORS, onBoard, onFloors, STAIRS } from '../colony.js';
import { countWrong, type Heat, judgedCost, type Query } from '../heat.js';
import { requireRight } from '../race.js';

const SIZE = 250;
const TINY_SIZE = 30;
const QUERIES = 300;
const PAWNS = 100;
const ITEMS = 500;
const BUDGET = 2;
const EDITS_A_FRAME = 3;
const MOST_FRAMES = 5000;
const PROOFS = 20;

/** A colony as one build holds it. */
interface Game {
  finder: Pathfinder;
  /** From the board to the grid, and back. */
  toGrid: (point: Point) => Point;
  toBoard: (point: Point) => Point;
  /** Takes a point of the board. */
  edit: (edit: Edit) => void;
}

/** A build that has no stacked grids gets the floors side by side, as its manual advised. */
function gameOn({ Grid, Pathfinder, WALL }: Library, board: Board): Game {
  const { width, height, tiles } = board;
  const costOf = (tile: unknown): number => Number(tile) || WALL;
  const floorAt = (_: unknown, z: number): wendway.Grid => {
    const own = new Uint8Array(height * height).map((__, cell) => {
      const point = { x: cell % height, y: Math.floor(cell / height), z };
      return tiles[cellAt(board, onBoard(board, point))];
    });
    return Grid.fromTiles(height, height, own, costOf);
  };
  const isStacked = typeof Grid.stack === 'function';
  const grid = isStacked
    ? (Grid.stack(Array.from({ length: FLOORS }, floorAt)) as unknown as wendway.Grid)
    : Grid.fromTiles(width, height, tiles, costOf);
  const toGrid = (point: Point): Point => (isStacked ? onFloors(board, point) : point);
  for (const [from, to] of board.rules!.links!) {
    if (from < to) grid.link(toGrid(pointOf(board, from)), toGrid(pointOf(board, to)), 1);
  }
  return {
    finder: new Pathfinder(grid),
    toGrid,
    toBoard: (point) => (isStacked ? onBoard(board, point as FloorPoint) : point),
    edit(edit) {
      const { x, y, z } = toGrid(edit) as FloorPoint;
      (grid as wendway.Grid<FloorPoint>).set(x, y, edit.tile, z);
    },
  };
}

function requireAllRight(board: Board, queries: Query[], paths: Point[][], title: string): void {
  const heat: Heat = { board, neighbors: 8, warmUp: [], queries, proofs: PROOFS };
  const costs = queries.map((query, index) => judgedCost(heat, query, paths[index]));
  requireRight(countWrong(heat, costs), title);
}

/** The mean milliseconds of the second half of `queries`. The first half warms up. */
function ask(library: Library, board: Board, queries: Query[], title: string): number {
  const { finder, toGrid, toBoard } = gameOn(library, board);
  const runs = queries.map(({ from, to, ends }) => {
    const [start, goal] = [toGrid(from), ends?.map(toGrid) ?? toGrid(to)];
    return timed(() => finder.findPath(start, goal));
  });
  const paths = runs.map(({ value }) => value.path.map(toBoard));
  requireAllRight(board, queries, paths, title);
  return mean(runs.slice(runs.length >> 1).map(({ micros }) => micros)) / 1000;
}

/** Builds a wall on a random cell of a floor, or digs it out if it is one. */
function randomEdit(board: Board, tiles: Uint8Array, random: Random): Edit {
  const [x, y, z] = [board.height, board.height, FLOORS].map((limit) => random.below(limit));
  const point = onBoard(board, { x, y, z });
  const cell = cellAt(board, point);
  return { ...point, tile: (tiles[cell] = Number(tiles[cell] === 0)) };
}

/** The milliseconds of each frame that it takes to answer `queries`, which all come in the first. */
async function play(
  library: Library,
  board: Board,
  queries: Query[],
  editsAFrame: number,
): Promise<{ millis: number[]; answered: number }> {
  const { finder, toGrid, toBoard, edit } = gameOn(library, board);
  const scheduler = new library.Scheduler({ budget: BUDGET });
  const [tiles, random] = [board.tiles.slice(), new Random(3)];
  const edits: Edit[] = [];
  const answers: { query: Query; path: Point[]; editCount: number }[] = [];
  for (const query of queries) {
    void scheduler
      .findPath(finder, toGrid(query.from), toGrid(query.to))
      .then(({ path }) => answers.push({ query, path, editCount: edits.length }));
  }
  const millis: number[] = [];
  while (scheduler.pending > 0 && millis.length < MOST_FRAMES) {
    const batch = Array.from({ length: editsAFrame }, () => randomEdit(board, tiles, random));
    edits.push(...batch);
    const { micros } = timed(() => {
      batch.forEach(edit);
      scheduler.update();
    });
    millis.push(micros / 1000);
    await nextFrame();
  }
  // An answer must be right for the grid as it was in its own frame.
  const judged = random.shuffled(answers);
  requireAllRight(
    board,
    judged.map(({ query: { from, to }, editCount }) => ({
      from,
      to,
      edits: edits.slice(0, editCount),
    })),
    judged.map(({ path }) => path.map(toBoard)),
    'A colony in frames',
  );
  return { millis, answered: answers.length };
}

/** Queries, hauling and frames on the floors of a colony sim. */
export const suite: Suite = async function* (settings) {
  const size = settings.tiny ? TINY_SIZE : SIZE;
  const board = colony(size, 2 * QUERIES);
  const builds: [string, Library][] = [['wendway', wendway]];
  if (settings.baseline) builds.push(['the baseline', await baselineIn(settings.baseline)]);
  const trips: Query[] = board.scenarios;
  const ends = trips.slice(-ITEMS).map(({ to }) => to);
  const jobs: [string, Query[]][] = [
    ['between two random cells', trips],
    [
      `${PAWNS} pawns, each to the nearest of ${ITEMS} items`,
      trips.slice(0, 2 * PAWNS).map(({ from, to }) => ({ from, to, ends })),
    ],
  ];
  yield {
    title: 'A colony: queries',
    note:
      `${FLOORS} floors of ${size}×${size} cells with caves, mud, huts and ${STAIRS} stairs between ` +
      `each two, unprepared. Every path is walked, and ${PROOFS} a row are proved the cheapest.`,
    rows: jobs.map(([query, queries]): Row => {
      const [ours, theirs] = builds.map(([, library]) => ask(library, board, queries, query));
      return { query, 'ms each': ours, 'the baseline, ms': theirs, ratio: theirs && theirs / ours };
    }),
  };

  const rows: Row[] = [];
  for (const [build, library] of builds) {
    for (const editsAFrame of [0, EDITS_A_FRAME]) {
      const { millis, answered } = await play(library, board, trips.slice(0, QUERIES), editsAFrame);
      rows.push({
        build,
        'edits a frame': editsAFrame,
        frames: millis.length,
        answered,
        'median ms': percentile(millis, 50),
        'p99 ms': percentile(millis, 99),
        'longest ms': Math.max(...millis),
      });
    }
  }
  yield {
    title: 'A colony: frames',
    note:
      `${QUERIES} requests to a new pathfinder, with a budget of ${BUDGET} ms, until all are answered ` +
      `or ${MOST_FRAMES} frames have passed. An edit builds a wall on a random cell, or digs out the ` +
      'one that is there. A frame includes its edits.',
    rows,
  };
};
