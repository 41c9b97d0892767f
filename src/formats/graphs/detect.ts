import { extensionOf, headOf, textOf, type MapFile } from '../file.js';
import { FormatError } from '../format-error.js';
import { firstMatch } from '../signatures.js';
import type { GraphFormat } from './types.js';

/** For a message about a file that is none of these. */
export const READABLE =
  'A graph can be an edge list or a matrix as text, or GeoJSON, GraphML, DIMACS, algs4, Matrix Market or KONECT';

/** Tried in order on the start of the file, without its `#` comments. */
const BY_CONTENT: readonly (readonly [RegExp, GraphFormat])[] = [
  [/^<[^]*?\bgraphml\b/, 'graphml'],
  [/^\{\s*"/, 'geojson'],
  [/^%%?MatrixMarket/i, 'matrix-market'],
  [/^% *(a?sym|bip)\b/, 'konect'],
  [/^[ \t]*p[ \t]+(sp[ \t]+\S+\s|aux\s+sp\s+co\s)/im, 'dimacs'],
  [/^\d+[ \t]*[\r\n]\s*\d+[ \t]*([\r\n]|$)/, 'algs4'],
  [/^[^{\r\n]+[\s,;]\{('.*)?\}[ \t]*([\r\n]|$)/, 'networkx'],
];

/** For a file whose start is damaged, so that its own reader says what is wrong. */
const BY_EXTENSION = new Map<string, GraphFormat>([
  ['gr', 'dimacs'],
  ['geojson', 'geojson'],
  ['graphml', 'graphml'],
]);

/** Text that would otherwise be taken for a broken table. */
const NOT_READ: readonly (readonly [RegExp, string])[] = [
  [/^<(\?xml|gexf|map|kml|gpx)\b/, 'XML, but not GraphML'],
  [/^\[\s*[[{]/, 'a JSON array'],
  [/^(strict\s+)?(di)?graph\b[^\n,;]*\s*\{/i, 'in the DOT format'],
  [/^(Creator\b.*\s+)?graph\s*\[/, 'in the GML format'],
  [
    /^p[ \t]+(edge|col|max|min|asn)[ \t]+\d/m,
    'a DIMACS problem of another kind than shortest paths (p sp); write its edges as an edge list',
  ],
  [/^\*(Vertices|Network)\b/i, 'in the Pajek format'],
];

/** The format of a graph, or `undefined` for a table, which takes a closer look. */
export function formatOf(file: MapFile): GraphFormat | undefined {
  const head = headOf(file)
    .replace(/^[ \t]*#.*/gm, '')
    .trimStart();
  const format = firstMatch(BY_CONTENT, head) ?? BY_EXTENSION.get(extensionOf(file));
  if (format !== undefined) return format;
  const kind = firstMatch(NOT_READ, head);
  if (kind !== undefined) throw new FormatError(file, `it is ${kind}. ${READABLE}`);
  checkForCounts(file, head);
  return undefined;
}

/** Throws if the first line may be a count of nodes and a count of edges. */
function checkForCounts(file: MapFile, head: string): void {
  const start = /^(\d+)[ \t]+(\d+)[ \t]*[\r\n]\s*\d+[ \t]+\d+([ \t]+\S)?/.exec(head);
  if (start === null) return;
  const [, nodeCount, edgeCount, weight] = start;
  const readings = [
    "--format counted if its nodes count from 1 (format: 'counted')",
    '--format algs4 if they count from 0',
  ];
  if (weight === undefined) {
    const fits = head
      .match(/\d+/g)
      ?.every((word, at) => at < 2 || Number(word) <= Number(nodeCount));
    if (!fits || textOf(file).match(/^[ \t]*\d/gm)?.length !== Number(edgeCount) + 1) return;
    readings.push('--format edges if that line is an edge');
  } else {
    readings.unshift('--format contest for the cases of a contest (readContest)');
  }
  const problem = `its first line may count ${nodeCount} nodes and ${edgeCount} edges`;
  throw new FormatError(file, `${problem}; pass ${readings.join(', or ')}`);
}
