import { extensionOf, headOf, jsonOf, textOf, type MapFile } from '../file.js';
import { FormatError } from '../format-error.js';
import { checkIsText, firstMatch, pictureFormatOf } from '../signatures.js';
import type { MapFormat } from './types.js';

const READABLE =
  'A map can be text, CSV, JSON, Moving AI, Tiled, LDtk or ROS, or a PNG, JPEG or BMP picture';

const BY_EXTENSION = new Map<string, MapFormat>([
  ['tmx', 'tiled'],
  ['tmj', 'tiled'],
  ['ldtk', 'ldtk'],
  ['ldtkl', 'ldtk'],
  ['yaml', 'ros'],
  ['yml', 'ros'],
  ['png', 'png'],
  ['jpg', 'jpeg'],
  ['jpeg', 'jpeg'],
  ['bmp', 'bmp'],
  ['csv', 'csv'],
  ['tsv', 'csv'],
]);

/** Tried in order on the start of a file whose extension does not settle its format. */
const BY_CONTENT: readonly (readonly [RegExp, MapFormat])[] = [
  [/^<(\?xml|map\b|!)/, 'tiled'],
  [/^\[\s*[["]/, 'json'],
  [/^[ \t]*(type[ \t]+octile|(height|width)[ \t]+-?\d+[ \t]*$)/im, 'movingai'],
  [/^(image|resolution)[ \t]*:/im, 'ros'],
  [/^(sep=.|-?\d[\d.]*[,;\t] ?-?\d[-\d.,;\t ]*$)/im, 'csv'],
];

/** Tried in order on the whole of a JSON object. */
const BY_KEY: readonly (readonly [RegExp, MapFormat])[] = [
  [/"layerInstances"\s*:/, 'ldtk'],
  [/"(orientation|tilewidth|tilesets)"\s*:/, 'tiled'],
];

/** Files that get opened as maps by mistake, and what to do instead. */
const NOT_MAPS: readonly (readonly [RegExp, string])[] = [
  [/^P[25]\s+[#\d]/, "a PGM image does not say what is a wall; open the ROS map's .yaml file"],
  [/^version\s+\d/i, 'it holds Moving AI scenarios, not a map; use readScenarios (wendway scen)'],
  [
    /<graphml\b|"type"\s*:\s*"FeatureCollection"|^p sp \d+ \d/m,
    'it holds a graph, not a map; use readGraph (wendway route)',
  ],
  [
    // The misspelling is LDtk's own.
    /^\{[^{]*"uniqueIdentifer"/,
    "it is from LDtk's simplified export, which has no cells in it; " +
      "open the .ldtk project, or an IntGrid layer's .csv file from the same folder",
  ],
];

/** The format of a map: the one `asked` for, or else told from its content and its extension. */
export function formatOf(file: MapFile, asked: MapFormat | undefined): MapFormat {
  const picture = pictureFormatOf(file);
  if (picture !== undefined && picture !== 'pgm') return asked ?? picture;
  if (picture === undefined) checkIsText(file, READABLE);
  const extension = extensionOf(file);
  const settled = asked ?? BY_EXTENSION.get(extension);
  if (settled !== undefined) return settled;
  const head = headOf(file);
  const mistake = firstMatch(NOT_MAPS, head);
  if (mistake !== undefined) throw new FormatError(file, mistake);
  const format = formatOfContent(file, head);
  if (format !== undefined) return format;
  if (extension !== 'json') return 'text';
  // Broken JSON is better reported as such than as an array that takes no such option.
  jsonOf(file);
  return 'json';
}

function formatOfContent(file: MapFile, head: string): MapFormat | undefined {
  if (!/^\{\s*"/.test(head)) return firstMatch(BY_CONTENT, head);
  const format = firstMatch(BY_KEY, textOf(file));
  if (format !== undefined) return format;
  jsonOf(file);
  throw new FormatError(
    file,
    'expected an array of rows, a Tiled map or an LDtk project, but it holds some other object',
  );
}
