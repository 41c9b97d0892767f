import type { Grid, Point } from '../index.js';
import type { NavMesh } from '../mesh/index.js';
import { blend, type Color, COLORS } from './colors.js';
import { spellCorners } from './describe.js';
import { Drawing } from './drawing.js';
import { floorsOf } from './geometry.js';
import type { MeshDrawing, MeshScene } from './mesh-drawing.js';
import { drawingOf, paintCells } from './png.js';
import type { Scene } from './scene.js';
import type { Marks, Stroke } from './strokes.js';

const SMALLEST_LETTERED_MARK = 14;

/**
 * Draws a map and what is on it as an SVG document. On a small map, each cell of a search shows F
 * top left, G bottom left, H bottom right and an arrow to its parent. The cells of a big map are
 * an embedded PNG, which keeps the file small. A mesh shows its obstacles and its triangles.
 *
 * @example
 * await writeFile('path.svg', await renderSvg(grid, { path }));
 */
export async function renderSvg<Subject extends Grid | NavMesh>(
  subject: Subject,
  scene?: Subject extends Grid ? Scene : MeshScene,
): Promise<string> {
  const drawing = drawingOf('renderSvg', subject, scene);
  const isGrid = drawing instanceof Drawing;
  const { width, height } = drawing;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="system-ui, sans-serif">`,
    `<title>${drawing.title}</title>`,
    ...(isGrid ? await cells(drawing) : polygons(drawing)),
    '<g fill="none" stroke-linecap="round" stroke-linejoin="round">',
    ...drawing.strokes().map(strokeElement),
    '</g>',
    ...(isGrid ? scores(drawing) : []),
    ...letters(drawing.marks),
    '</svg>\n',
  ].join('\n');
}

function polygons(drawing: MeshDrawing): string[] {
  return [
    `<rect width="100%" height="100%" fill="${hex(COLORS.wall)}"/>`,
    ...drawing.fills().flatMap(({ polygons: all, color, edge }) => [
      `<g fill="${hex(color)}" stroke="${hex(edge)}" stroke-linejoin="round">`,
      // In one path, overlapping polygons that wind opposite ways would cancel out.
      ...all.map((polygon) => `<path d="M${polygon.map(pair).join(' ')}z"/>`),
      '</g>',
    ]),
  ];
}

async function cells(drawing: Drawing): Promise<string[]> {
  return drawing.hasRoomFor('borders') ? cellShapes(drawing) : [await cellImage(drawing)];
}

/** One element for all the cells of each colour. */
function cellShapes(drawing: Drawing): string[] {
  const { grid, geometry, scale } = drawing;
  const corners = geometry.corners.map(({ x, y }) => ({ x: x * scale, y: y * scale }));
  const sides = corners
    .slice(1)
    .map(({ x, y }, index) => pair({ x: x - corners[index].x, y: y - corners[index].y }));
  const outline = grid.layout === 'square' ? `v${-scale}h${scale}v${scale}` : `l${sides.join(' ')}`;
  const first = grid.layout === 'square' ? { x: -scale / 2, y: scale / 2 } : corners[0];
  const shapes = new Map<Color, string>();
  const { origin } = grid;
  for (const z of floorsOf(grid)) {
    for (let y = origin.y; y < origin.y + grid.height; y++) {
      for (let x = origin.x; x < origin.x + grid.width; x++) {
        const color = drawing.colorAt(x, y, z);
        const center = drawing.centerOf({ x, y, z });
        const shape = `M${pair({ x: center.x + first.x, y: center.y + first.y })}${outline}z`;
        shapes.set(color, (shapes.get(color) ?? '') + shape);
      }
    }
  }
  return Array.from(
    shapes,
    ([color, shape]) =>
      `<path fill="${hex(color)}" stroke="${hex(blend(color, COLORS.ink, 0.12))}" d="${shape}"/>`,
  );
}

async function cellImage(drawing: Drawing): Promise<string> {
  const bytes = await paintCells(drawing).encode();
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return `<image width="${drawing.width}" height="${drawing.height}" style="image-rendering:pixelated" href="data:image/png;base64,${base64}"/>`;
}

function strokeElement({ lines, width, color }: Stroke): string {
  const shape = lines.map((line) => `M${line.map(pair).join(' ')}${line[1] ? '' : 'h.01'}`);
  return `<path stroke="${hex(color)}" stroke-width="${round(width)}" d="${shape.join('')}"/>`;
}

function scores(drawing: Drawing): string[] {
  const { scene, scale, grid } = drawing;
  if (!scene.search || !drawing.hasRoomFor('scores')) return [];
  // A square has more room in its corners than a hexagon or a diamond.
  const [across, down, size] = grid.layout === 'square' ? [0.43, 0.32, 0.16] : [0.36, 0.22, 0.13];
  const texts = scene.search.cells().flatMap((cell) => {
    const { x, y } = drawing.centerOf(cell);
    const [f, g, h] = spellCorners(cell);
    const [left, right] = [x - across * scale, x + across * scale];
    const [top, bottom] = [y - (down - 0.07) * scale, y + (down + 0.09) * scale];
    return [
      text({ x: left, y: top }, f, ' font-weight="700" font-size="1.25em"'),
      text({ x: left, y: bottom }, g),
      text({ x: right, y: bottom }, h, ' text-anchor="end"'),
    ];
  });
  return [`<g font-size="${round(scale * size)}" fill="${hex(COLORS.ink)}">`, ...texts, '</g>'];
}

function letters({ start, goals, diameter }: Marks): string[] {
  if (diameter < SMALLEST_LETTERED_MARK) return [];
  const size = diameter * 0.6;
  const letter = ({ x, y }: Point, name: string): string => text({ x, y: y + size * 0.36 }, name);
  return [
    `<g font-size="${round(size)}" font-weight="700" text-anchor="middle" fill="${hex(COLORS.paper)}">`,
    ...goals.filter(({ x, y }) => x !== start?.x || y !== start.y).map((goal) => letter(goal, 'G')),
    ...(start ? [letter(start, 'S')] : []),
    '</g>',
  ];
}

/** Only numbers and fixed letters are ever written, so nothing needs escaping. */
function text({ x, y }: Point, content: string, attributes = ''): string {
  return `<text x="${round(x)}" y="${round(y)}"${attributes}>${content}</text>`;
}

function pair({ x, y }: Point): string {
  return `${round(x)},${round(y)}`;
}

/** A number short enough to write. */
export function round(value: number, decimals = 2): number {
  return Math.round(value * 10 ** decimals) / 10 ** decimals;
}

function hex(color: Color): string {
  return `#${color.toString(16).padStart(6, '0')}`;
}
