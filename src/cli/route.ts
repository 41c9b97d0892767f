import { type Command, Option } from 'commander';
import type { MapFile } from '../formats/file.js';
import { blaming, flagOf } from '../formats/format-error.js';
import { directionError } from '../formats/graphs/read-graph.js';
import { allPairs } from '../graph/all-pairs.js';
import type { NodeName } from '../graph/node-names.js';
import { NegativeCycleError } from '../graph/shortest-path-tree.js';
import { Router, type RouterOptions } from '../graph/router.js';
import { WendwayError } from '../search/errors.js';
import type { PathResult } from '../search/result.js';
import { openFile } from './files.js';
import { GRAPH_FLAGS, graphOptionsOf } from './flags.js';
import { EXIT, print, tidy } from './output.js';
import { openGraph, type OpenGraph } from './route-graph.js';
import { endsOf, nodeOf } from './route-places.js';
import { type Printer, printerFor } from './route-printers.js';
import * as parse from './values.js';

interface Flags extends Pick<RouterOptions, 'algorithm'> {
  format?: string;
  from?: string;
  to?: string[];
  avoid?: string[];
  maxCost?: number;
  alternatives?: number;
  maxShared?: number;
  joinWithin?: number;
  allPairs?: boolean;
  json?: boolean;
  csv?: boolean;
}

/** The routes that were found, cheapest first; or else one result that says why there is none. */
type Routes = PathResult<NodeName>[];

const HELP = `
Where an edge list does not say which way its edges lead, it needs --directed or --undirected.
Without either, a route is given only if it costs the same both ways.

Examples:
  wendway route roads.csv --undirected --from Ash --to Elm   one route
  wendway route city.geojson --from 4.9,52.37 --to 4.88,52.36
  wendway route city.wendway --from 1 --to 9 --alternatives 3
  wendway route city.gr --from 1 --csv                       the cost to every node
  wendway route matrix.csv --all-pairs                       the cost between every two
  wendway route - --format contest < cases.txt               a line for each case`;

const ALGORITHMS = ['auto', 'astar', 'dijkstra', 'bellman-ford', 'bfs', 'dfs', 'greedy'];

/** Costs that differ by a smaller share than this are the same sum, added in another order. */
const ROUNDING = 1e-9;

/** The flags that have a meaning only for routes between given ends. */
const ROUTE_FLAGS = ['avoid', 'maxCost', 'alternatives'] as const;
const CONTEST_FLAGS = ['format', 'undirected', 'algorithm', 'json', 'csv'];

/** Defines `wendway route`. */
export function define(command: Command): void {
  command
    .description('find the cheapest route on a graph, or a table of costs')
    .argument(
      '<graph>',
      'a graph in any format that wendway reads, or a packed router; - for standard input',
    )
    .option('--from <node>', 'the start; alone, gives the cost to every node')
    .option('--to <node>', 'the goal; repeat for the cheapest of several', parse.repeated)
    .option('--avoid <node>', 'a node to keep out of; can be repeated', parse.repeated)
    .option('--max-cost <cost>', 'give up on routes that cost more', parse.amount)
    .option('--alternatives <count>', 'give this many routes, cheapest first', parse.count)
    .option(
      '--max-shared <part>',
      'from 0 to 1: the most that alternatives may share',
      parse.amount,
    )
    .addOption(
      new Option('--all-pairs', 'give the cost between every two nodes').conflicts([
        'from',
        'to',
        'algorithm',
      ]),
    )
    .addOption(parse.choice('--algorithm <name>', 'auto picks what suits the graph', ALGORITHMS))
    .option('--json', 'print only JSON')
    .addOption(new Option('--csv', 'print only CSV').conflicts('json'))
    .addHelpText('after', HELP)
    .action(run);
  GRAPH_FLAGS.addTo(command);
}

async function run(path: string, flags: Flags): Promise<void> {
  const { from, to, algorithm, alternatives } = flags;
  const printer = await printerFor(flags);
  if (flags.format === 'contest') return runContest(path, flags, printer);
  checkQuestion(flags);
  const file = await openFile(path);
  const isAsked = from !== undefined || flags.allPairs;
  const maySuppose = to !== undefined || !isAsked;
  const open = await openGraph(file, graphOptionsOf(flags), { algorithm, maySuppose });
  // This comes after the file is read, since to hear that it is no graph is of more use.
  if (!isAsked) {
    throw new WendwayError(
      'route needs --from and --to, --from alone, --all-pairs or --format contest',
    );
  }

  if (from !== undefined && to !== undefined) {
    const routes = blaming(file, () => routesOn(open, from, to, flags));
    const { twoWay } = open;
    if (twoWay) checkSameBothWays(file, routes, () => routesOn(twoWay(), from, to, flags));
    process.exitCode = routes[0].status === 'found' ? EXIT.found : EXIT.notFound;
    const mayBeApart = open.format === 'geojson' && flags.joinWithin === undefined;
    const ends = { from, to, mayBeApart };
    return print(
      alternatives === undefined
        ? printer.route(open, routes[0], ends)
        : printer.alternatives(open, routes, ends),
    );
  }

  const { nodes } = open.graph;
  if (from === undefined) {
    const pairs = blaming(file, () => allPairs(open.graph));
    // All are asked before any is printed, as one may run into a negative cycle.
    const rows = blaming(file, () =>
      nodes.map((start) => Float64Array.from(nodes, (goal) => pairs.cost(start, goal))),
    );
    return print(printer.allPairs(open, rows));
  }
  const { router, ends } = endsOf(open, [from]);
  const paths = blaming(file, () => router.pathsFrom(ends[0]));
  const costs = blaming(file, () => nodes.map((node) => paths.costTo(node)));
  return print(printer.costsFrom(open, ends[0], costs));
}

function checkQuestion(flags: Flags): void {
  const stray = ROUTE_FLAGS.find((name) => flags[name] !== undefined);
  if (stray && !flags.to) throw new WendwayError(`${flagOf(stray)} needs --from and --to`);
  if (flags.maxShared !== undefined && !flags.alternatives) {
    throw new WendwayError('--max-shared needs --alternatives');
  }
  if (flags.alternatives === 0) throw new WendwayError('--alternatives must be 1 or more');
  if (flags.alternatives && flags.to?.length !== 1) {
    throw new WendwayError('--alternatives takes a single --to');
  }
}

function routesOn(open: OpenGraph, from: string, to: string[], flags: Flags): Routes {
  const { alternatives, maxCost, maxShared } = flags;
  const { router, ends } = endsOf(open, [from, ...to]);
  const [start, ...goals] = ends;
  const options = { avoid: flags.avoid?.map((node) => nodeOf(open, node)), maxCost };
  const routes = alternatives
    ? router.alternatives(start, goals[0], alternatives, { ...options, maxShared })
    : [];
  if (routes.length > 0) return routes;
  return [router.findPath(start, goals.length > 1 ? goals : goals[0], options)];
}

/** Throws unless the routes over one-way edges cost the same as they would over two-way ones. */
function checkSameBothWays(file: MapFile, routes: Routes, solveTwoWay: () => Routes): void {
  let twoWay: Routes;
  try {
    twoWay = solveTwoWay();
  } catch (error) {
    if (!(error instanceof NegativeCycleError)) throw error;
    throw directionError(file, ', and a negative edge that leads both ways is a negative cycle');
  }
  const costAt = (list: Routes, rank: number): number => tidy(list.at(rank)?.cost ?? Infinity);
  // Edges that lead both ways can only add routes, and so lower the cost at any rank.
  const rank = twoWay.findIndex(
    (_, at) => costAt(routes, at) > costAt(twoWay, at) * (1 + ROUNDING),
  );
  if (rank < 0) return;
  const route = rank === 0 ? 'the route' : `route ${rank + 1}`;
  const oneWay =
    costAt(routes, rank) < Infinity ? `costs ${costAt(routes, rank)}` : 'does not exist';
  throw directionError(
    file,
    `: ${route} ${oneWay} if so, and costs ${costAt(twoWay, rank)} if not`,
  );
}

async function runContest(path: string, flags: Flags, printer: Printer): Promise<void> {
  const stray = Object.keys(flags).find((name) => !CONTEST_FLAGS.includes(name));
  if (stray) {
    throw new WendwayError(
      `${flagOf(stray)} does not go with contest: it is from 1 to N, on two-way roads`,
    );
  }
  const file = await openFile(path);
  const { readContest } = await import('../formats/graphs/contest.js');
  const results = readContest(file).map(({ line, graph, from, to }) =>
    blaming(file, () => new Router(graph, { algorithm: flags.algorithm }).findPath(from, to), line),
  );
  if (results.some(({ status }) => status !== 'found')) process.exitCode = EXIT.notFound;
  return print(printer.contest(results));
}
