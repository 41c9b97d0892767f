import { type Command, Option } from 'commander';
import { GRAPH_FORMATS, type GraphFileOptions } from '../formats/graphs/types.js';
import { MAP_FORMATS, type MapOptions } from '../formats/maps/types.js';
import { WRAPS } from '../grid/map/shape.js';
import { ALGORITHMS, CORNERS, HEURISTICS } from '../grid/movement/settings.js';
import { POINT_MODES, TIES } from '../grid/query/query.js';
import type { FindPathOptions, PathfinderOptions } from '../index.js';
import * as parse from './values.js';
import { choice } from './values.js';

/** The values of {@link PLACE_FLAGS}. */
interface PlaceFlags {
  from?: string;
  to?: string[];
  avoid?: string[];
  units?: 'cells' | 'pixels' | 'metres';
}

/** Flags that stand under one heading in the help. Each is named as its option in the library. */
export class FlagGroup<Options> {
  constructor(
    private readonly heading: string,
    private readonly flags: Option[],
  ) {}

  /** Adds these flags to a command, but for any that it has already. */
  addTo(command: Command): void {
    for (const option of this.flags) {
      if (command.options.some(({ long }) => long === option.long)) continue;
      command.addOption(option.helpGroup(this.heading));
    }
  }

  /** The values that were given for these flags. */
  pick(values: object): Options {
    const names = this.flags.map((option) => option.attributeName());
    const entries = Object.entries(values).filter(([name]) => names.includes(name));
    return Object.fromEntries(entries) as Options;
  }
}

function flag<Value>(
  flags: string,
  description: string,
  parser: (text: string, earlier: Value) => Value,
): Option {
  return new Option(flags, description).argParser(parser);
}

/** Where to go. */
export const PLACE_FLAGS = new FlagGroup<PlaceFlags>(
  'Places (X,Y, or X,Y,Z on floors, or a name from the map):',
  [
    new Option('--from <place>', 'the start (default: S)'),
    flag(
      '--to <place>',
      'the goal; repeat for the cheapest of several (default: G)',
      parse.repeated,
    ),
    flag('--avoid <place>', 'a cell to treat as a wall; can be repeated', parse.repeated),
    choice('--units <units>', 'of places and the path; metres on a ROS map, else cells', [
      'cells',
      'pixels',
      'metres',
    ]),
  ],
);

/** The options of `findPath`. */
export const QUERY_FLAGS = new FlagGroup<FindPathOptions>('The query:', [
  choice('--points <kind>', 'which points the path lists', POINT_MODES),
  new Option('--closest', 'if the goal is out of reach or off the map, go as near as possible'),
  flag('--within <steps>', 'stop this near the goal', parse.count),
  new Option('--touch', 'stop where one more step would enter the goal, even a wall'),
  flag('--beyond <steps>', 'flee: stop more than this far from every goal', parse.count),
  new Option('--escape', 'if the start is in a wall, leave it by the shortest way'),
  choice('--ties <style>', 'which of the equally cheap paths to take', TIES),
  flag('--max-cost <cost>', 'give up on paths that cost more', parse.amount),
  flag('--max-expanded <count>', 'give up after expanding this many cells', parse.count),
  flag('--turn-cost <cost>', 'what each change of direction costs', parse.amount),
]);

/** The options of a pathfinder that decide which steps there are. */
export const MOVEMENT_FLAGS = new FlagGroup<PathfinderOptions>('Movement:', [
  flag('--neighbors <4|8>', 'how many ways a unit can step (default: 8)', parse.neighbors),
  choice(
    '--corners <rule>',
    'a diagonal step needs both, one or none of the cells beside it open',
    CORNERS,
  ),
  flag('--step-costs <s,d>', 'of a straight and a diagonal step (default: 1,√2)', parse.stepCosts),
  flag('--size <WxH>', 'of the unit, in cells; its place is its top left cell', parse.size),
  flag(
    '--margin <distance,cost>',
    'cells this near a wall cost up to this much more',
    parse.margin,
  ),
]);

/** The options of a pathfinder that decide how it searches. */
export const SEARCH_FLAGS = new FlagGroup<PathfinderOptions>('The search:', [
  choice('--algorithm <name>', 'auto is the fastest that finds the cheapest path', ALGORITHMS),
  choice('--heuristic <name>', 'by default, one that never overestimates', HEURISTICS),
  flag('--heuristic-weight <n>', 'above 1, trades cost for speed', parse.amount),
]);

/** The options of the map readers. */
export const MAP_FLAGS = new FlagGroup<MapOptions>('Reading the map:', [
  choice('--format <name>', 'by default, told from the file', MAP_FORMATS),
  flag('--costs <table>', 'what tiles cost, as in r=0.5,w=3,T=wall', parse.costs),
  flag('--cell-size <side>', "in the file's units, for finer or coarser cells", parse.amount),
  choice('--wrap <sides>', 'which sides of the map join', WRAPS),
  flag('--wall-layer <name>', 'Tiled, LDtk: a layer of walls; can be repeated', parse.repeated),
  new Option('--wall-property <name>', 'Tiled: the property that marks walls'),
  new Option('--wall-shapes', 'Tiled: the collision shapes of tiles are walls'),
  new Option('--cost-property <name>', 'Tiled: the property that holds costs'),
  flag(
    '--project <file>',
    'Tiled: the project with the classes (default: the nearest)',
    parse.path,
  ),
  new Option('--cost-layer <name>', 'LDtk: the IntGrid layer that --costs describes'),
  new Option('--level <name>', 'LDtk: a level, by name or by index from 0'),
  new Option('--world <name>', 'LDtk: a world, by name or by index from 0'),
  choice('--unknown <kind>', 'ROS: what unknown cells are', ['wall', 'open']),
  flag('--radius <length>', 'ROS, or with --mesh: how far the unit keeps from walls', parse.amount),
]);

/** The values of {@link GRAPH_FLAGS}. */
interface GraphFlags extends Omit<GraphFileOptions, 'format'> {
  format?: GraphFileOptions['format'] | 'contest';
  undirected?: boolean;
}

/** The options of the graph readers. */
export const GRAPH_FLAGS = new FlagGroup<GraphFlags>('Reading the graph:', [
  choice('--format <name>', 'told from the file, but for contest', [...GRAPH_FORMATS, 'contest']),
  new Option('--directed', 'each edge leads one way, unless the file says otherwise'),
  new Option('--undirected', 'each edge leads both ways').conflicts('directed'),
  flag('--columns <from,to[,weight]>', 'by heading, or by number from 1', parse.columns),
  new Option('--weight-column <name>', 'the column, attribute or property of the weights'),
  choice('--zeros <meaning>', "of a 0 off a matrix's diagonal", ['edge', 'no-edge']),
  flag(
    '--join-within <metres>',
    'GeoJSON: join the end of a line to roads this near',
    parse.amount,
  ),
  choice('--coordinates <kind>', 'GeoJSON: by default, told from the file', ['degrees', 'plane']),
  choice('--name-case <rule>', 'whether Ash and ASH are one node', ['ignore', 'keep']),
]);

/** The options of `readGraph` that {@link GRAPH_FLAGS} stand for. */
export function graphOptionsOf(flags: object): GraphFileOptions {
  const { undirected, directed, format, ...options } = GRAPH_FLAGS.pick(flags);
  return {
    ...options,
    format: GRAPH_FORMATS.find((name) => name === format),
    directed: undirected ? false : directed,
  };
}
