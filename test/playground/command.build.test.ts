import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { Grid } from 'wendway';
import type { PathAnswer } from '../../playground/model/answers.js';
import { readyScene } from '../../playground/model/ready-scenes.js';
import { CHOICES, DEFAULT_SETTINGS, type Settings } from '../../playground/model/settings.js';
import { makeTerrain, terrainOf } from '../../playground/model/terrain.js';
import { codeOf } from '../../playground/sharing/code.js';
import { commandsOf } from '../../playground/sharing/command.js';
import { textMapOf } from '../../playground/sharing/text-map.js';
import { Solver } from '../../playground/worker/solver.js';
import { COMMAND, folderWith } from './harness.js';
import { runCode } from './run-code.js';

/** Each rule for corners gives its own way, and the biggest unit can go round. */
const FIELD = {
  ...readyScene('blank').scene,
  start: { x: 0, y: 0 },
  goal: { x: 11, y: 1 },
  terrain: terrainOf(
    Grid.fromText(
      `
      ......#....2....
      .....#..........
      ....r#.....5....
      ....r#.22.......
      ....r...2.......
      ..2.rrrrrr......
      ..22............
      ................`,
      { r: 0.5 },
    ),
  ),
};

/** The widest round unit can go round its pillar. */
const HALL = {
  ...readyScene('blank').scene,
  terrain: makeTerrain(32, 20, (x, y) => (x === 15 && y === 10 ? Infinity : 1)),
};

const changes = Object.entries(CHOICES).flatMap(([name, choices]) =>
  choices
    .filter(([value]) => value !== DEFAULT_SETTINGS[name])
    .map(([value]) => [name, value] as const),
);

test.each(changes)('the page, its code and its command agree where %s is %s', (name, value) => {
  // Jump points take only even ground.
  const isWide = name === 'radius' && Number(value) > 0.5;
  const ready = value === 'jps' ? readyScene('wall-8').scene : isWide ? HALL : FIELD;
  const path = isWide ? 'exact' : name === 'radius' ? 'waypoints' : 'cells';
  const settings = { ...DEFAULT_SETTINGS, path, [name]: value } as Settings;
  const scene = { ...ready, settings: [settings, settings] as const };
  const [{ result }] = new Solver(scene.terrain).solve(scene, new Map()) as PathAnswer[];
  expect(result.status).toBe('found');
  expect(runCode(codeOf(scene))).toEqual([[result.status, result.cost, result.path]]);

  const [command] = commandsOf(scene, 'map.txt');
  const cwd = folderWith({ 'map.txt': textMapOf(scene).text });
  const [, ...args] = command.split(' ');
  const { stdout } = spawnSync(process.execPath, [COMMAND, ...args, '--json'], {
    cwd,
    encoding: 'utf8',
  });
  expect(JSON.parse(stdout)).toMatchObject({
    cost: expect.closeTo(result.cost, 9),
    path: result.path.map(({ x, y }) => ({ x: expect.closeTo(x, 6), y: expect.closeTo(y, 6) })),
  });
});
