import * as v from 'valibot';
import { Grid, type GridShape, type Point, ShapedGrid } from 'wendway';
import { DEFAULT_QUESTION, MAX_REACH, questionOf, type Scene, VIEWS } from '../model/scene.js';
import { CHOICES, DEFAULT_SETTINGS, type Settings } from '../model/settings.js';
import {
  cellCountOf,
  checkSize,
  contains,
  COST_OF,
  gridOf,
  nearestCell,
  type Terrain,
} from '../model/terrain.js';
import { SPEEDS } from '../model/units.js';

const LONGEST_TITLE = 100;
const MOST_UNITS = 5000;
const MOST_FLOORS = 64;

const between = (least: number, most: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.minValue(least), v.maxValue(most));
const whole = (least: number, most = Infinity): v.GenericSchema<number> =>
  v.pipe(between(least, most), v.integer());
const keyOf = <Table extends object>(table: Table): v.GenericSchema<keyof Table & string> =>
  v.picklist(Object.keys(table) as (keyof Table & string)[]);
const offered = <Name extends keyof Settings>(name: Name): v.GenericSchema<Settings[Name]> =>
  v.custom((given) => CHOICES[name].some(([value]) => value === given));

const FLOOR = v.optional(whole(0));
const POINT = v.object({ x: whole(0), y: whole(0), z: FLOOR });
const CORNER = v.object({ x: between(-1e9, 1e9), y: between(-1e9, 1e9) });
const SHAPES = v.object({
  obstacles: v.array(v.pipe(v.array(CORNER), v.minLength(3))),
  cells: v.array(whole(0)),
});
const OFFSET = v.object({ x: between(-0.5, 0.5), y: between(-0.5, 0.5) });
const UNIT = v.object({
  position: v.object({ ...CORNER.entries, z: FLOOR }),
  size: offered('size'),
  speed: v.optional(v.picklist(Object.values(SPEEDS))),
  goal: v.optional(POINT),
  hasArrived: v.optional(v.boolean()),
  isHolding: v.optional(v.boolean()),
});
const EDGE = v.object({ from: POINT, to: POINT, state: v.picklist(['wall', 'one-way']) });
const LINK = v.object({ from: POINT, to: POINT, cost: between(0, 1e100) });

// Whatever is optional below is missing from an earlier format. The first has `smooth` in place of `path`.
const SETTINGS = v.pipe(
  v.object({
    algorithm: offered('algorithm'),
    heuristic: offered('heuristic'),
    weight: offered('weight'),
    neighbors: offered('neighbors'),
    corners: offered('corners'),
    stepCosts: offered('stepCosts'),
    size: offered('size'),
    margin: v.exactOptional(offered('margin')),
    path: v.exactOptional(offered('path')),
    ties: v.exactOptional(offered('ties')),
    radius: v.exactOptional(offered('radius')),
    smooth: v.optional(v.boolean()),
  }),
  v.transform(({ smooth, ...settings }): Settings => ({
    ...DEFAULT_SETTINGS,
    ...(smooth && { path: 'smooth' }),
    ...settings,
  })),
);
const MAP = v.object({
  width: whole(1),
  height: whole(1),
  floorCount: v.optional(whole(2, MOST_FLOORS)),
  layout: v.string(),
  wrap: v.string(),
  cellMetres: v.optional(between(0, 1e100)),
  isWidened: v.optional(v.boolean()),
  shapes: v.optional(SHAPES),
  /** The cells row by row, in runs of one cost. A wall's is null. */
  runCosts: v.array(v.nullable(v.pipe(between(0, 1e100), v.notValue(0)))),
  runLengths: v.array(whole(1)),
  edges: v.optional(v.array(EDGE), []),
  links: v.optional(v.array(LINK), []),
});
const SCENE = v.object({
  title: v.pipe(v.string(), v.maxLength(LONGEST_TITLE)),
  view: keyOf(VIEWS),
  start: POINT,
  goal: POINT,
  settings: v.tuple([SETTINGS, SETTINGS]),
  reach: whole(1, MAX_REACH),
  offsets: v.optional(v.object({ start: OFFSET, goal: OFFSET }), DEFAULT_QUESTION.offsets),
  units: v.optional(v.pipe(v.array(UNIT), v.maxLength(MOST_UNITS)), []),
  map: MAP,
});

/** What a link holds of a scene. */
export function contentOf(scene: Scene): object {
  const title = scene.title.slice(0, LONGEST_TITLE);
  return { ...questionOf(scene), title, map: pack(scene.terrain) };
}

/** The scene that a link of any format holds. Throws, saying why, unless it is sound in every part. */
export function sceneIn(content: unknown): Scene {
  const parsed = v.safeParse(SCENE, content, { abortEarly: true });
  if (!parsed.success) {
    throw new Error(`Its ${v.getDotPath(parsed.issues[0]) ?? 'scene'} is not valid.`);
  }
  const { map, ...scene } = parsed.output;
  const terrain = unpack(map);
  const points: Point[] = [
    scene.start,
    scene.goal,
    ...scene.units.flatMap(({ position, goal = scene.goal }) => [nearestCell(position), goal]),
    ...[...map.edges, ...map.links].flatMap(({ from, to }) => [from, to]),
  ];
  if (!points.every((point) => contains(terrain, point)))
    throw new Error('Something in it is off the map.');
  // The library judges whether the cells of each edge and link can be joined.
  if (map.edges.length + map.links.length > 0) gridOf(terrain);
  return { ...scene, terrain };
}

function pack({ costs, ...shape }: Terrain): object {
  const runCosts: number[] = [];
  const runLengths: number[] = [];
  for (let first = 0, end = 0; first < costs.length; first = end) {
    while (costs[end] === costs[first]) end++;
    runCosts.push(costs[first]);
    runLengths.push(end - first);
  }
  return { ...shape, runCosts, runLengths };
}

function unpack(map: v.InferOutput<typeof MAP>): Terrain {
  const { runCosts, runLengths, ...rest } = map;
  const { width, height } = map;
  checkSize(map);
  const cellCount = runLengths.reduce((sum, length) => sum + length, 0);
  if (cellCount !== cellCountOf(map) || runCosts.length !== runLengths.length) {
    throw new Error('Its cells do not fill its map.');
  }
  const costs = new Float64Array(cellCount);
  let first = 0;
  runLengths.forEach((length, run) => {
    costs.fill(runCosts[run] ?? COST_OF.wall, first, (first += length));
  });
  // The library judges the shape, on a tiny grid whose sides are as odd or even as the map's.
  const [across, down] = [2 + (width % 2), 2 + (height % 2)];
  const shape = { layout: map.layout, wrap: map.wrap } as GridShape;
  const { layout, wrap } = new ShapedGrid(
    Grid.fromCosts(across, down, Array(across * down).fill(1)),
    shape,
  );
  return { ...rest, layout, wrap, costs };
}
