import { type Edge, Graph, MAX_EDGES } from '../../graph/graph.js';
import { MAX_NODES } from '../../graph/node-names.js';
import { checkOptions, type NoOptions } from '../../search/options.js';
import type { MapFile } from '../file.js';
import { blaming, FormatError } from '../format-error.js';
import { textFile } from '../text-file.js';
import { readEdges } from './numbered.js';
import { Tokenizer } from './tokenizer.js';
import type { ContestCase } from './types.js';

/**
 * Reads the cases of a contest problem: each is a line `N M`, and then M lines `A B C` for a two-way
 * road between crossings numbered from 1. `0 0` ends them. Throws a `FormatError` on a bad line.
 *
 * @example
 * for (const { graph, from, to } of readContest(file)) {
 *   console.log(new Router(graph).findPath(from, to).cost);
 * }
 */
export function readContest(file: MapFile, options: NoOptions = {}): ContestCase[] {
  checkOptions('readContest', options, {});
  const tokens = new Tokenizer(textFile(file, 'The cases of a contest are text'));
  if (!tokens.nextLine()) throw new FormatError(file, 'it is empty');
  const cases: ContestCase[] = [];
  do {
    const { line } = tokens;
    const crossings = tokens.integer('the number of crossings', 0, MAX_NODES);
    const roads = tokens.integer('the number of roads', 0, MAX_EDGES);
    if (crossings === 0 && roads > 0) tokens.fail('a case with roads needs a crossing');
    const { tails, heads, weights } = readEdges(tokens, roads, [1, crossings], true);
    if (crossings === 0) break;
    const edgeAt = (_: unknown, at: number): Edge<number> => [
      tails[at] + 1,
      heads[at] + 1,
      weights[at],
    ];
    const edges = Array.from({ length: roads }, edgeAt);
    const graph = blaming(file, () => Graph.undirected(edges, { nodes: [1, crossings] }), line);
    cases.push({ line, graph, from: 1, to: crossings });
  } while (tokens.nextLine());
  return cases;
}
