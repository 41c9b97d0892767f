import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  closeSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { BIN, MANIFEST, openField, scratch, wendway } from './helpers.js';

const WALL = 'examples/maps/wall.txt';
const file = scratch();

test('prints its version', () => {
  expect(wendway('--version')).toMatchObject({ status: 0, stdout: `${MANIFEST.version}\n` });
});

test.each(['path', 'explain', 'scen', 'info', 'route'])('%s has help with examples', (name) => {
  const { status, stdout } = wendway(`help ${name}`);
  expect(status).toBe(0);
  expect(stdout).toMatch(new RegExp(`Examples:\n  wendway ${name} `));
});

test.each([
  ['', 'Usage: wendway'],
  ['pth', 'Did you mean path?'],
  ['path', "missing required argument 'map'"],
  [`path ${WALL} --neighbours 4`, 'Did you mean --neighbors?'],
  [`path ${WALL} --neighbors 6`, 'Expected 4 or 8'],
  [`path ${WALL} --step-costs 14,10`, 'the diagonal not the smaller'],
  [`path ${WALL} --costs .=0`, 'above 0'],
  [`path ${WALL} --costs r`, 'Expected TILE=COST'],
  [`path ${WALL} --to 9,9`, 'wall.txt: --to 9,9 is not a cell of this 7x5 map'],
  [`path ${WALL} --from 1.5,2`, '--from 1.5,2 is not a cell'],
  [`path ${WALL} --from home`, "or one of 'S', 'G'"],
  [`path ${WALL} --units metres`, 'measured in cells'],
  [`path ${WALL} --out route.gif`, '.svg or .png'],
  [`path ${WALL} --out no/such/route.svg`, 'cannot write it'],
  ['path missing.txt', 'missing.txt: cannot read it: there is no such file'],
  ['info examples', 'examples: cannot read it: it is a folder'],
  ['path -', 'standard input: it is empty'],
])('refuses `%s` with status 2 and no stack trace', (line, message) => {
  const { status, stdout, stderr } = wendway(line);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test('colours only when it should', () => {
  const isColored = (env: object) => wendway(`path ${WALL}`, { env }).stdout.includes('\u001b[');
  const settings = [{}, { FORCE_COLOR: '1' }, { FORCE_COLOR: '1', NO_COLOR: '1' }];
  expect(settings.map(isColored)).toEqual([false, true, false]);
});

test('passes no control characters into a message', () => {
  const { stderr } = wendway('path \u001b[2Jmap');
  expect(stderr).toContain('\\u001b[2Jmap');
  expect(stderr).not.toContain('\u001b');
});

test('streams, and stops quietly when its reader does', async () => {
  // Printed whole, these million steps would run to gigabytes.
  const child = spawn(process.execPath, [BIN, 'explain', '-', '--algorithm', 'dijkstra']);
  child.stdin.end(openField(1000));
  let errors = '';
  child.stderr.on('data', (text) => (errors += text));
  await once(child.stdout, 'data');
  child.stdout.destroy();
  const [status] = await once(child, 'close');
  expect([status, errors]).toEqual([0, '']);
});

test('says so when its output cannot be written', () => {
  const readOnly = openSync(WALL, 'r');
  const { status, stderr } = spawnSync(process.execPath, [BIN, 'path', WALL], {
    stdio: ['ignore', readOnly, 'pipe'],
    encoding: 'utf8',
  });
  closeSync(readOnly);
  expect([status, stderr]).toEqual([2, expect.stringContaining('cannot write the output')]);
});

test('exits with 2 when an error cannot be printed', () => {
  const readOnly = openSync(WALL, 'r');
  const { status } = spawnSync(process.execPath, [BIN, 'path', 'missing.txt'], {
    stdio: ['ignore', 'ignore', readOnly],
  });
  closeSync(readOnly);
  expect(status).toBe(2);
});

test.skipIf(process.platform === 'win32').each([
  ['path', WALL],
  ['path', WALL, '--mesh'],
  ['explain', WALL],
  ['prepare', WALL],
  ['fleet', 'examples/maps/yard.map.scen', '--units', '1'],
])('a failed --out of %s leaves the file that was there', (...words) => {
  const out = file(`${words[0]}/kept.svg`, 'earlier work');
  const withNoRoom = ['-c', 'ulimit -f 0; exec "$@"', 'sh', process.execPath, BIN];
  const { status, stderr } = spawnSync('sh', [...withNoRoom, ...words, '--out', out]);
  expect([status, String(stderr)]).toEqual([2, expect.stringContaining('cannot write it')]);
  expect(readFileSync(out, 'utf8')).toBe('earlier work');
  expect(readdirSync(dirname(out))).toEqual(['kept.svg']);
});

test.skipIf(process.platform === 'win32')('--out writes through a link, and keeps the mode', () => {
  const [real, link] = [file('real.svg', 'earlier work'), file('link.svg')];
  chmodSync(real, 0o660);
  symlinkSync(real, link);
  expect(wendway(`path ${WALL} --out`, { args: [link] }).status).toBe(0);
  expect(readFileSync(real, 'utf8')).toMatch(/^<svg/);
  expect([lstatSync(link).isSymbolicLink(), statSync(real).mode & 0o777]).toEqual([true, 0o660]);
});
