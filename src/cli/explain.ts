import { type Command, InvalidArgumentError } from 'commander';
import type { PathfinderOptions } from '../index.js';
import { WendwayError } from '../search/errors.js';
import { Lesson } from './lesson.js';
import { counted, EXIT, json, print, terminalSize } from './output.js';
import { Places } from './places.js';
import { addQuery, openQuery, savePicture, summarize } from './query.js';
import { picturePath } from './values.js';

interface Flags extends Pick<PathfinderOptions, 'algorithm'> {
  step?: number;
  out?: string;
  json?: boolean;
}

const HELP = `
On a terminal, the arrow keys step back and forth and q quits. Piped, every step is printed.

Examples:
  wendway explain map.txt --step-costs 10,14 --heuristic manhattan
  wendway explain map.txt --algorithm dijkstra --neighbors 4 | less
  wendway explain map.txt --step 3 --out step-3.svg`;

const LEGEND = [
  'Each cell shows F top left, G bottom left, H bottom right, and an arrow to its parent.',
  '«←» is the current cell, [←] is closed, ← is open, and *←* is on the path.',
];

/** The most that is printed of a step when the output is not a terminal. */
const PIPED_SIZE = { columns: 121, rows: 42 };

/** Defines `wendway explain`. */
export function define(command: Command): void {
  command
    .description('show each step of the search, with F, G and H in every cell')
    .option('--step <n>', 'show only this step, from 1, or the last', stepNumber)
    .option('--out <picture>', 'draw --step, or the last, in an .svg or .png file', picturePath)
    .option('--json', 'print only the steps and the result, as JSON')
    .addHelpText('after', HELP)
    .action(run);
  addQuery(command);
}

function stepNumber(text: string): number {
  if (text === 'last') return Infinity;
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Expected a whole number from 1, or 'last'.");
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const query = await openQuery(paths, flags, Places);
  const lesson = new Lesson(query, flags.algorithm);
  const only = flags.step ?? (flags.out ? Infinity : undefined);
  if (only !== undefined) {
    lesson.goTo(only);
    if (lesson.position < only && only < Infinity) {
      const steps = counted(lesson.position, 'step');
      throw new WendwayError(`there is no --step ${only}: the search takes ${steps}`);
    }
    if (flags.out) await savePicture(flags.out, query.grid, lesson.scene);
  }

  const isAtKeyboard = process.stdin.isTTY && process.stdout.isTTY && !paths.includes('-');
  if (flags.json) await print(asJson(lesson, only === undefined));
  else if (only !== undefined || !isAtKeyboard || process.env.TERM === 'dumb') {
    await print(asText(lesson, only === undefined));
  } else {
    await (await import('./stepper.js')).stepThrough(lesson);
    await print([summarize(lesson.finish(), query.places.spell, query.options)]);
  }
  process.exitCode = lesson.finish().status === 'found' ? EXIT.found : EXIT.notFound;
}

/** Pauses on every step of the lesson, or only on the one where it stands. */
function* stops(lesson: Lesson, atEveryStep: boolean): Generator<void> {
  if (!atEveryStep) return yield;
  do {
    yield lesson.goTo(lesson.position + 1);
  } while (!lesson.isAtEnd);
}

function* asText(lesson: Lesson, everyStep: boolean): Generator<string> {
  const columns = terminalSize()?.columns ?? PIPED_SIZE.columns;
  yield* LEGEND;
  for (const _ of stops(lesson, everyStep)) {
    yield* ['', lesson.drawing(columns, PIPED_SIZE.rows), ...lesson.caption()];
  }
}

function* asJson(lesson: Lesson, everyStep: boolean): Generator<string> {
  yield '{"steps":[';
  for (const _ of stops(lesson, everyStep)) {
    if (lesson.step) yield json(lesson.step) + (everyStep && !lesson.isAtEnd ? ',' : '');
  }
  yield `],"result":${json(lesson.finish())}}`;
}
