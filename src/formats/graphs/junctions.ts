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
 * Names the node at each position of each line: `'x,y'`, then `'x,y#2'` and so on for those over or
 * under it. The end of a line joins any layer, as a bridge joins the road that leads on to it.
 */
export function nodesAlong(
  surface: Surface,
  lines: readonly Line[],
): { nodes: string[][]; places: Map<string, Position> } {
  const places = new Map<string, Position>();
  const usualLayer = lines[0].layer;
  const layers = new Map<string, string>();
  const nodeAt = (position: Position, layer: string, isEnd: boolean): string => {
    const [x, y] = position;
    const first = [x === -surface.period / 2 ? -x : x, y].join();
    let inOtherLayer: string | undefined;
    let name = first;
    for (let rank = 2; places.has(name); name = `${first}#${rank++}`) {
      if (!areLevel(places.get(name)![2], position[2])) continue;
      if ((layers.get(name) ?? usualLayer) === layer) return name;
      if (isEnd) inOtherLayer ??= name;
    }
    if (inOtherLayer) return inOtherLayer;
    places.set(name, position);
    if (layer !== usualLayer) layers.set(name, layer);
    return name;
  };
  // The ends come last, so that each finds its own layer if that passes there.
  const nodes = lines.map(({ positions, layer }) =>
    positions.map((position, at) =>
      at % (positions.length - 1) ? nodeAt(position, layer, false) : '',
    ),
  );
  lines.forEach(({ positions, layer }, line) => {
    for (const at of [0, positions.length - 1])
      nodes[line][at] = nodeAt(positions[at], layer, true);
  });
  return { nodes, places };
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
      for (const hit of hits) {
        const other = hit.segment.line;
        if (met.has(other) || (other === line && !own.has(hit.segment.at))) continue;
        met.add(other);
        join(line, line.positions[at], at > 0, hit);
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
