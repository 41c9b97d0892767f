import {
  isFree,
  motionOf,
  positionOf,
  type Scene,
  settingsInUse,
  usesMesh,
} from '../model/scene.js';
import {
  clearanceOf,
  movementOf,
  optionsOf,
  queryOf,
  type Settings,
  straightCost,
} from '../model/settings.js';
import { type Floor, floorsOf, isPlain, type Terrain, withoutShapes } from '../model/terrain.js';
import {
  centerOf,
  crowdOptionsOf,
  fleetOptionsOf,
  type Motion,
  ordersOf,
  radiusOf,
  rulesOf,
  TICKS_A_SECOND,
  type Unit,
} from '../model/units.js';
import { letteringOf } from './text-map.js';

const LONGEST_ARGUMENT = 44;
const EXPORTS = {
  wendway: ['Crowd', 'findWaypoints', 'Fleet', 'Grid', 'Pathfinder', 'ShapedGrid'],
  'wendway/mesh': ['NavMesh', 'PolygonMap'],
};

/** A TypeScript module that builds the scene, asks its question and prints the answer. */
export function codeOf(scene: Scene): string {
  const { terrain } = scene;
  const motion = motionOf(scene);
  const asking = [
    ...(usesMesh(scene) ? polygonCode(terrain) : []),
    ...(motion ? unitsCode(scene, motion) : [...endsCode(scene), ...questionCode(scene)]),
  ].join('\n');
  const body = /\bgrid\b/.test(asking) ? [...mapCode(terrain), asking].join('\n') : asking;
  const imports = Object.entries(EXPORTS).map(([entry, names]) => {
    const used = names.filter((name) => new RegExp(`\\b${name}[.(]`).test(body));
    return used.length > 0 ? `import { ${used.join(', ')} } from '${entry}';\n` : '';
  });
  return `${imports.join('')}\n${body}\n`;
}

function mapCode(terrain: Terrain): string[] {
  const { layout, wrap } = terrain;
  const floors = floorsOf(terrain)
    .map(gridCode)
    .map((code) =>
      isPlain(terrain) ? code : `new ShapedGrid(${code}, ${literal({ layout, wrap })})`,
    );
  const grid = floors.length > 1 ? `Grid.stack([${floors.join(', ')}])` : floors[0];
  return [`const grid = ${grid};`, ...passageCode(terrain)];
}

function polygonCode(terrain: Terrain): string[] {
  if (!terrain.shapes) return ['const map = PolygonMap.fromGrid(grid);'];
  return [
    `const map = PolygonMap.fromGrid(${gridCode(withoutShapes(terrain))});`,
    ...terrain.shapes.obstacles.map((corners) => `map.add([${corners.map(literal).join(', ')}]);`),
  ];
}

function gridCode(floor: Floor): string {
  const { width, height, costs } = floor;
  const lettering = letteringOf(floor);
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

function unitsCode(scene: Scene, motion: Motion): string[] {
  const { units, terrain } = scene;
  const [isCrowd, isOnMesh] = [motion === 'crowd', usesMesh(scene)];
  const finderCode = (size: number): string =>
    isOnMesh
      ? call('new NavMesh', 'map', { radius: radiusOf(size) })
      : call('new Pathfinder', 'grid', rulesOf(size, scene.settings[0], terrain));
  const sizes = [...new Set(units.map(({ size }) => size))];
  const adding = (unit: Unit): string => {
    const position = isCrowd ? centerOf(unit.position, unit.size) : unit.position;
    // In a crush units overlap a little, which `add` would refuse.
    const options = isCrowd ? { ...crowdOptionsOf(unit), closest: true } : fleetOptionsOf(unit);
    return call(`${motion}.add`, `size${unit.size}, ${literal(position)}`, options);
  };
  return [
    '',
    ...sizes.map((size) => `const size${size} = ${finderCode(size)};`),
    `const ${motion} = new ${isCrowd ? 'Crowd' : 'Fleet'}(${isOnMesh ? 'map' : 'grid'});`,
    'const units = [',
    ...units.map((unit) => `  ${adding(unit)},`),
    '];',
    ...ordersOf(units).map(({ order, indices }) => {
      const group = `[${indices.join(', ')}].map((index) => units[index])`;
      if (order === 'hold') return `${motion}.hold(${group});`;
      return `${motion}.send(${group}, ${literal(isCrowd ? centerOf(order) : order)});`;
    }),
    `while (!${motion}.isSettled) ${motion}.step(${isCrowd ? `1 / ${TICKS_A_SECOND.crowd}` : ''});`,
    'console.log(units.map((unit) => unit.position));',
  ];
}

/** Paths at any angle have their own ends, which are positions and not cells. */
function endsCode(scene: Scene): string[] {
  const usesCells = settingsInUse(scene).some((_, pane) => !isFree(scene, pane));
  return usesCells
    ? [`const start = ${literal(scene.start)};`, `const goal = ${literal(scene.goal)};`]
    : [];
}

function searchCode(scene: Scene, settings: Settings, finder: string): string {
  const { path, size } = settings;
  const radius = clearanceOf(settings, scene.terrain);
  if (path === 'exact') {
    const ends = [positionOf(scene, 'start', 1), positionOf(scene, 'goal', 1)];
    return `${finder}.findPath(${ends.map(literal).join(', ')})`;
  }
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
  const [first] = settingsInUse(scene);
  const mover = call('new Pathfinder', 'grid', movementOf(first, terrain.layout));
  if (view === 'range') {
    return [
      '',
      `const finder = ${mover};`,
      `const range = finder.reachable(start, ${reach * straightCost(first)});`,
      'console.log(range.cells.length, range.pathTo(goal));',
    ];
  }
  if (view === 'field') {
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
    const making =
      settings.path === 'exact'
        ? call('new NavMesh', 'map', { radius: settings.radius })
        : call('new Pathfinder', 'grid', optionsOf(settings, terrain.layout));
    return [
      '',
      `const ${finder} = ${making};`,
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
