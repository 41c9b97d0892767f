import type { Command } from 'commander';
import type { MapFile } from '../formats/file.js';
import { blaming, FormatError } from '../formats/format-error.js';
import { GRAPH_FORMATS } from '../formats/graphs/types.js';
import { MAP_FORMATS } from '../formats/maps/types.js';
import { packRouter } from '../graph/packing.js';
import { packPathfinder } from '../grid/pack-pathfinder.js';
import type { IndexReport, PrepareOptions, Tile } from '../index.js';
import type { Cell } from '../render/geometry.js';
import { WendwayError } from '../search/errors.js';
import { checkNotInput, openFiles, saveFile } from './files.js';
import { finderFlags, openFinder, refuseFlags } from './finder.js';
import { GRAPH_FLAGS, graphOptionsOf, MAP_FLAGS, MOVEMENT_FLAGS } from './flags.js';
import { FLOOR_FLAGS } from './floors.js';
import { LAYOUT_FLAG } from './layout.js';
import { counted, describeSize, json, plain, print } from './output.js';
import { Progress } from './progress.js';
import { openGraph } from './route-graph.js';
import { choice } from './values.js';

interface Flags {
  out: string;
  format?: string;
  json?: boolean;
}

/** A pathfinder or a router, ready to be prepared and packed. */
interface Subject {
  kind: 'pathfinder' | 'router';
  /** What it moves on, in words. */
  ground: string;
  /** What its file said of places that the packed one will not. */
  caveat?: string;
  prepare: (options: PrepareOptions) => IndexReport;
  pack: () => Uint8Array;
}

const HELP = `
The file is read as a graph if its name or a flag says so, and otherwise as a map. What is written
holds the map or graph, the flags and the index. path, explain, scen and route read it.

Examples:
  wendway prepare arena.map --neighbors 4 --out arena.wendway
  wendway path arena.wendway --from 1,11 --to 40,30
  wendway prepare roads.csv --undirected --out roads.wendway
  wendway route roads.wendway --from Ash --to Elm`;

const MAP_NAME = /\.(map|tm[xj]|ldtk|ya?ml|png|jpe?g|bmp)(\.gz)?$/i;
const GRAPH_NAME = /\.(gr|geojson|graphml|mtx)(\.gz)?$/i;

/** Defines `wendway prepare`. */
export function define(command: Command): void {
  command
    .description('build the index of a map or a graph, and write a file that loads quickly')
    .argument('<file...>', 'a graph, a map, or a map for each floor; - for standard input')
    .requiredOption('--out <file>', 'where to write the pathfinder or router')
    .addOption(
      choice('--format <name>', 'by default, told from the file', [
        ...MAP_FORMATS,
        ...GRAPH_FORMATS,
      ]),
    )
    .option('--json', 'print only JSON')
    .addHelpText('after', HELP)
    .action(run);
  for (const group of [MOVEMENT_FLAGS, MAP_FLAGS, FLOOR_FLAGS]) group.addTo(command);
  GRAPH_FLAGS.addTo(command.addOption(LAYOUT_FLAG));
}

async function run(paths: string[], flags: Flags): Promise<void> {
  if (flags.out === '-') throw new WendwayError('--out needs the name of a file');
  const files = await openFiles(paths);
  const [file] = files;
  const isRouter = files.length === 1 && isGraph(file, flags);
  const subject = await (isRouter ? openRouter(file, flags) : openPathfinder(files, flags));
  checkNotInput(flags.out);

  const progress = new Progress();
  const startTime = performance.now();
  const index = blaming(file, () =>
    subject.prepare({ onProgress: (done) => progress.show(`preparing ${plain(file.name)}`, done) }),
  );
  const milliseconds = performance.now() - startTime;
  progress.clear();
  const bytes = subject.pack();
  saveFile(flags.out, bytes);

  const { kind, ground, caveat } = subject;
  if (flags.json)
    return print([json({ file: flags.out, kind, bytes: bytes.length, index, milliseconds })]);
  return print([
    index.kind === 'none'
      ? `No index was built. ${index.reason}.`
      : `Built an index (${index.kind}) of ${counted(index.bytes, 'byte')} in ${Math.ceil(milliseconds)} ms.`,
    `Wrote ${plain(flags.out)}: a ${kind} for ${ground}, in ${counted(bytes.length, 'byte')}.`,
    ...(caveat ? [caveat] : []),
  ]);
}

function isGraph(file: MapFile, { format, ...flags }: Flags): boolean {
  if (format) return GRAPH_FORMATS.some((name) => name === format);
  return GRAPH_NAME.test(file.name) || Object.keys(GRAPH_FLAGS.pick(flags)).length > 0;
}

async function openPathfinder(files: MapFile[], flags: Flags): Promise<Subject> {
  const [file] = files;
  const { format, ...others } = flags;
  refuseFlags(file, GRAPH_FLAGS.pick(others), 'it is read as a map');
  const { map, finder } = await openFinder(files, flags).catch((error: unknown) => {
    if (
      error instanceof FormatError &&
      !format &&
      files.length === 1 &&
      !MAP_NAME.test(file.name)
    ) {
      error.message += '\nIf it is a graph, pass --directed, --undirected or its --format.';
    }
    throw error;
  });
  const tileAt = ({ x, y, z }: Cell): Tile => map.grid.get(x, y, z);
  const hasNames = [...map.points].some(([name, cell]) => tileAt(cell) !== name);
  return {
    kind: 'pathfinder',
    ground: describeSize(map.grid),
    caveat:
      hasNames || map.units === 'metres'
        ? `Give places on it in cells: it keeps no ${hasNames ? 'named points' : map.units}.`
        : undefined,
    prepare: (options) => finder.prepare(options),
    pack: () => packPathfinder(finder),
  };
}

async function openRouter(file: MapFile, { format, ...flags }: Flags): Promise<Subject> {
  refuseFlags(file, finderFlags(flags), 'it is read as a graph');
  const { graph, router, geography, labels } = await openGraph(
    file,
    graphOptionsOf({ ...flags, format }),
  );
  const hasOwnPlaces = geography && !String(graph.nodes[0]).includes(',');
  return {
    kind: 'router',
    ground: `${counted(graph.nodeCount, 'node')} and ${counted(graph.edgeCount, 'edge')}`,
    caveat:
      labels?.size || hasOwnPlaces
        ? 'Give nodes on it by their ids: it keeps no labels or places.'
        : undefined,
    prepare: (options) => router.prepare(options),
    pack: () => packRouter(router),
  };
}
