import type { NodeName, PathResult, Reason } from '../index.js';
import { show } from '../search/errors.js';
import { aligned, counted, json, plain, tidy } from './output.js';
import type { OpenGraph } from './route-graph.js';
import { coordinatesOf } from './route-places.js';

type Result = PathResult<NodeName>;

/** As they were typed. */
interface Ends {
  readonly from: string;
  readonly to: readonly string[];
  /** Whether lines that touch may have been read as apart. */
  readonly mayBeApart: boolean;
}

/** The lines of each answer that `route` gives, in one form. Costs are in the order of the nodes. */
export interface Printer {
  route(open: OpenGraph, result: Result, ends: Ends): Iterable<string>;
  /** If there is no route, `results` is the one result that says why. */
  alternatives(open: OpenGraph, results: Result[], ends: Ends): Iterable<string>;
  costsFrom(open: OpenGraph, from: NodeName, costs: number[]): Iterable<string>;
  allPairs(open: OpenGraph, rows: Float64Array[]): Iterable<string>;
  contest(results: Result[]): Iterable<string>;
}

/** The printer that the flags ask for. */
export async function printerFor(flags: { json?: boolean; csv?: boolean }): Promise<Printer> {
  if (flags.csv) return csvPrinter((await import('papaparse')).default);
  return flags.json ? JSON_PRINTER : TEXT_PRINTER;
}

const WHY: Partial<Record<Reason, string>> = {
  'goal-is-wall': ': the goal is avoided',
  'max-cost': ' within --max-cost',
};

const TEXT_PRINTER: Printer = {
  route: (open, result, ends) => TEXT_PRINTER.alternatives(open, [result], ends),
  *alternatives(open, results, ends) {
    for (const [rank, result] of results.entries()) yield* describe(open, result, rank, ends);
    yield* reading(open);
  },
  *costsFrom(open, from, costs) {
    const rows = open.graph.nodes.map((node, index) => [
      labelOf(open, node),
      spellCost(costs[index]),
    ]);
    yield* aligned([['To', `Cost from ${nameOf(from)}`], ...rows]);
    yield* reading(open);
  },
  *allPairs(open, rows) {
    // One width for all, found without keeping the text of millions of costs.
    const names = open.graph.nodes.map(nameOf);
    const nameWidth = names.reduce((most, name) => Math.max(most, name.length), 0);
    let width = nameWidth;
    for (const row of rows) for (const cost of row) width = Math.max(width, spellCost(cost).length);
    const line = (name: string, cells: string[]): string =>
      name.padEnd(nameWidth) + cells.map((cell) => cell.padStart(width + 2)).join('');
    yield line('', names);
    for (const [index, row] of rows.entries()) yield line(names[index], Array.from(row, spellCost));
    yield* reading(open);
  },
  contest: (results) =>
    results.map(({ status, cost }) => (status === 'found' ? spellCost(cost) : 'no path')),
};

const JSON_PRINTER: Printer = {
  route: (open, result) => [json({ ...located(open, result), ...factsOf(open) })],
  alternatives(open, results) {
    const routes = results.filter(({ status }) => status === 'found');
    return [json({ routes: routes.map((route) => located(open, route)), ...factsOf(open) })];
  },
  costsFrom: (open, from, costs) => [
    json({ ...factsOf(open), from, nodes: open.graph.nodes, costs }),
  ],
  *allPairs(open, rows) {
    yield `${json({ ...factsOf(open), nodes: open.graph.nodes }).slice(0, -1)},"costs":[`;
    for (const [index, row] of rows.entries()) {
      yield JSON.stringify(Array.from(row)) + (index < rows.length - 1 ? ',' : '');
    }
    yield ']}';
  },
  contest: (results) => [json(results)],
};

function csvPrinter({ unparse }: Pick<typeof import('papaparse'), 'unparse'>): Printer {
  // Names are strings, and so defused; numbers are not, so a negative cost stays a number.
  const row = (cells: (NodeName | undefined)[]): string =>
    unparse([cells.map((cell) => (typeof cell === 'string' ? plain(cell) : cell))], {
      escapeFormulae: true,
    });
  return {
    *route(open, result) {
      noteReading(open);
      yield 'step,node,total cost';
      for (const cells of stepsOf(result)) yield row(cells);
    },
    *alternatives(open, results) {
      noteReading(open);
      yield 'route,step,node,total cost';
      for (const [rank, result] of results.entries()) {
        for (const cells of stepsOf(result)) yield row([rank + 1, ...cells]);
      }
    },
    *costsFrom(open, _, costs) {
      noteReading(open);
      yield 'node,cost';
      for (const [index, node] of open.graph.nodes.entries())
        yield row([node, costCell(costs[index])]);
    },
    *allPairs(open, rows) {
      noteReading(open);
      yield row(['', ...open.graph.nodes]);
      for (const [index, costs] of rows.entries()) {
        yield `${row([open.graph.nodes[index]])},${Array.from(costs, costCell).join(',')}`;
      }
    },
    contest: (results) => [
      'case,cost',
      ...results.map(({ cost }, index) => row([index + 1, costCell(cost)])),
    ],
  };
}

function* describe(
  open: OpenGraph,
  result: Result,
  rank: number,
  { from, to, mayBeApart }: Ends,
): Iterable<string> {
  if (result.status !== 'found') {
    yield plain(`No path from ${from} to ${to.join(' or ')}${WHY[result.reason] ?? ''}.`);
    if (mayBeApart && result.reason === 'unreachable') {
      yield 'Lines meet only where they share a position; --join-within METRES joins those that touch.';
    }
    return;
  }
  const ends = plain(`from ${from} to ${to[result.goalIndex ?? 0]}`);
  yield result.path.map((node) => labelOf(open, node)).join(' → ');
  const cost = `cost ${tidy(result.cost)}`;
  if (rank > 0) yield `Route ${rank + 1}: ${cost}.`;
  else yield `Route ${ends}: ${cost}, ${result.optimal ? 'the' : 'maybe not the'} cheapest.`;
}

function located(open: OpenGraph, result: Result): object {
  const coordinates = open.geography && result.path.map((node) => coordinatesOf(open, node));
  return { ...result, coordinates };
}

function stepsOf({ path, cost }: Result): (NodeName | undefined)[][] {
  return path.map((node, step) => [step, node, step === path.length - 1 ? tidy(cost) : undefined]);
}

/** How the file and the places were read. */
function* reading(open: OpenGraph): Iterable<string> {
  const { graph, format, columns, linesLeftOut } = open;
  const isPlane = open.geography?.isPlane;
  for (const { place, nearest, node, metres } of open.snaps) {
    const distance = isPlane ? Number(metres.toFixed(2)) : `${Math.round(metres)} m`;
    yield plain(`The nearest ${nearest} to ${place} is ${node}, ${distance} away.`);
  }
  if (linesLeftOut) yield `${counted(linesLeftOut, 'line')} left out, as the tags show no road.`;
  const ways = graph.isDirected ? 'one-way (directed)' : 'two-way (undirected)';
  yield `${counted(graph.nodeCount, 'node')}; ${counted(graph.edgeCount, 'edge')}, read as ${ways}.`;
  if (columns === undefined) return;
  const used = Object.entries(columns).flatMap(([role, column]) =>
    column === undefined ? [] : `${role} ${show(column)}`,
  );
  const length = `its length ${isPlane ? 'on a plane' : 'in metres'}`;
  if (columns.weight === undefined)
    used.push(`each edge weighs ${format === 'geojson' ? length : 1}`);
  yield `${format === 'geojson' ? 'Properties' : 'Columns'}: ${used.join(', ')}.`;
}

/** The same for JSON. */
function factsOf({ graph, columns, linesLeftOut, snaps }: OpenGraph): object {
  const nearest =
    snaps.length > 0
      ? snaps.map(({ place, node, metres }) => ({ place, node, metres }))
      : undefined;
  return { directed: graph.isDirected, columns, linesLeftOut, nearest };
}

/** A table has no place for it. */
function noteReading(open: OpenGraph): void {
  for (const line of reading(open)) process.stderr.write(`${line}\n`);
}

function labelOf({ labels }: OpenGraph, node: NodeName): string {
  const label = labels?.get(node);
  return nameOf(label === undefined ? node : `${node} (${label})`);
}

function nameOf(node: NodeName): string {
  return plain(String(node));
}

function spellCost(cost: number): string {
  return cost === Infinity ? '∞' : String(tidy(cost));
}

function costCell(cost: number): number | undefined {
  return cost === Infinity ? undefined : tidy(cost);
}
