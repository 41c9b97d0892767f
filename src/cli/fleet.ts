import { type Command, InvalidArgumentError } from 'commander';
import { type FleetPlan, type NoPlan, planFleet } from '../units/index.js';
import type { MapFile } from '../formats/file.js';
import { FormatError } from '../formats/format-error.js';
import { readMap } from '../formats/maps/read-map.js';
import { readScenarios } from '../formats/maps/scenarios.js';
import type { Scenario } from '../formats/maps/types.js';
import { Pathfinder } from '../index.js';
import { spellPoint } from '../render/describe.js';
import { renderFleetSvg } from '../render/fleet-svg.js';
import { checkNotInput, openFile, saveFile } from './files.js';
import { MAP_FLAGS } from './flags.js';
import { faultInPlan } from './fleet-check.js';
import { counted, EXIT, json, print } from './output.js';
import { checkFits, findMap } from './scenario-map.js';
import * as parse from './values.js';

interface Flags {
  units?: number;
  map?: string;
  neighbors?: 4 | 8;
  timeLimit?: number;
  improveFor?: number;
  out?: string;
  json?: boolean;
}

const HELP = `
Each query of the scenario is a unit. A step or a wait takes one tick, and no two units share a
cell, swap cells or cross diagonals. The cost is the sum of the ticks at which the units arrive.

Examples:
  wendway fleet warehouse.scen --units 400
  wendway fleet warehouse.scen --units 400 --improve-for 5000 --out plan.svg`;

/** Defines `wendway fleet`. */
export function define(command: Command): void {
  command
    .description('plan the moves of many units that never collide, and check the plan')
    .argument('<scenario>', 'a Moving AI .scen file; - for standard input')
    .option(
      '--units <count>',
      'take only this many queries, from the first (default: all)',
      parse.count,
    )
    .option('--map <file>', 'the map, if it does not lie beside the scenario')
    .option('--neighbors <4|8>', 'how many ways a unit can step (default: 4)', parse.neighbors)
    .option('--time-limit <ms>', 'how long to look for a first plan (default: 10000)', parse.amount)
    .option('--improve-for <ms>', 'how long to go on making it cheaper (default: 0)', parse.amount)
    .option('--out <picture>', 'also draw the plan in an animated .svg file', svgPath)
    .option('--json', 'print only the plan, as JSON')
    .addHelpText('after', HELP)
    .action(run);
  MAP_FLAGS.addTo(command);
}

function svgPath(text: string): string {
  if (/\.svg$/i.test(text)) return text;
  throw new InvalidArgumentError('Expected a name that ends in .svg, since the picture moves.');
}

async function run(path: string, flags: Flags): Promise<void> {
  const file = await openFile(path);
  const all = readScenarios(file);
  const { units: count = all.length, timeLimit, improveFor } = flags;
  if (count < 1 || count > all.length)
    throw new FormatError(
      file,
      `--units must be from 1 to ${all.length}, as many as it has queries`,
    );
  const units = all.slice(0, count);
  const mapFile = await openFile(flags.map ?? findMap(file, path, units[0]));
  const { grid } = await readMap(mapFile, MAP_FLAGS.pick(flags));
  for (const unit of units) checkFits(file, unit, mapFile, grid);
  checkUnits(file, units, flags.map !== undefined);
  if (flags.out) checkNotInput(flags.out);

  const neighbors = flags.neighbors ?? (grid.layout.startsWith('hex') ? undefined : 4);
  const finder = new Pathfinder(grid, { neighbors });
  const startTime = performance.now();
  const plan = planFleet(finder, units, { timeLimit, improveFor });
  const milliseconds = performance.now() - startTime;
  if (plan.status === 'found') {
    const fault = faultInPlan(finder, units, plan.paths);
    if (fault) throw new Error(`the plan is wrong, which is a fault in wendway: ${fault}`);
    if (flags.out) saveFile(flags.out, await renderFleetSvg(grid, plan.paths));
  } else process.exitCode = EXIT.notFound;
  await print(
    flags.json
      ? [json({ units: count, milliseconds, ...plan })]
      : describe(plan, units, milliseconds),
  );
}

/** Refuses queries that are for another map, and two with one start or one goal. */
function checkUnits(file: MapFile, units: Scenario[], isMapGiven: boolean): void {
  const lines = new Map<string, number>();
  for (const { line, map, from, to } of units) {
    if (!isMapGiven && map !== units[0].map)
      throw new FormatError(
        file,
        `the query is for another map than that of line ${units[0].line}`,
        line,
      );
    for (const end of [`start, ${spellPoint(from)}`, `goal, ${spellPoint(to)}`]) {
      if (lines.has(end))
        throw new FormatError(
          file,
          `this unit and that of line ${lines.get(end)} have the same ${end}`,
          line,
        );
      lines.set(end, line);
    }
  }
}

function describe(plan: FleetPlan, units: Scenario[], milliseconds: number): string[] {
  if (plan.status === 'no-plan') return [`No plan: ${explain(plan, units)}.`];
  const { cost, lowerBound, makespan } = plan;
  const excess =
    cost === lowerBound
      ? 'the least possible'
      : `${(cost / lowerBound).toFixed(3)} times the lower bound of ${lowerBound}`;
  return [
    `${counted(units.length, 'unit')}, all at their goals after ${counted(makespan, 'tick')}; cost ${cost}, ${excess}`,
    'Checked: every step is legal, and no units collide.',
    `Planned in ${Math.ceil(milliseconds)} ms.`,
  ];
}

function explain({ reason, unit = 0 }: NoPlan, units: Scenario[]): string {
  const { line, from, to } = units[unit];
  const subject = `the unit of line ${line}, from ${spellPoint(from)} to ${spellPoint(to)},`;
  return {
    'start-is-wall': `${subject} starts on a wall`,
    'goal-is-wall': `${subject} has a wall for its goal`,
    unreachable: `${subject} is cut off from its goal`,
    impossible: 'the units cannot get past each other',
    'time-limit': 'time ran out, but there may be one; try a higher --time-limit',
  }[reason];
}
