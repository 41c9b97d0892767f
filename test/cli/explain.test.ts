import { expect, test } from 'vitest';
import { Grid, Pathfinder } from 'wendway';
import { Lesson } from '../../src/cli/lesson.js';
import { Places } from '../../src/cli/places.js';
import { openQuery } from '../../src/cli/query.js';
import { openField, wendway, wendwayJson } from './helpers.js';

const WALL = 'examples/maps/wall.txt';
const TEXTBOOK = `explain ${WALL} --step-costs 10,14 --heuristic manhattan`;

test('shows F top left, G bottom left, H bottom right and the way to the parent', () => {
  expect(wendway(`${TEXTBOOK} --step 1`).stdout).toContain(
    [
      '│60     │40     │40     │#######│       │       │       │',
      '│   →   │  «S»  │   ←   │#######│       │   G   │       │',
      '│10   50│0    40│10   30│#######│       │       │       │',
    ].join('\n'),
  );
});

test('prints every step when piped, and ends on the path', () => {
  const { status, stdout } = wendway(TEXTBOOK);
  const { steps, result } = wendwayJson(TEXTBOOK);
  expect(status).toBe(0);
  expect([stdout.match(/^Step \d+\./gm)?.length, steps.length]).toEqual([
    result.expanded,
    result.expanded,
  ]);
  expect(stdout).toMatch(/This is the goal.*\nPath from \(1,2\) to \(5,2\): cost 68/);
});

test("gives the library's own steps as JSON", () => {
  const steps = new Pathfinder(Grid.fromText('S.\n.G')).explain({ x: 0, y: 0 }, { x: 1, y: 1 });
  expect(wendwayJson('explain -', { input: 'S.\n.G' }).steps).toEqual([...steps]);
});

test('shows the part of a large map around the current cell', () => {
  const { stdout } = wendway('explain - --step 50', { input: openField(200) });
  expect(stdout).toMatch(/«↖»[^]*Cells \(4\d,4\d\) to \(5\d,5\d\) of 200×200/);
});

test.each([
  ['', 'cut off'],
  ['--from 1,0', 'the start is a wall'],
])('exits with 1 when there is no path, given `%s`', (flags, reason) => {
  const { status, stdout } = wendway(`explain - ${flags}`, { input: 'S#G' });
  expect([status, stdout]).toEqual([1, expect.stringContaining(reason)]);
  expect(wendwayJson(`explain - ${flags}`, { input: 'S#G' }).result.status).toBe('no-path');
});

test('refuses a step past the last', () => {
  expect(wendway(`${TEXTBOOK} --step 99`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('the search takes 12 steps'),
  });
});

test('shows a step the same whether it is reached forwards or backwards', async () => {
  const lesson = new Lesson(await openQuery([WALL], {}, Places), undefined);
  const visit = (position: number) => {
    lesson.goTo(position);
    return [lesson.drawing(200, 200), lesson.caption()];
  };
  const forwards = [1, 2, 7, Infinity].map(visit);
  expect([Infinity, 7, 2, -Infinity].map(visit)).toEqual(forwards.toReversed());
  expect(visit(7)).toEqual(forwards[2]);
});
