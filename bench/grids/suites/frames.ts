import { setImmediate as nextFrame } from 'node:timers/promises';
import { type FindPathOptions, Pathfinder, Scheduler } from 'wendway';
import { percentile, timed } from '../../harness/measure.js';
import { Random } from '../../harness/random.js';
import { isWanted, type Row, type Suite } from '../../harness/suite.js';
import { type Edit, wallAt } from '../board.js';
import { closestToWall } from '../features.js';
import { generate, type Kind } from '../generate.js';
import { countWrong, type Heat, judgedCost, type Query } from '../heat.js';
import { requireRight } from '../race.js';
import { Scatter } from '../scatter.js';
import { gridOf } from '../wendway.js';
import { TINY_SIZE } from '../workloads.js';

const SIZE = 1024;
const BUDGET = 2;
const LIMIT = 5;
const REQUESTS = 300;
const MOST_FRAMES = 600;
const PROOFS = 3;
const FRAMES_A_DOOR_STAYS = 5;
const REQUESTS_AT_A_DOOR = 60;

/** A map with its requests, and what is built in each frame. */
interface Game {
  heat: Heat;
  options?: FindPathOptions;
  /** By default, all come in the first. */
  requestsAFrame?: number;
  editAt?: (frame: number) => Edit | undefined;
}

function still(kind: Kind, size: number): Game {
  const board = generate(kind, size, 1, REQUESTS);
  return { heat: { board, neighbors: 8, warmUp: [], queries: board.scenarios, proofs: PROOFS } };
}

function building(kind: Kind, size: number): Game {
  const { heat } = still(kind, size);
  const scatter = new Scatter(heat.board, new Random(6));
  return { heat, editAt: () => wallAt(scatter.point()) };
}

/** A wall down the middle, whose only door splits the map's regions each time that it shuts. */
function swingingDoor(kind: Kind, size: number): Game {
  const { heat } = still(kind, size);
  const { tiles } = heat.board;
  const middle = size / 2;
  for (let y = 0; y < size; y++) tiles[y * size + middle] = 0;
  tiles.fill(1, middle * size, (middle + 1) * size);
  const editAt = (frame: number): Edit | undefined => {
    const swings = frame / FRAMES_A_DOOR_STAYS;
    return Number.isInteger(swings) ? { x: middle, y: middle, tile: 1 - (swings % 2) } : undefined;
  };
  const queries = heat.queries.slice(0, REQUESTS_AT_A_DOOR);
  return { heat: { ...heat, queries }, editAt, requestsAFrame: 1 };
}

function goalsInWalls(kind: Kind, size: number): Game {
  const { heat } = still(kind, size);
  return { heat: closestToWall.pose(heat), options: { closest: true } };
}

const GAMES: [string, (kind: Kind, size: number) => Game, Kind][] = [
  ['a wall each frame, caves', building, 'caves'],
  ['a wall each frame, noise', building, 'random'],
  ['a wall each frame, terrain', building, 'terrain'],
  ['a door that splits the map', swingingDoor, 'caves'],
  ['closest, to walls', goalsInWalls, 'caves'],
  ['no edits, caves', still, 'caves'],
];

async function play(title: string, game: Game): Promise<Row> {
  const { heat, options, editAt, requestsAFrame = Infinity } = game;
  const grid = gridOf(heat.board);
  const { value: finder, micros: makingMicros } = timed(() => new Pathfinder(grid));
  const scheduler = new Scheduler({ budget: BUDGET });
  const edits: Edit[] = [];
  const answered: Query[] = [];
  const costs: number[] = [];
  const request = ({ from, to, ends }: Query): void => {
    void scheduler.findPath(finder, from, to, options).then(({ path }) => {
      // An answer must be right for the grid as it is in its own frame.
      const query = { from, to, ends, edits: [...edits] };
      answered.push(query);
      costs.push(judgedCost(heat, query, path));
    });
  };

  const unasked = [...heat.queries];
  const millis: number[] = [];
  while (answered.length < heat.queries.length && millis.length < MOST_FRAMES) {
    unasked.splice(0, requestsAFrame).forEach(request);
    const edit = editAt?.(millis.length);
    const { micros } = timed(() => {
      if (edit) grid.set(edit.x, edit.y, edit.tile);
      scheduler.update();
    });
    if (edit) edits.push(edit);
    millis.push(micros / 1000);
    await nextFrame();
  }
  requireRight(countWrong({ ...heat, queries: answered }, costs), title);
  return {
    game: title,
    'new Pathfinder, ms': makingMicros / 1000,
    frames: millis.length,
    answered: answered.length,
    'first ms': millis[0],
    'median ms': percentile(millis, 50),
    'p99 ms': percentile(millis, 99),
    'longest ms': Math.max(...millis),
    [`over ${LIMIT} ms`]: millis.filter((frame) => frame > LIMIT).length,
  };
}

/** How well the scheduler keeps to its budget. */
export const suite: Suite = async function* (settings) {
  const size = settings.tiny ? TINY_SIZE : SIZE;
  const rows = [];
  for (const [title, setUp, kind] of GAMES) {
    if (isWanted(settings, title)) rows.push(await play(title, setUp(kind, size)));
  }
  yield {
    title: 'Frame times',
    note:
      `A budget of ${BUDGET} ms and up to ${REQUESTS} requests to a new pathfinder on ${size}×${size} cells, ` +
      `until all are answered or ${MOST_FRAMES} frames have passed. A frame includes its edit. ` +
      `Every path is walked, and ${PROOFS} a game are proved the cheapest. ` +
      'Nothing is warmed up, so the first game also meets a cold engine.',
    rows,
  };
};
