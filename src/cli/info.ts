import type { Command } from 'commander';
import { unpacked } from '../formats/companions.js';
import type { MapFile } from '../formats/file.js';
import { listOf } from '../formats/format-error.js';
import { countTiles } from '../formats/maps/contents.js';
import { inspectMap, noDetails } from '../formats/maps/read-map.js';
import type { MapSummary, TileCount } from '../formats/maps/types.js';
import { Pathfinder } from '../grid/pathfinder.js';
import { regionSizes } from '../grid/survey.js';
import type { Grid, Layout } from '../index.js';
import { costReaderOf } from '../grid/insides.js';
import { spellPoint } from '../render/describe.js';
import { show } from '../search/errors.js';
import { isStored } from '../search/stored.js';
import { openFiles } from './files.js';
import { openFinder } from './finder.js';
import { MAP_FLAGS, MOVEMENT_FLAGS } from './flags.js';
import { FLOOR_FLAGS } from './floors.js';
import { LAYOUT_FLAG, withLayout } from './layout.js';
import { aligned, counted, describeSize, json, plain, print } from './output.js';

interface Flags {
  json?: boolean;
  layout?: Layout;
}

type Summary = Omit<MapSummary, 'format' | 'map'> & {
  format: MapSummary['format'] | 'prepared' | 'floors';
  floorCount?: number;
};

/** What can be said only once the walls are known. */
interface Ground {
  open: number;
  walls: number;
  regions: number;
  regionSizes: number[];
}

const HELP = `
Examples:
  wendway info town.tmx                      its layers and properties, to choose the walls from
  wendway info town.tmx --wall-layer Walls   its open cells and connected regions too
  wendway info floor.yaml --json`;

const MOST_TILES_LISTED = 20;

/** Defines `wendway info`. */
export function define(command: Command): void {
  command
    .description("show a map's size, layers, tiles and connected regions")
    .argument('<map...>', 'a map, a prepared one, or a map for each floor; - for standard input')
    .option('--json', 'print only JSON')
    .addHelpText('after', HELP)
    .action(run);
  MAP_FLAGS.addTo(command);
  command.addOption(LAYOUT_FLAG);
  for (const group of [FLOOR_FLAGS, MOVEMENT_FLAGS]) group.addTo(command);
}

async function run(paths: string[], flags: Flags): Promise<void> {
  const files = await Promise.all((await openFiles(paths)).map(unpacked));
  const hasFloors = files.length > 1 || Object.keys(FLOOR_FLAGS.pick(flags)).length > 0;
  const [summary, finder] = await (hasFloors || isStored(files[0].bytes)
    ? inspectGrid(hasFloors ? 'floors' : 'prepared', files, flags)
    : inspect(files[0], flags));
  const ground = finder && groundOf(finder);
  if (!flags.json) return print(aligned(describe(summary, ground).map((row) => row.map(plain))));
  const unknown = { open: null, walls: null, regions: null, regionSizes: null };
  return print([
    json({ ...summary, points: Object.fromEntries(summary.points), ...(ground ?? unknown) }),
  ]);
}

/** What a map holds, and a pathfinder for it if its walls are known. */
async function inspect(file: MapFile, flags: Flags): Promise<[Summary, Pathfinder?]> {
  const { map, ...summary } = await inspectMap(file, MAP_FLAGS.pick(flags));
  if (!map) return [summary];
  const { grid } = withLayout(file, map, flags.layout);
  return [{ ...summary, layout: grid.layout }, new Pathfinder(grid, MOVEMENT_FLAGS.pick(flags))];
}

/** What can be told from the grid alone. */
async function inspectGrid(
  format: Summary['format'],
  files: MapFile[],
  flags: Flags,
): Promise<[Summary, Pathfinder]> {
  const { map, finder } = await openFinder(files, flags);
  const { grid, units, points } = map;
  const { width, height, layout } = grid;
  const floorCount = grid.isStacked ? grid.floorCount : undefined;
  const tiles = countTiles(grid.board.tiles.inRuns());
  return [
    { format, width, height, floorCount, layout, units, ...noDetails(), tiles, points },
    finder,
  ];
}

function groundOf(finder: Pathfinder): Ground {
  const { grid } = finder;
  const sizes = regionSizes(finder);
  const open = countOpen(grid);
  return {
    open,
    walls: grid.width * grid.height * grid.floorCount - open,
    regions: sizes.length,
    regionSizes: sizes,
  };
}

function countOpen(grid: Grid): number {
  const costAt = costReaderOf(grid);
  let open = 0;
  for (let y = 0; y < grid.height * grid.floorCount; y++) {
    for (let x = 0; x < grid.width; x++) if (costAt(x, y) < Infinity) open++;
  }
  return open;
}

function describe(summary: Summary, ground: Ground | undefined): string[][] {
  const { format, layout, units, cellSize, origin, tilesWithShapes, level, tiles, needs } = summary;
  const unlisted = tiles.length - MOST_TILES_LISTED;
  const sections: Record<string, readonly string[]> = {
    Format: [units === 'cells' ? format : `${format}, measured in ${units}`],
    Size: [`${describeSize(summary)}${layout === 'square' ? '' : `, ${layout}`}`],
    Cell: cellSize && (units !== 'cells' || cellSize !== 1) ? [`${cellSize} ${units} wide`] : [],
    Origin: origin ? [`cell (0,0) is ${spellPoint(origin)} in the editor`] : [],
    Worlds: summary.worlds,
    Levels: summary.levels.map((name) => (name === level ? `${name} (shown)` : name)),
    Layers: summary.layers.map(({ name, kind, count }) => `${name} (${kind}: ${count})`),
    Properties: summary.properties,
    Shapes:
      tilesWithShapes > 0
        ? [
            `${counted(tilesWithShapes, 'tile has', 'tiles have')} collision shapes, for --wall-shapes`,
          ]
        : [],
    Missing: summary.missing.map((path) => `the tileset ${path}`),
    Tiles: [
      ...aligned(tiles.slice(0, MOST_TILES_LISTED).map(describeTile)),
      ...(unlisted > 0 ? [`and ${counted(unlisted, 'other')}`] : []),
    ],
    Points: Array.from(summary.points, ([name, point]) => `${name} ${spellPoint(point)}`),
    Open: ground ? [`${counted(ground.open, 'cell')}; ${counted(ground.walls, 'wall')}`] : [],
    Walls: needs ? [needs] : [],
    Regions: ground ? [describeRegions(ground)] : [],
  };
  return Object.entries(sections).flatMap(([heading, lines]) =>
    lines.map((line, index) => [index === 0 ? heading : '', line]),
  );
}

function describeTile({ tile, count, name, layer }: TileCount): string[] {
  return [show(tile), counted(count, 'cell'), name ?? '', layer ? `in ${layer}` : ''];
}

function describeRegions({ regions, regionSizes: sizes }: Ground): string {
  return regions > 1 ? `${regions}, of sizes ${listOf(sizes)}` : String(regions);
}
