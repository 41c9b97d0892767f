import { deflateSync } from 'node:zlib';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as wendway from 'wendway';
import { Replay } from 'wendway/render';
import type { PathAnswer } from '../../playground/model/answers.js';
import { freshSceneOf } from '../../playground/model/opening.js';
import { READY_SCENES, readyScene } from '../../playground/model/ready-scenes.js';
import { DEFAULT_QUESTION, motionOf, type Scene } from '../../playground/model/scene.js';
import { DEFAULT_SETTINGS, optionsOf, type Settings } from '../../playground/model/settings.js';
import type { Source } from '../../playground/model/source.js';
import { gridOf, makeTerrain } from '../../playground/model/terrain.js';
import { Trace } from '../../playground/model/trace.js';
import { codeOf } from '../../playground/sharing/code.js';
import { decodeScene, encodeScene } from '../../playground/sharing/link.js';
import { textMapOf } from '../../playground/sharing/text-map.js';
import { readFiles } from '../../playground/worker/maps.js';
import { Solver } from '../../playground/worker/solver.js';
import FIRST_LINKS from './fixtures/first-links.json' with { type: 'json' };
import SECOND_LINKS from './fixtures/second-links.json' with { type: 'json' };
import THIRD_LINKS from './fixtures/third-links.json' with { type: 'json' };
import { ROOM, YARD } from './samples.js';
import { runCode } from './run-code.js';

const RUNS = { seed: 7, numRuns: 80 };
const [WIDTH, HEIGHT] = [8, 6];

const points = fc.record(
  { x: fc.nat(WIDTH - 1), y: fc.nat(HEIGHT - 1) },
  { noNullPrototype: true },
);
const scenes: fc.Arbitrary<Scene> = fc
  .record({
    costs: fc.array(fc.constantFrom(1, 1, 1, 1, 0.5, 2, 5, 1.37, Infinity), {
      minLength: WIDTH * HEIGHT,
      maxLength: WIDTH * HEIGHT,
    }),
    layout: fc.constantFrom('square', 'square', 'hex-odd-rows', 'staggered-even-columns'),
    wrap: fc.constantFrom('none', 'x'),
    start: points,
    goal: points,
    settings: fc.record({
      algorithm: fc.constantFrom('astar', 'dijkstra', 'greedy', 'bfs', 'dfs'),
      heuristic: fc.constantFrom('derived', 'euclidean'),
      weight: fc.constantFrom(1, 3),
      neighbors: fc.constantFrom(4, 8),
      corners: fc.constantFrom('avoid', 'cut'),
      stepCosts: fc.constantFrom('exact', 'rounded', 'equal'),
      size: fc.constantFrom(1, 1, 2),
      margin: fc.constantFrom(0, 0, 2),
      path: fc.constantFrom('cells', 'smooth'),
      ties: fc.constantFrom('any', 'fewer-turns'),
      radius: fc.constant(0),
    }),
  })
  .map(({ costs, layout, wrap, settings, ...ends }) => ({
    ...DEFAULT_QUESTION,
    ...ends,
    title: 'A scene',
    terrain: {
      width: WIDTH,
      height: HEIGHT,
      layout,
      wrap,
      costs: Float64Array.from(costs),
      edges: [],
      links: [],
    },
    settings: [settings, DEFAULT_SETTINGS],
  }));

const solve = (scene: Scene) => new Solver(scene.terrain).solve(scene, new Map()) as PathAnswer[];

const withSettings = (scene: Scene, change: Partial<Settings>): Scene => ({
  ...scene,
  settings: [{ ...scene.settings[0], ...change }, scene.settings[1]],
});

async function sceneIn(files: Record<string, string>, options = {}) {
  const blobs = Object.entries(files).map(([name, text]) => ({ name, blob: new Blob([text]) }));
  return freshSceneOf((await readFiles({ id: '', files: blobs, options })) as Source, 'learn');
}

/** How near a route comes to the middle of a cell, by some measure of length. */
function gapBetween(route: wendway.Point[], cell: wendway.Point, measure) {
  const gaps = route.slice(1).flatMap((to, leg) =>
    Array.from({ length: 101 }, (_, hundredths) => {
      const gapAlong = (axis: 'x' | 'y') =>
        Math.abs(
          route[leg][axis] + ((to[axis] - route[leg][axis]) * hundredths) / 100 - cell[axis],
        );
      return measure(gapAlong('x'), gapAlong('y'));
    }),
  );
  return Math.min(...gaps);
}

test.each([0.03, 0.11, 0.18])(
  'waypoints keep a robot of radius %s clear of walls',
  async (radius) => {
    const room = {
      ...(await sceneIn(ROOM, { radius })),
      start: { x: 0, y: 3 },
      goal: { x: 8, y: 3 },
    };
    const [{ route }] = solve(withSettings(room, { path: 'waypoints' }));
    const toEdge = (across, down) => Math.hypot(Math.max(across - 0.5, 0), Math.max(down - 0.5, 0));
    expect(route.length).toBeGreaterThan(2);
    expect(0.1 * gapBetween(route, { x: 4, y: 3 }, toEdge)).toBeGreaterThanOrEqual(radius);
  },
);

test('waypoints keep the whole of a big unit out of walls', () => {
  const terrain = makeTerrain(11, 5, (x, y) => (x === 5 && y === 3 ? Infinity : 1));
  const scene = {
    ...readyScene('blank').scene,
    terrain,
    start: { x: 0, y: 2 },
    goal: { x: 8, y: 2 },
  };
  const [{ route }] = solve(withSettings(scene, { path: 'waypoints', size: 3 }));
  // A route is that of the top left cell, which is at (4,2) when the middle is on the wall.
  expect(gapBetween(route, { x: 4, y: 2 }, Math.max)).toBeCloseTo(2, 5);
});

test('a text map that the page saved opens as it was', async () => {
  const reopens = async ({ terrain, start, goal }: Scene) => {
    const squares = { ...terrain, layout: 'square', wrap: 'none' } as const;
    const { text } = textMapOf({ ...readyScene('blank').scene, terrain: squares, start, goal });
    expect(await sceneIn({ 'map.txt': text })).toMatchObject({ terrain: squares, start, goal });
  };
  await fc.assert(fc.asyncProperty(scenes, reopens), RUNS);
  await reopens(readyScene('terrain').scene);
  await reopens({
    ...readyScene('wall-4').scene,
    terrain: makeTerrain(8, 5, (x, y) => 1.1 + x / 7 + y * 3),
  });
});

test('a trace holds what explain said, and its open list foretells the next step', () => {
  const holds = (scene: Scene) => {
    const { terrain, settings, start, goal } = scene;
    const finder = new wendway.Pathfinder(gridOf(terrain), optionsOf(settings[0], terrain.layout));
    const steps = [...finder.explain(start, goal)];
    const trace = new Trace(solve(scene)[0].trace!);
    const replay = new Replay();
    expect(trace.data.length).toBe(steps.length);
    steps.forEach((step, before) => {
      expect(trace.openListAt(before, 1).first).toEqual([step.current]);
      expect(trace.stepAt(before + 1)).toEqual(step);
      replay.apply(step);
      expect(trace.openListAt(before + 1, 0).size).toBe(replay.openList().length);
      const known = replay
        .cells()
        .map(({ state, ...cell }) => ({ ...cell, isOpen: state === 'open' }));
      expect(known.map((cell) => trace.cellAt(cell, before + 1))).toEqual(known);
    });
  };
  fc.assert(fc.property(scenes, holds), RUNS);
  holds(withSettings(readyScene('welcome').scene, { stepCosts: 'equal' }));
});

test('the code of a scene finds what the page shows', () => {
  const agrees = (scene: Scene) => {
    const results = solve(scene).map(({ result }) => [result.status, result.cost, result.path]);
    expect(runCode(codeOf(scene))).toEqual(results);
  };
  fc.assert(fc.property(scenes, agrees), RUNS);
  for (const name of Object.keys(READY_SCENES)) {
    const { scene } = readyScene(name);
    if (!motionOf(scene)) agrees(scene);
  }
  const { scene } = readyScene('wall-4');
  agrees({ ...scene, terrain: makeTerrain(20, 20, (x, y) => 1 + x / 7 + y / 11) });
  expect(runCode(codeOf({ ...scene, view: 'range', reach: 1 }))).toEqual([[5, []]]);
  expect(runCode(codeOf({ ...scene, view: 'field' }))[0][0]).toBe(9);
});

test("an exact path goes by a Tiled map's own shapes, and by what is painted", async () => {
  const scene = withSettings(await sceneIn({ 'yard.tmx': YARD }, { wallLayer: 'Walls' }), {
    path: 'exact',
  });
  const costAfter = (paint: [number, number][], change = {}) => {
    const terrain = { ...scene.terrain, costs: scene.terrain.costs.slice() };
    const [{ result }] = new Solver(terrain).solve(
      withSettings(scene, change),
      new Map(paint),
    ) as PathAnswer[];
    expect(runCode(codeOf({ ...withSettings(scene, change), terrain }))[0][1]).toBe(result.cost);
    return result.cost;
  };
  expect(costAfter([], { path: 'cells' })).toBe(Infinity);
  expect(costAfter([], { radius: 0.25 })).toBe(4);
  expect(costAfter([], { radius: 0.4 })).toBe(Infinity);
  expect(costAfter([[8, Infinity]])).toBeGreaterThan(4.1);
  expect(await decodeScene(await encodeScene(scene))).toEqual({ ...scene, source: undefined });
});

test('an exact path heeds fences, oblong tiles, and just where a named point is', async () => {
  const fence = '<object x="10" y="0"><polyline points="0,0 0,20"/></object>';
  const map = YARD.replace('</objectgroup>', `${fence}$&`).replace('x="5" y="15"', 'x="2" y="10"');
  const routeOn = async (text: string) => {
    const scene = await sceneIn({ 'yard.tmx': text }, { wallLayer: 'Walls' });
    const [{ result }] = solve(withSettings(scene, { path: 'exact' }));
    return result.path.map(({ x, y }) => [x, y].map((length) => Number(length.toFixed(2))));
  };
  const route = await routeOn(map);
  expect([route[0], route[1], route.at(-1)].flat()).toEqual([0.2, 1, 1, 2, 4.5, 1.5]);
  const widened = map.replace(/ (x|tilewidth)="(\d+)"| (width)="(6)"/g, (text) =>
    text.replace(/\d+/, (length) => `${2 * Number(length)}`),
  );
  expect(await routeOn(widened)).toEqual(route);
});

test('a text map gives by flag an end that would change its ground', () => {
  const terrain = makeTerrain(4, 1, (x) => [1, 0.5, 1.5, 5][x]);
  const ends = { start: { x: 0, y: 0 }, goal: { x: 3, y: 0 } };
  expect(textMapOf({ ...readyScene('blank').scene, terrain, ...ends })).toEqual({
    text: 'Ends: 0,0 to 3,0\n\nCosts: a is 1.5\n\nSra5\n',
    flags: ['--costs r=0.5,a=1.5'],
    ends: ['--to 3,0'],
  });
});

describe('a link', () => {
  const map = {
    width: 2,
    height: 1,
    layout: 'square',
    wrap: 'none',
    runCosts: [1],
    runLengths: [2],
  };
  const sound = {
    ...DEFAULT_QUESTION,
    title: '',
    start: { x: 0, y: 0 },
    goal: { x: 1, y: 0 },
    map,
  };
  const linkTo = (scene: object) =>
    `v2.${deflateSync(JSON.stringify(scene)).toString('base64url')}`;
  const withMap = (change: object) => linkTo({ ...sound, map: { ...map, ...change } });

  test('gives back its scene', async () => {
    const survives = async (scene: Scene) => {
      expect(await decodeScene(await encodeScene(scene))).toEqual(scene);
    };
    await fc.assert(fc.asyncProperty(scenes, survives), RUNS);
    expect((await decodeScene(linkTo(sound))).terrain.costs).toEqual(Float64Array.of(1, 1));
    for (const name of ['passages', 'warehouse', 'hexagons', 'floors', 'polygons', 'crossing']) {
      const { ready: _, ...shared } = readyScene(name).scene;
      await survives({
        ...shared,
        offsets: { start: { x: 0.3, y: -0.5 }, goal: { x: 0, y: 0.1 } },
      });
    }
    const { scene } = readyScene('large');
    const { costs } = (await decodeScene(await encodeScene(scene))).terrain;
    expect(costs.every((cost, index) => cost === scene.terrain.costs[index])).toBe(true);
  });

  test('of the first release opens whole', async () => {
    const { ready: _, ...roads } = readyScene('terrain').scene;
    expect(await decodeScene(FIRST_LINKS.roads)).toEqual(roads);
    expect(await decodeScene(FIRST_LINKS.crowd)).toMatchObject({ view: 'crowd' });
    expect(await decodeScene(FIRST_LINKS.hexagons)).toMatchObject({
      title: 'Hexagons “on” a ring',
      view: 'compare',
      start: { x: 0, y: 1 },
      goal: { x: 3, y: 0 },
      reach: 5,
      settings: [
        {
          algorithm: 'greedy',
          heuristic: 'euclidean',
          weight: 1.25,
          neighbors: 4,
          corners: 'squeeze',
          stepCosts: 'equal',
          size: 3,
          path: 'smooth',
        },
        {
          algorithm: 'auto',
          heuristic: 'diagonal',
          weight: 0,
          neighbors: 8,
          corners: 'cut',
          stepCosts: 'rounded',
          size: 1,
          path: 'cells',
        },
      ],
      terrain: {
        width: 4,
        height: 2,
        layout: 'hex-odd-rows',
        wrap: 'x',
        costs: Float64Array.of(1, Infinity, 0.5, 1.37, 1, 2, 5, Infinity),
      },
    });
  });

  test('of release 0.2 opens whole', async () => {
    const { ready: _, ...passages } = readyScene('passages').scene;
    expect(await decodeScene(SECOND_LINKS.passages)).toEqual({
      ...withSettings(passages, { path: 'waypoints', radius: 0.25, margin: 2 }),
      goal: { x: 13, y: 5 },
      offsets: { start: { x: 0, y: 0 }, goal: { x: 0.3, y: 0.2 } },
    });
    const { view, units } = await decodeScene(SECOND_LINKS.fleet);
    expect([view, units.length]).toEqual(['fleet', 16]);
    expect(units.slice(0, 2)).toEqual([
      { position: { x: 1, y: 2 }, size: 1, goal: { x: 6, y: 4 } },
      { position: { x: 2, y: 1 }, size: 1 },
    ]);
    const room = await decodeScene(SECOND_LINKS.room);
    expect(room).toMatchObject({ title: 'room.yaml', terrain: { cellMetres: 0.1 } });
    expect(solve(room)[0].result.cost).toBeCloseTo(12.07);
  });

  test('of release 0.3 opens whole', async () => {
    const { ready: _, ...floors } = readyScene('floors').scene;
    floors.terrain.costs[2 * 81 + 3] = 5;
    expect(await decodeScene(THIRD_LINKS.floors)).toEqual(floors);
    expect(solve(await decodeScene(THIRD_LINKS.yard))[0].result.cost).toBeCloseTo(4.48);
    expect(await decodeScene(THIRD_LINKS.crowd)).toMatchObject({
      view: 'crowd',
      units: [
        { position: { x: 0, y: 0 }, size: 1, speed: 7, goal: { x: 6, y: 0 } },
        { position: { x: 0, y: 4 }, size: 1, speed: 2, isHolding: true },
      ],
    });
  });

  test.each([
    ['no scene', 'chapter-2', /does not hold a scene/],
    ['a later format', 'v4.AAAA', /format 4, but this playground reads 1 to 3/],
    ['stray characters', 'v1.<b>', /damaged/],
    ['too many characters', `v1.${'A'.repeat(100_000)}`, /longer than the limit/],
    ['too much within', linkTo({ title: ' '.repeat(5e6) }), /too large/],
    ['a huge map', withMap({ width: 1e5, height: 1e5, runLengths: [1e10] }), /at most/],
    ['too many cells', withMap({ runLengths: [1e12] }), /do not fill/],
    ['a cost of 0', withMap({ runCosts: [0] }), /map\.runCosts\.0 is not valid/],
    ['code for a layout', withMap({ layout: "'+alert(1)+'" }), /layout must be one of/],
    ['an unknown view', linkTo({ ...sound, view: 'constructor' }), /view is not valid/],
    ['a goal off the map', linkTo({ ...sound, goal: { x: 2, y: 0 } }), /off the map/],
    ['a floor that is not there', linkTo({ ...sound, goal: { x: 0, y: 0, z: 1 } }), /off the map/],
    [
      'a thin wall within one cell',
      withMap({ edges: [{ from: sound.goal, to: sound.goal, state: 'wall' }] }),
      /different cells/,
    ],
  ])('is refused for %s', async (_, fragment, message) => {
    await expect(decodeScene(fragment)).rejects.toThrow(message);
  });

  test('is not made for a map that would not fit in one', async () => {
    const terrain = makeTerrain(300, 300, (x, y) => 2 + Math.sin(x * 300 + y));
    await expect(encodeScene({ ...readyScene('blank').scene, terrain })).rejects.toThrow(
      /too detailed/,
    );
  });
});
