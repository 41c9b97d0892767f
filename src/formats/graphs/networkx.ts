import { show } from '../../search/errors.js';
import { textOf, type MapFile } from '../file.js';
import { FormatError } from '../format-error.js';
import { Attributes } from './attributes.js';
import { readEdgeTable } from './edge-table.js';
import type { GraphFileOptions, GraphParts } from './types.js';

/** The pieces of a Python dictionary as `repr` writes it: strings, brackets, commas and the rest. */
const TOKEN = /'[^'\\]*(?:\\.[^'\\]*)*'?|"[^"\\]*(?:\\.[^"\\]*)*"?|[^'"\s,:()[\]{}]+|\S/g;
/** NumPy 2 writes its numbers as calls. */
const NUMPY_NUMBER = /^np\.\w+\((.*)\)$/;

/** Reads what NetworkX's `write_edgelist` writes: two nodes and a dictionary on each line. */
export function readNetworkX(file: MapFile, options: GraphFileOptions): GraphParts {
  const edges = new Attributes(file, 'source', 'target');
  let line = 0;
  for (const [, spaced] of textOf(file).matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    const text = spaced.trim();
    line++;
    if (text === '' || text.startsWith('#')) continue;
    const item = edges.add(line);
    for (const [name, value] of edgeIn(file, text, line)) edges.set(item, name, value);
  }
  if (edges.lines.length === 0) throw new FormatError(file, 'it holds no edges');
  return readEdgeTable(file, edges.asEdges(), { ...options, nameCase: 'keep' });
}

function edgeIn(file: MapFile, text: string, line: number): Map<string, string> {
  const start = text.indexOf('{');
  // The delimiter is what stands before the dictionary.
  const delimiter = /[,;\t]/.test(text[start - 1]) ? text[start - 1] : /\s+/;
  const ends = text
    .slice(0, Math.max(0, start - 1))
    .trim()
    .split(delimiter);
  if (ends.length !== 2 || !text.endsWith('}')) {
    const problem = `expected two nodes and a dictionary, as in a b {'weight': 3}`;
    const hint = ends.length > 2 ? '; names with spaces need another delimiter' : '';
    throw new FormatError(file, `${problem}, but found ${show(text)}${hint}`, line);
  }
  const [from, to] = ends.map((name) => name.trim());
  return entriesIn(text.slice(start + 1, -1))
    .set('source', from)
    .set('target', to);
}

/** The entries of a dictionary, given without its braces. Nested values stay text. */
function entriesIn(body: string): Map<string, string> {
  const entries = new Map<string, string>();
  let [key, text, depth] = ['', '', 0];
  for (const token of [...(body.match(TOKEN) ?? []), ',']) {
    if ('([{'.includes(token)) depth++;
    else if (')]}'.includes(token)) depth--;
    if (depth > 0 || (token !== ':' && token !== ',')) {
      text += token;
      continue;
    }
    const value = text.replace(/^(['"])(.*)\1$/, '$2').replace(NUMPY_NUMBER, '$1');
    if (token === ',' && key !== '') entries.set(key, value);
    [key, text] = [token === ':' ? value : '', ''];
  }
  return entries;
}
