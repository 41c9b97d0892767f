import type { Point } from 'wendway';
import type { NavMesh } from 'wendway/mesh';
import { fewBoards } from '../grids/workloads.js';
import { geometricMean, mean, percentile, retained, sum, timed } from '../harness/measure.js';
import { Random } from '../harness/random.js';
import { isWanted, type Row, type Settings, type Suite, type Table } from '../harness/suite.js';
import { groundOf, npmPeers } from './npm-peers.js';
import { runPolyanya } from './polyanya.js';
import { build, hall, type Query, rock, scattered, type Scene, sceneOf } from './scenes.js';

/** Game maps, or the generated ones that stand in for them. */
const FAMILIES = ['dao', 'da2', 'bg512', 'sc1', 'caves', 'rooms'];
const FIRST = 100;

/** Polygon maps: queries against Polyanya, the npm peers, edits, and memory. */
export const suite: Suite = async function* (settings) {
  const { tiny, queries } = settings;
  const boards = (await fewBoards(settings, 3)).filter(({ family }) => FAMILIES.includes(family));
  const rocks = scattered(tiny ? 20 : 1000, 2 * queries);
  const scenes = [...boards.map(sceneOf), rocks];
  for (const scene of scenes) ask(build(scene), scene.queries.slice(-FIRST));
  if (isWanted(settings, 'Queries')) yield queryTable(settings, scenes);
  if (isWanted(settings, 'npm')) yield await npmTable(settings, scenes);
  if (isWanted(settings, 'Edits')) yield editTable(rocks, Math.min(queries, 200));
  if (isWanted(settings, 'Memory')) yield memoryTable(settings, rocks);
};

function ask(mesh: NavMesh, queries: Query[]): { micros: number; length: number }[] {
  return queries.map(({ from, to }) => {
    const { value, micros } = timed(() => mesh.findPath(from, to));
    if (value.status !== 'found') throw new Error(`No path for ${JSON.stringify({ from, to })}`);
    return { micros, length: value.cost };
  });
}

/** The geometric mean of each figure over the scenes of a family. */
function byFamily(rows: Row[]): Row[] {
  return [...new Set(rows.map(({ maps }) => maps))].map((maps) => {
    const own = rows.filter((row) => row.maps === maps);
    const headings = Object.keys(own[0]).filter((name) => typeof own[0][name] === 'number');
    const meanOf = (name: string): number => geometricMean(own.map((row) => Number(row[name])));
    return { ...own[0], ...Object.fromEntries(headings.map((name) => [name, meanOf(name)])) };
  });
}

function queryTable({ polyanya, queries, byMap }: Settings, scenes: Scene[]): Table {
  const rows = scenes.map((scene): Row => {
    const asked = scene.queries.slice(0, 2 * queries);
    const later = (answers: { micros: number }[]): number =>
      mean(answers.slice(asked.length >> 1).map(({ micros }) => micros));
    const first = (answers: { micros: number }[]): number =>
      mean(answers.slice(0, FIRST).map(({ micros }) => micros));
    const mesh = build(scene);
    const plain = ask(mesh, asked);
    const indexed = build(scene);
    const preparation = timed(() => indexed.prepare());
    const prepared = ask(indexed, asked);
    const peer = polyanya ? runPolyanya(polyanya, mesh.triangles(), asked) : undefined;
    plain.forEach(({ length }, index) => {
      if (
        length !== prepared[index].length ||
        Math.abs(length - (peer?.[index].length ?? length)) > 1e-5
      )
        throw new Error(`Lengths differ on ${scene.family} for ${JSON.stringify(asked[index])}`);
    });
    return {
      maps: scene.family,
      points: scene.obstacles.flat().length,
      'first 100, µs': first(plain),
      'later, µs': later(plain),
      'prepared, µs': later(prepared),
      'prepare, ms': preparation.micros / 1000,
      'Polyanya, µs': peer && later(peer),
      'ratio, first 100': peer && first(peer) / first(plain),
      ratio: peer && later(peer) / later(plain),
      'ratio, prepared': peer && later(peer) / later(prepared),
    };
  });
  const families = byFamily(rows);
  return {
    title: 'Queries on polygon maps',
    note:
      `Up to ${2 * queries} different queries a map, asked once each of a new mesh. "Later" is ` +
      'their second half. Every length is checked against Polyanya, which has merged polygons.',
    rows: byMap ? rows : families,
    ratio: polyanya ? geometricMean(families.map(({ ratio }) => Number(ratio))) : undefined,
  };
}

async function npmTable({ queries }: Settings, scenes: Scene[]): Promise<Table> {
  const peers = Object.entries(await npmPeers());
  const firsts = scenes.filter((scene, index) => scene.family !== scenes[index - 1]?.family);
  for (const [, make] of peers) make(groundOf(build(firsts[0]).triangles(), firsts[0].voxel));
  const rows = firsts.flatMap((scene) => {
    const asked = scene.queries.slice(0, 2 * queries);
    const half = asked.length >> 1;
    const built = timed(() => build(scene));
    const own = ask(built.value, asked).slice(half);
    const ground = groundOf(built.value.triangles(), scene.voxel);
    const shrunk = ({ x, y }: Point): Point => ({ x: x / scene.voxel, y: y / scene.voxel });
    const inVoxels = asked.map(({ from, to }) => ({ from: shrunk(from), to: shrunk(to) }));
    return peers.map(([peer, make]): Row => {
      const made = timed(() => make(ground));
      const answers = inVoxels.map((query) => timed(() => made.value(query))).slice(half);
      const excesses = answers.flatMap(({ value: path }, index) =>
        path.length > 0 && lengthOf([path.at(-1)!, inVoxels[half + index].to]) < 2
          ? [(lengthOf(path) * scene.voxel) / own[index].length - 1]
          : [],
      );
      const micros = mean(answers.map((answer) => answer.micros));
      return {
        map: scene.family,
        peer,
        'build, ms': made.micros / 1000,
        'ours, ms': built.micros / 1000,
        'build ratio': made.micros / built.micros,
        'query, µs': micros,
        'ours, µs': mean(own.map((answer) => answer.micros)),
        'query ratio': micros / mean(own.map((answer) => answer.micros)),
        'longer by, %': excesses.length > 0 ? 100 * mean(excesses) : undefined,
        'did not arrive': answers.length - excesses.length,
      };
    });
  });
  return {
    title: 'Polygon maps against the npm peers',
    note:
      'The peers are given the finished floor as triangles, and voxels half a cell wide, or 4 wide ' +
      'among rocks. Our build starts from the polygons. Queries are the later half, unprepared.',
    rows,
  };
}

function lengthOf(path: Point[]): number {
  return sum(
    path.slice(1).map(({ x, y }, index) => Math.hypot(x - path[index].x, y - path[index].y)),
  );
}

function editTable(scene: Scene, count: number): Table {
  const rows = [0, 8].map((radius): Row => {
    const builds = Array.from({ length: 5 }, () => timed(() => build(scene, radius)));
    const mesh = builds[0].value;
    const random = new Random(1);
    const edits = Array.from({ length: count }, () => rock(random, mesh.map.bounds.maxX)).flatMap(
      (polygon) => {
        const { x, y } = polygon[0];
        const cross = (): unknown =>
          mesh.findPath({ x: x - 100, y }, { x: x + 100, y }, { escape: true, closest: true });
        const added = timed(() => [mesh.map.add(polygon), cross()] as const);
        return [added.micros, timed(() => [mesh.map.remove(added.value[0]), cross()]).micros];
      },
    );
    const whole = percentile(
      builds.map(({ micros }) => micros),
      50,
    );
    return {
      radius,
      'build, ms': whole / 1000,
      'edit and query, ms': mean(edits) / 1000,
      ratio: whole / mean(edits),
    };
  });
  return {
    title: `Edits among ${scene.family}`,
    note: 'A rock is added and then removed, and each time a path is found across its place.',
    rows,
  };
}

function memoryTable({ tiny, queries }: Settings, rocks: Scene): Table {
  const rows = [rocks, hall(tiny ? 25 : 100_000, Math.min(queries, 50))].map((scene): Row => {
    const points = scene.obstacles.flat().length;
    const built = retained(() => timed(() => build(scene)));
    const asked = retained(() =>
      mean(ask(built.value.value, scene.queries).map(({ micros }) => micros)),
    );
    return {
      map: scene.family,
      points,
      'build, ms': built.value.micros / 1000,
      'query, µs': asked.value,
      'bytes a point, built': built.bytes / points,
      'after the queries': (built.bytes + asked.bytes) / points,
    };
  });
  return { title: 'Memory of a map and its mesh', rows };
}
