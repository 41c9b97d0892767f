import type { Command } from 'commander';
import { blaming } from '../formats/format-error.js';
import { readScenarios } from '../formats/maps/scenarios.js';
import type { Scenario } from '../formats/maps/types.js';
import type { PathResult, Point } from '../index.js';
import { spellPoint } from '../render/describe.js';
import { openFile } from './files.js';
import { openFinder } from './finder.js';
import { MAP_FLAGS, MOVEMENT_FLAGS, SEARCH_FLAGS } from './flags.js';
import { counted, EXIT, json, plain, print } from './output.js';
import { Progress } from './progress.js';
import { checkFits, findMap } from './scenario-map.js';

interface Flags {
  map?: string;
  prepare?: boolean;
  json?: boolean;
}

/** A query that did not match, or that cannot be judged. */
interface Oddity extends Pick<Scenario, 'line' | 'from' | 'to' | 'length'> {
  cost: number;
  /** Why it was set apart. */
  reason?: keyof typeof EXCUSES;
}

/** How the queries of one file went. */
interface Report {
  file: string;
  queries: number;
  matched: number;
  mismatches: Oddity[];
  setApart: Oddity[];
  /** Spent in `findPath`. */
  milliseconds: number;
}

const HELP = `
A length matches within 0.01. A query is set apart, and is no mismatch, if an end is a wall or if
its length is given as 0 between different cells.

Examples:
  wendway scen arena.map.scen
  wendway scen maps/*.scen --prepare --json
  wendway scen arena.map.scen --map arena.wendway
  wendway scen arena.map.scen --algorithm astar`;

/** Published lengths are rounded. */
const TOLERANCE = 0.01;
const MOST_ODDITIES_LISTED = 10;
const EXCUSES = {
  'start-is-wall': 'the start is a wall',
  'goal-is-wall': 'the goal is a wall',
  'zero-length': 'the length is given as 0, but the ends differ',
};

/** Defines `wendway scen`. */
export function define(command: Command): void {
  command
    .description('solve Moving AI scenarios, and check each length against the published one')
    .argument('<scenarios...>', '.scen files; - for standard input')
    .option('--map <file>', 'the map or a prepared one, if not the map beside the scenario')
    .option('--prepare', 'build an index of each map first')
    .option('--json', 'print only JSON')
    .addHelpText('after', HELP)
    .action(run);
  for (const group of [SEARCH_FLAGS, MOVEMENT_FLAGS, MAP_FLAGS]) group.addTo(command);
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const progress = new Progress();
  const files: Report[] = [];
  for (const path of paths) {
    const ordinal = paths.length > 1 ? ` (file ${files.length + 1} of ${paths.length})` : '';
    const report = await solveFile(path, flags, (task, done) =>
      progress.show(`${task} ${plain(path)}${ordinal}`, done),
    ).finally(() => progress.clear());
    files.push(report);
    if (report.mismatches.length > 0) process.exitCode = EXIT.notFound;
    if (!flags.json) await print(describe(report));
  }
  const total = (count: (report: Report) => number): number =>
    files.reduce((sum, report) => sum + count(report), 0);
  const totals = {
    queries: total((report) => report.queries),
    matched: total((report) => report.matched),
    mismatched: total((report) => report.mismatches.length),
    setApart: total((report) => report.setApart.length),
  };
  if (flags.json) await print([json({ ...totals, files })]);
  else if (files.length > 1) {
    await print([`In all: ${tally(totals.matched, totals.mismatched, totals.setApart)}`]);
  }
}

async function solveFile(
  path: string,
  flags: Flags,
  onProgress: (task: string, done: number) => void,
): Promise<Report> {
  const file = await openFile(path);
  const scenarios = readScenarios(file);
  const report: Report = {
    file: file.name,
    queries: scenarios.length,
    matched: 0,
    mismatches: [],
    setApart: [],
    milliseconds: 0,
  };
  const byMap = new Map<string, Scenario[]>();
  for (const scenario of scenarios) {
    const key = flags.map ?? scenario.map;
    if (!byMap.get(key)?.push(scenario)) byMap.set(key, [scenario]);
  }
  let solved = 0;
  for (const group of byMap.values()) {
    const mapFile = await openFile(flags.map ?? findMap(file, path, group[0]));
    const { finder } = await openFinder([mapFile], flags);
    if (flags.prepare) finder.prepare({ onProgress: (done) => onProgress('preparing', done) });
    for (const scenario of group) {
      const { line, from, to } = scenario;
      checkFits(file, scenario, mapFile, finder.grid);
      const startTime = performance.now();
      const result = blaming(file, () => finder.findPath(from, to, { points: 'turns' }), line);
      report.milliseconds += performance.now() - startTime;
      judge(report, scenario, result);
      onProgress('solving', ++solved / scenarios.length);
    }
  }
  return report;
}

function judge(report: Report, scenario: Scenario, result: PathResult<Point>): void {
  const { line, from, to, length } = scenario;
  const oddity = { line, from, to, length, cost: result.cost };
  const reason = result.status === 'found' ? undefined : result.reason;
  if (reason === 'start-is-wall' || reason === 'goal-is-wall') {
    report.setApart.push({ ...oddity, reason });
  } else if (length === 0 && (from.x !== to.x || from.y !== to.y)) {
    report.setApart.push({ ...oddity, reason: 'zero-length' });
  } else if (Math.abs(result.cost - length) <= TOLERANCE) report.matched++;
  else report.mismatches.push(oddity);
}

function* describe(report: Report): Generator<string> {
  const { file, queries, matched, mismatches, setApart, milliseconds } = report;
  const each = Number((milliseconds / (queries || 1)).toPrecision(3));
  yield `${plain(file)}: ${tally(matched, mismatches.length, setApart.length)}; ${each} ms a query`;
  for (const oddities of [mismatches, setApart]) {
    yield* oddities.slice(0, MOST_ODDITIES_LISTED).map(describeOddity);
    const unlisted = oddities.length - MOST_ODDITIES_LISTED;
    if (unlisted > 0) yield `  and ${unlisted} more, which --json lists`;
  }
}

function describeOddity({ line, from, to, length, cost, reason }: Oddity): string {
  const answer = cost === Infinity ? 'no path' : Number(cost.toFixed(3));
  const verdict = reason
    ? `set apart, as ${EXCUSES[reason]}`
    : `published ${length}, but found ${answer}`;
  return `  line ${line}, ${spellPoint(from)} to ${spellPoint(to)}: ${verdict}`;
}

function tally(matched: number, mismatched: number, setApart: number): string {
  const queries = counted(matched + mismatched + setApart, 'query', 'queries');
  const counts = `${queries}, ${counted(matched, 'match', 'matches')}`;
  const apart = setApart > 0 ? `, ${setApart} set apart` : '';
  return `${counts}, ${counted(mismatched, 'mismatch', 'mismatches')}${apart}`;
}
