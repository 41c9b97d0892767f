import { fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { resolve } from 'node:path';
import { Argument, Command, InvalidArgumentError, Option } from 'commander';
import { chart } from './harness/chart.js';
import { markdown } from './harness/markdown.js';
import type { Settings, Table } from './harness/suite.js';
import { SUITES } from './suites.js';

function existingPath(path: string): string {
  if (!existsSync(path)) throw new InvalidArgumentError('There is no such file or folder.');
  return resolve(path);
}

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Expected a whole number above 0.');
  return Number(text);
}

const command = new Command('npm run bench --')
  .description('Race wendway against other pathfinders, checking every answer.')
  .addArgument(new Argument('[suite...]', 'all by default').choices(Object.keys(SUITES)))
  .option('--maps <dir>', 'Moving AI maps and scenarios, a folder a family', existingPath)
  .option('--robot-map <file>', "a ROS map's YAML file", existingPath)
  .option('--graphs <dir>', 'graph files', existingPath)
  .option('--baseline <dir>', 'the dist folder of another build of wendway', existingPath)
  .option('--warthog <bin>', "warthog-core's warthog", existingPath)
  .option('--warthog-jps <bin>', "warthog-jps's warthog-jps", existingPath)
  .option('--sgch <bin>', "the run program of GPPC's entry 2019-SGCH-JPD", existingPath)
  .option('--jpsw <bin>', 'the warthog program that has weighted jump points', existingPath)
  .option('--goal-bounding <bin>', "JPS+ with goal bounding, behind GPPC's driver", existingPath)
  .option('--polyanya <bin>', "the run program of GPPC's entry Polyanya_MCDT", existingPath)
  .option('--rvo2 <bin>', 'a driver for the RVO2 library', existingPath)
  .option('--routingkit <dir>', "the folder of RoutingKit's programs", existingPath)
  .option('--lacam <bin>', "lacam0's main", existingPath)
  .option('--lns <bin>', "MAPF-LNS2's lns", existingPath)
  .option('--maps-per-family <n>', 'the most maps to take from a family', count, 10)
  .option('--queries <n>', 'the most queries to time on a map or graph', count, 500)
  .option('--only <pattern>', 'run only the grid races and rows whose titles match')
  .addOption(
    new Option('--tiny', 'only check that the suites run').implies({
      mapsPerFamily: 1,
      queries: 4,
    }),
  )
  .option('--by-map', 'report each map, not each family')
  .option('--chart <file>', 'write an SVG chart of the ratios')
  .option('--json', 'print JSON in place of Markdown')
  .parse();
const options = command.opts<Settings & { chart?: string; json?: boolean }>();
const machine = `${cpus()[0]?.model}, Node ${process.versions.node}`;
const tables: Table[] = [];

if (!options.json) console.log(`${machine}\n`);
for (const name of command.args.length > 0 ? command.args : Object.keys(SUITES)) {
  // A process for each suite, so that none inherits another's garbage or compiled code.
  const child = fork(new URL('run-suite.js', import.meta.url), [name, JSON.stringify(options)], {
    execArgv: [...process.execArgv, '--expose-gc'],
    serialization: 'advanced',
  });
  child.on('message', (table: Table) => {
    tables.push(table);
    if (!options.json) console.log(markdown(table));
  });
  const [status] = await once(child, 'close');
  if (status !== 0) {
    console.error(`The suite ${name} failed.`);
    process.exitCode = 1;
  }
}
if (options.json) console.log(JSON.stringify({ machine, tables }, null, 2));
if (options.chart) writeFileSync(options.chart, chart(tables));
