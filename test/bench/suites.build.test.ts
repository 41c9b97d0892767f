import { execFileSync, spawnSync } from 'node:child_process';
import { dirname } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { SUITES } from '../../bench/suites.js';
import { scratch } from '../cli/helpers.js';

const file = scratch();

function bench(...args: string[]) {
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ['build/bench/main.js', '--tiny', '--json', ...args],
    { encoding: 'utf8' },
  );
  return { status, stderr, tables: JSON.parse(stdout).tables };
}

beforeAll(() => {
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'bench']);
});

test.for(Object.keys(SUITES))('the suite %s runs on a tiny input', (name) => {
  const { status, stderr, tables } = bench(name);
  expect([status, stderr]).toEqual([0, '']);
  expect(tables).not.toEqual([]);
  for (const { rows, note } of tables) {
    if (rows.length === 0) expect(note).toMatch(/^Left out/);
    // A figure that is not a number arrives as null.
    expect(rows.flatMap(Object.values)).not.toContain(null);
  }
});

test('another build can be raced against', () => {
  const { status, tables } = bench('jump', '--baseline', 'dist');
  expect(status).toBe(0);
  expect(tables.at(-1).title).toMatch(/against the baseline$/);
  expect(tables.at(-1).ratio).toBeGreaterThan(0);
});

test('a changing map is played through, and a wrong length fails the run', () => {
  file('dynamic/room.patch', 'type patch\npatches 1\npatch 0\nheight 2\nwidth 1\nmap\n@\n@\n');
  const play = (length: number) => {
    const header = 'version 2\nheight 3\nwidth 3\ncost 1 octile\npatch room.patch\ncommands';
    const commands = `Q 0 0 0 2 0 2\nP 1 0 1 0\nQ 1 0 0 2 0 ${length}\nP 2 0 1 1\nQ 2 0 0 2 0 -1`;
    const scenario = file('dynamic/room.scen', `${header}\n${commands}\n`);
    return bench('dynamic', '--maps', dirname(dirname(scenario)));
  };
  expect(play(6).tables[0].rows[0]).toMatchObject({ queries: 3, 'cells set': 4 });
  expect(play(2)).toMatchObject({ status: 1, stderr: expect.stringContaining('wrong answers') });
});
