import { ordersOf } from '../model/fleet.js';
import { findsPath, positionOf, type Scene, settingsInUse } from '../model/scene.js';
import {
  clearanceOf,
  movementOf,
  optionsOf,
  queryOf,
  type Settings,
  straightCost,
} from '../model/settings.js';
import { isPlain, type Terrain } from '../model/terrain.js';
import { letteringOf } from './text-map.js';

const LONGEST_ARGUMENT = 44;
const EXPORTS = ['findWaypoints', 'Fleet', 'Grid', 'Pathfinder', 'ShapedGrid'];

/** A TypeScript module that builds the scene, asks its question and prints the answer. */
export function codeOf(scene: Scene): string {
  const { terrain } = scene;
  const { layout, wrap } = terrain;
  const body = [
    ...(isPlain(terrain)
      ? [`const grid = ${gridCode(terrain)};`]
      : [
          `const squares = ${gridCode(terrain)};`,
          `const grid = new ShapedGrid(squares, ${literal({ layout, wrap })});`,
        ]),
    ...passageCode(terrain),
    ...(scene.view === 'fleet' ? fleetCode(scene) : [...endsCode(scene), ...questionCode(scene)]),
  ].join('\n');
  const imports = EXPORTS.filter((name) => new RegExp(`\\b${name}[.(]`).test(body));
  return `import { ${imports.join(', ')} } from 'wendway';\n\n${body}\n`;
}

function gridCode(terrain: Terrain): string {
  const { width, height, costs } = terrain;
  const lettering = letteringOf(terrain);
  if (!lettering) return call('Grid.fromCosts', `${width}, ${height}, [${costs.join(', ')}]`);
  const text = `\`\n${lettering.rows.map((row) => `  ${row}\n`).join('')}\``;
  return call('Grid.fromText', text, lettering.costs);
}

function passageCode({ edges, links }: Terrain): string[] {
  return [
    ...edges.map(
      ({ from, to, state }) => `grid.setEdge(${[from, to, state].map(literal).join(', ')});`,
    ),
    ...links.map(
      ({ from, to, cost }) =>
        `grid.link(${[from, to, cost, { oneWay: true }].map(literal).join(', ')});`,
    ),
  ];
}

function fleetCode({ units, settings: [settings], terrain }: Scene): string[] {
  const sizes = [...new Set(units.map(({ size }) => size))];
  return [
    '',
    ...sizes.map((size) => {
      const options = movementOf({ ...settings, size }, terrain.layout);
      return `const size${size} = ${call('new Pathfinder', 'grid', options)};`;
    }),
    'const fleet = new Fleet(grid);',
    'const units = [',
    ...units.map(({ size, position }) => `  fleet.add(size${size}, ${literal(position)}),`),
    '];',
    ...ordersOf(units).map(
      ({ indices, goal }) =>
        `fleet.send([${indices.join(', ')}].map((index) => units[index]), ${literal(goal)});`,
    ),
    'while (!fleet.isSettled) fleet.step();',
    'console.log(units.map((unit) => unit.position));',
  ];
}

/** Waypoints have their own ends, which are positions and not cells. */
function endsCode(scene: Scene): string[] {
  const usesCells =
    !findsPath(scene) || settingsInUse(scene).some(({ path }) => path !== 'waypoints');
  return usesCells
    ? [`const start = ${literal(scene.start)};`, `const goal = ${literal(scene.goal)};`]
    : [];
}

function searchCode(scene: Scene, settings: Settings, finder: string): string {
  const { path, size } = settings;
  const radius = clearanceOf(settings, scene.terrain);
  if (path !== 'waypoints') return call(`${finder}.findPath`, 'start, goal', queryOf(settings));
  const ends = [positionOf(scene, 'start', size), positionOf(scene, 'goal', size)];
  return call(
    'findWaypoints',
    [finder, ...ends.map(literal)].join(', '),
    radius > 0 ? { radius } : {},
  );
}

function questionCode(scene: Scene): string[] {
  const { view, reach, terrain } = scene;
  const [first] = scene.settings;
  const mover = call('new Pathfinder', 'grid', movementOf(first, terrain.layout));
  if (view === 'range') {
    return [
      '',
      `const finder = ${mover};`,
      `const range = finder.reachable(start, ${reach * straightCost(first)});`,
      'console.log(range.cells.length, range.pathTo(goal));',
    ];
  }
  if (view === 'crowd') {
    return [
      '',
      `const finder = ${mover};`,
      'const field = finder.flowField(goal);',
      'console.log(field.costAt(start), field.next(start));',
    ];
  }
  return settingsInUse(scene).flatMap((settings, pane) => {
    const suffix = view === 'compare' ? 'AB'[pane] : '';
    const [finder, result] = [`finder${suffix}`, `result${suffix}`];
    return [
      '',
      `const ${finder} = ${call('new Pathfinder', 'grid', optionsOf(settings, terrain.layout))};`,
      `const ${result} = ${searchCode(scene, settings, finder)};`,
      `console.log(${result}.status, ${result}.cost, ${result}.path);`,
    ];
  });
}

/** A call, without the empty objects at the end of its arguments. */
function call(callee: string, leading: string, ...objects: object[]): string {
  const count = objects.findLastIndex((object) => Object.keys(object).length > 0) + 1;
  return `${callee}(${[leading, ...objects.slice(0, count).map(argument)].join(', ')})`;
}

/** An object on one line or, if that would be long, a field to a line. */
function argument(object: object): string {
  const line = literal(object);
  if (line.length <= LONGEST_ARGUMENT) return line;
  return `{\n${fieldsOf(object)
    .map((field) => `  ${field},\n`)
    .join('')}}`;
}

function fieldsOf(object: object): string[] {
  return Object.entries(object).map(([name, field]) => `${name}: ${literal(field)}`);
}

/** Every string here is one of the library's own words: no name from a file or a link. */
function literal(value: unknown): string {
  if (typeof value === 'string') return `'${value}'`;
  if (typeof value !== 'object' || value === null) return String(value);
  const fields = fieldsOf(value);
  return fields.length > 0 ? `{ ${fields.join(', ')} }` : '{}';
}
