import { type NodeName, NodeNames } from '../../graph/node-names.js';
import { WendwayError } from '../../search/errors.js';
import { type Hit, SegmentIndex } from './segment-index.js';
import type { Position, Surface } from './surface.js';

/** A line of a road. */
export interface Line {
  positions: Position[];
  /** Lines in different layers do not meet where both pass through. */
  readonly layer: string;
}

/** Heights that differ by less are one, rounded in two ways. */
const HEADROOM = 1;
/** An end that finds more lines to join than this has been told to look too far. */
const MOST_JOINS = 64;
/** Positions are rounded to about a centimetre on Earth, so that noise in the last digits parts no roads. */
const STEPS_PER_UNIT = 1e7;

/** Rounds a position as nodes have it, in place, since a file may have millions. */
export function rounded(position: number[]): Position {
  // Adding 0 turns -0 into 0.
  for (let axis = 0; axis < 2; axis++)
    position[axis] = Math.round(position[axis] * STEPS_PER_UNIT) / STEPS_PER_UNIT + 0;
  return position;
}

/**
 * Numbers the node at each position of each line. Nodes are called `'x,y'`, then `'x,y#2'` and so on
 * for those over or under it. The end of a line joins any layer, as a bridge joins the road that
 * leads on to it.
 */
export function nodesAlong(
  surface: Surface,
  lines: readonly Line[],
): { ids: number[][]; names: NodeNames<NodeName>; places: Position[] } {
  const names = new NodeNames();
  const places: Position[] = [];
  const layers: string[] = [];
  const nodeAt = (position: Position, layer: string, isEnd: boolean): number => {
    const [x, y] = position;
    const first = [x === -surface.period / 2 ? -x : x, y].join();
    let inOtherLayer: number | undefined;
    let name = first;
    for (let rank = 2, id; (id = names.find(name)) >= 0; name = `${first}#${rank++}`) {
      if (!areLevel(places[id][2], position[2])) continue;
      if (layers[id] === layer) return id;
      if (isEnd) inOtherLayer ??= id;
    }
    if (inOtherLayer !== undefined) return inOtherLayer;
    places.push(position);
    layers.push(layer);
    return names.add(name);
  };
  // Among several layers the ends come last, so that each finds its own if that passes there.
  const hasLayers = lines.some(({ layer }) => layer !== lines[0].layer);
  const ids = lines.map(({ positions, layer }) =>
    positions.map((position, at) =>
      hasLayers && at % (positions.length - 1) === 0 ? -1 : nodeAt(position, layer, false),
    ),
  );
  for (const [line, { positions, layer }] of hasLayers ? lines.entries() : []) {
    for (const at of [0, positions.length - 1]) ids[line][at] = nodeAt(positions[at], layer, true);
  }
  return { ids, names, places };
}

/**
 * Joins the ends of lines to every line within `radius`, at its nearest point, which becomes one of
 * its positions. Returns a line for each gap, like the one that it carries on.
 */
export function joinEnds<Item extends Line>(
  surface: Surface,
  lines: readonly Item[],
  radius: number,
): Item[] {
  const segments = lines.flatMap((line) =>
    line.positions.slice(1).map((end, at) => ({ line, at, start: line.positions[at], end })),
  );
  type Touch = Hit<(typeof segments)[number]>;
  const index = new SegmentIndex(surface, segments);
  const cuts = new Map<Item, { along: number; position: Position }[]>();
  const gaps: Item[] = [];

  const join = (
    line: Item,
    end: Position,
    isLast: boolean,
    { segment, share, position }: Touch,
  ): void => {
    const other = segment.line;
    const along = segment.at + share;
    const height = segment.start[2] + share * (segment.end[2] - segment.start[2]);
    const isAtEnd = [other.positions[0], other.positions.at(-1)!].some(
      (otherEnd) => surface.distance(otherEnd, position) <= radius,
    );
    if (!areLevel(end[2], height) || (other.layer !== line.layer && !isAtEnd)) return;
    const joint =
      share % 1 === 0 ? position : rounded([position[0], position[1], height || end[2]]);
    if (share % 1 > 0) {
      if (!cuts.has(other)) cuts.set(other, []);
      cuts.get(other)!.push({ along, position: joint });
    }
    if (joint[0] === end[0] && joint[1] === end[1]) return;
    gaps.push({ ...line, positions: isLast ? [end, joint] : [joint, end] });
  };

  for (const line of lines) {
    const last = line.positions.length - 1;
    for (const at of [0, last]) {
      const hits = index.within(line.positions[at], radius + surface.tolerance);
      // The line's own segments count only once it has gone away and come back.
      const own = new Set(hits.map(({ segment }) => (segment.line === line ? segment.at : -1)));
      for (let next = at && last - 1; next >= 0 && own.delete(next); next += at ? -1 : 1);
      const met = new Set<Item>();
      const mostGaps = gaps.length + MOST_JOINS;
      for (const hit of hits) {
        const other = hit.segment.line;
        if (met.has(other) || (other === line && !own.has(hit.segment.at))) continue;
        met.add(other);
        join(line, line.positions[at], at > 0, hit);
      }
      if (gaps.length > mostGaps) {
        const problem = `over ${MOST_JOINS} lines pass within ${radius} of ${line.positions[at].join()}`;
        throw new WendwayError(`${problem}; lower joinWithin (--join-within)`);
      }
    }
  }
  for (const [line, added] of cuts) {
    line.positions = [...line.positions.map((position, along) => ({ along, position })), ...added]
      .toSorted((one, other) => one.along - other.along)
      .map(({ position }) => position);
  }
  return gaps;
}

/** A position with no height is level with any. */
function areLevel(height: number, other: number): boolean {
  return !(Math.abs(height - other) >= HEADROOM);
}
