import { show } from '../../search/errors.js';
import { textOf, type MapFile } from '../file.js';
import { FormatError } from '../format-error.js';
import { textFile } from '../text-file.js';
import type { Scenario } from './types.js';

const NUMBERS = ['width', 'height', 'start x', 'start y', 'goal x', 'goal y', 'length'];
const VERSION_LINE = /^version\s+\d/i;

/**
 * The queries of a Moving AI `.scen` file. Throws a {@link FormatError} on a line that is not a
 * query, and on an end outside the size that the line gives.
 *
 * @example
 * for (const { from, to, length } of readScenarios(file)) {
 *   console.log(finder.findPath(from, to).cost, length);
 * }
 */
export function readScenarios(file: MapFile): Scenario[] {
  const lines = textOf(textFile(file, 'Scenarios are a Moving AI .scen file'))
    .split(/\r\n?|\n/)
    .map((line) => line.trim());
  // A title may stand above the version, but a query may not: files get joined end to end.
  const version = lines.findIndex((line) => VERSION_LINE.test(line));
  const scenarios: Scenario[] = [];
  lines.forEach((line, index) => {
    const isTitle = index < version && !/^\d+\s.*\d$/.test(line);
    if (line === '' || isTitle || VERSION_LINE.test(line)) return;
    scenarios.push(scenarioIn(file, line, index + 1));
  });
  if (scenarios.length === 0) throw new FormatError(file, 'it holds no queries');
  return scenarios;
}

function scenarioIn(file: MapFile, text: string, line: number): Scenario {
  const fields = text.split(/\s+/);
  if (fields.length < NUMBERS.length + 2) {
    const expected = `bucket, map, ${NUMBERS.join(', ')}`;
    throw new FormatError(file, `expected ${expected}, but got ${show(text)}`, line);
  }
  // The numbers count from the end, because a map's name may hold spaces.
  const numbers = fields.splice(-NUMBERS.length).map((field, index) => {
    const isLength = index === NUMBERS.length - 1;
    if (!(isLength ? /^\d+([.,]\d*)?(e[+-]?\d+)?$/i : /^\d+$/).test(field)) {
      const expected = isLength ? 'a number' : 'a whole number';
      const problem = `the ${NUMBERS[index]} must be ${expected}, 0 or more, but is ${show(field)}`;
      throw new FormatError(file, problem, line);
    }
    return Number(field.replace(',', '.'));
  });
  const [width, height, fromX, fromY, toX, toY, length] = numbers;
  const from = { x: fromX, y: fromY };
  const to = { x: toX, y: toY };
  for (const { x, y } of [from, to]) {
    if (x >= width || y >= height) {
      throw new FormatError(file, `(${x}, ${y}) is off the ${width}×${height} map`, line);
    }
  }
  return { line, map: fields.slice(1).join(' '), width, height, from, to, length };
}
