import type { Point } from 'wendway';
import { type End, type Scene, usesMesh } from '../model/scene.js';
import { COST_OF, ROAD_TILE, type Floor } from '../model/terrain.js';

/** A map drawn in characters. */
export interface Lettering {
  readonly rows: string[];
  /** The costs of the characters that a text map does not know by itself. */
  readonly costs: Record<string, number>;
}

/** Without `r`, `s` and `g`, and without the letters by which a reader knows the notes for prose. */
const SPARE_TILES = 'abcefhjklmpquvwxyzABDFHIJKLMNOPQRTUVWXYZ';

const ENDS_NOTE = /^Ends: (\d+),(\d+) to (\d+),(\d+)\s*$/m;
const COSTS_NOTE = /^Costs: (.*)/m;
const ROADS_AMONG_TILES = /^(?=[^]*r)[\sr.#SG2-9]*$/;

const BUILT_IN_TILES: readonly [number, string][] = [
  [COST_OF.wall, '#'],
  [COST_OF.ground, '.'],
  ...Array.from('23456789', (digit): [number, string] => [Number(digit), digit]),
];

/** The map in characters, or nothing if it has more different costs than there are letters. */
export function letteringOf({ width, height, costs: cells }: Floor): Lettering | undefined {
  const tiles = new Map(BUILT_IN_TILES);
  const spare = [...SPARE_TILES];
  const costs: Lettering['costs'] = {};
  const rows: string[] = [];
  for (let y = 0; y < height; y++) {
    const row = cells.subarray(y * width, (y + 1) * width);
    for (const cost of row) {
      if (tiles.has(cost)) continue;
      const tile = cost === COST_OF.road ? ROAD_TILE : spare.shift();
      if (tile === undefined) return undefined;
      tiles.set(cost, tile);
      costs[tile] = cost;
    }
    rows.push(Array.from(row, (cost) => tiles.get(cost)).join(''));
  }
  return { rows, costs };
}

/**
 * The scene's map as a text file, and the command's flags for what its cells cannot say. Notes above
 * them, which other readers skip as a title, say the same to the page.
 */
export function textMapOf(scene: Scene): {
  text: string;
  flags: string[];
  ends: string[];
} {
  const { terrain, start, goal } = scene;
  if (terrain.layout !== 'square' || terrain.floorCount || (terrain.shapes && usesMesh(scene))) {
    throw new Error('A text map holds only square cells, on one floor. Copy the code instead.');
  }
  if (terrain.edges.length + terrain.links.length > 0) {
    throw new Error(
      'A text map holds no thin walls, one-way edges or links. Copy the code instead.',
    );
  }
  const lettering = letteringOf(terrain);
  if (!lettering) throw new Error('This map has more different costs than a text map has letters.');
  const { rows, costs } = lettering;
  const table = Object.entries(costs).map(([tile, cost]) => `${tile}=${cost}`);
  const flags = table.length > 0 ? [`--costs ${table.join(',')}`] : [];
  if (terrain.wrap !== 'none') flags.push(`--wrap ${terrain.wrap}`);

  const ends: string[] = [];
  // S and G cost 1, so on other ground they would change the map.
  const mark = ({ x, y }: Point, tile: string, flag: string): void => {
    if (rows[y][x] === '.') rows[y] = rows[y].slice(0, x) + tile + rows[y].slice(x + 1);
    else ends.push(`${flag} ${x},${y}`);
  };
  mark(start, 'S', '--from');
  mark(goal, 'G', '--to');
  const others = Object.entries(costs).filter(([tile]) => tile !== ROAD_TILE);
  const notes = [
    ends.length > 0 && `Ends: ${start.x},${start.y} to ${goal.x},${goal.y}\n\n`,
    others.length > 0 && `Costs: ${others.map((entry) => entry.join(' is ')).join(', ')}\n\n`,
  ];
  return { text: `${notes.filter(Boolean).join('')}${rows.join('\n')}\n`, flags, ends };
}

/** What a text map that the page saved says of its costs and its ends. Other files say nothing. */
export function notesIn(bytes: Uint8Array): {
  costs?: Record<string, number>;
  ends?: Pick<Scene, End>;
} {
  // The start of a file tells whether it is worth decoding.
  const head = new TextDecoder().decode(bytes.subarray(0, 6));
  if (!/^(Ends: |Costs:|[\sr.#SG2-9]*$)/.test(head)) return {};
  const text = new TextDecoder().decode(bytes);
  const [x, y, ...goal] = ENDS_NOTE.exec(text)?.slice(1).map(Number) ?? [];
  const ends = goal.length > 0 ? { start: { x, y }, goal: { x: goal[0], y: goal[1] } } : undefined;
  const listed = [...(COSTS_NOTE.exec(text)?.[1] ?? '').matchAll(/(\w) is ([^\s,]+)/g)];
  const costs = Object.fromEntries(listed.map(([, tile, cost]) => [tile, Number(cost)]));
  const hasCosts = listed.length > 0 || ROADS_AMONG_TILES.test(text.replace(ENDS_NOTE, ''));
  return { ends, costs: hasCosts ? { [ROAD_TILE]: COST_OF.road, ...costs } : undefined };
}
