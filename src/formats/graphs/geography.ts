import { forEachArc } from '../../graph/arcs.js';
import type { Network } from '../../graph/network.js';
import type { NodeName, NodeNames } from '../../graph/node-names.js';
import { Router } from '../../graph/router.js';
import { ROUTE_RULES } from '../../graph/routes/options.js';
import { refuse, WendwayError } from '../../search/errors.js';
import { A_FUNCTION, checkOptions } from '../../search/options.js';
import { routeBetween } from './arc-points.js';
import { type Hit, type Segment, SegmentIndex } from './segment-index.js';
import { EARTH, isOnEarth, type Position, type Surface, wrapped } from './surface.js';
import type { ArcPoint, Geography, GraphParts, Place } from './types.js';

/** However small a network is, a place this near to it is taken to be meant. */
const NEAR_IN_METRES = 1000;
const NEAR_RULES = { where: A_FUNCTION };

/** The line that the arcs between two nodes follow, by their order, where it is not straight. */
export type ShapeOf = (from: NodeName, to: NodeName, rank: number) => Position[] | undefined;

/** A piece of an arc, which covers a `span` of it from the `share` at its start. */
interface ArcSegment extends Segment, ArcPoint {
  readonly span: number;
}

/** The geography of nodes that lie at `places`, by their ids, and flat positions to guide searches among them. */
export function geographyOf(
  surface: Surface,
  names: NodeNames<NodeName>,
  places: readonly Position[],
  shapeOf?: ShapeOf,
): Required<Pick<GraphParts, 'geography' | 'positions'>> {
  const isPlane = surface !== EARTH;
  const [xName, yName] = isPlane ? ['x', 'y'] : ['longitude', 'latitude'];
  const [low, high] = cornersOf(surface, places);
  const reach = Math.max(NEAR_IN_METRES, surface.distance(low, high));
  const narrowing = surface.narrowingAt((low[1] + high[1]) / 2);
  const roadIndexes = new WeakMap<Network, SegmentIndex<ArcSegment>>();
  let nodeIndex: SegmentIndex<Segment & { node: NodeName }> | undefined;

  const placeAt = ([x, y]: Position): Place =>
    isPlane ? ({ x, y } as unknown as Place) : { longitude: x, latitude: y };
  const positionOf = (node: NodeName): Position => places[names.idOf(node)];

  const nearest = <Item extends Segment>(
    index: SegmentIndex<Item>,
    place: Place,
    kind: string,
    test: (segment: Item) => boolean,
  ): Hit<Item>[] => {
    const position: Position = [xName, yName].map((name) => Object(place)[name]);
    if (!position.every(Number.isFinite) || !(isPlane || isOnEarth(position))) {
      const form = isPlane ? ', as the graph lies on a plane' : ' in degrees, within ±180 and ±90';
      refuse('The place', `{ ${xName}, ${yName} }${form}`, place);
    }
    const hits = index.nearest(position, test);
    if (hits.length === 0) throw new WendwayError(`No ${kind} passes the test in \`where\``);
    const [{ distance }] = hits;
    if (distance <= reach) return hits;
    const far = isPlane ? Math.round(distance) : `${Math.round(distance / 1000)} km`;
    const corners = [low, high].map(([x, y]) => `${wrapped(surface, x)},${y}`).join(' to ');
    throw new WendwayError(
      `${position.join()} is ${far} from the nearest ${kind}. ` +
        `${isPlane ? 'The graph lies on a plane' : 'Longitude comes first'}, and the network runs from ${corners}`,
    );
  };

  const roadNear: Geography['roadNear'] = (router, place, { where } = {}) => {
    if (!(router instanceof Router)) refuse('The router', 'a Router', router);
    const { network } = router.graph;
    const { heads, weights } = network.forward;
    const { list } = network.names;
    if (heads.length === 0) throw new WendwayError('The graph has no roads');
    const index = roadIndexes.get(network) ?? indexRoads(surface, network, positionOf, shapeOf);
    roadIndexes.set(network, index);
    const isOpen = ({ tail, arc }: ArcSegment): boolean =>
      weights[arc] < Infinity && (!where || (where(list[tail]) && where(list[heads[arc]])));
    const hits = nearest(index, place, 'open road', isOpen);
    const points = hits.map(({ segment: { tail, arc, share, span }, share: along }) => ({
      tail,
      arc,
      share: share + span * along,
    }));
    return { position: hits[0].position, metres: hits[0].distance, points };
  };

  const geography: Geography = {
    isPlane,
    roadNear,
    placeOf: (node) => placeAt(positionOf(node)),
    nodeNear(place, options = {}) {
      checkOptions('nodeNear()', options, NEAR_RULES);
      nodeIndex ??= new SegmentIndex(
        surface,
        places.map((start, id) => ({ node: names.list[id], start, end: start })),
      );
      const { where = () => true } = options;
      const [hit] = nearest(nodeIndex, place, 'node', ({ node }) => where(node));
      return { node: hit.segment.node, metres: hit.distance };
    },
    findPath(router, from, to, options = {}) {
      checkOptions('findPath()', options, { ...ROUTE_RULES, ...NEAR_RULES });
      const [start, goal] = [from, to].map((place) => roadNear(router, place, options));
      const result = routeBetween(router, start.points, goal.points, options);
      const nodes = result.path;
      const line = nodes.map(positionOf);
      if (result.status === 'found') {
        if (!isSame(start.position, line[0])) line.unshift(start.position);
        if (!isSame(goal.position, line.at(-1))) line.push(goal.position);
      }
      return { ...result, path: line.map(placeAt), nodes };
    },
  };
  const positions = (node: NodeName): { x: number; y: number } => {
    const [x, y] = positionOf(node);
    if (isPlane) return { x, y };
    const east = wrapped(surface, x - (low[0] + high[0]) / 2);
    return { x: east * narrowing * surface.unit, y: y * surface.unit };
  };
  return { geography, positions };
}

function isSame([x, y]: Position, other: Position | undefined): boolean {
  return x === other?.[0] && y === other[1];
}

function indexRoads(
  surface: Surface,
  { forward, forwardFinder, names }: Network,
  positionOf: (node: NodeName) => Position,
  shapeOf: ShapeOf | undefined,
): SegmentIndex<ArcSegment> {
  const segments: ArcSegment[] = [];
  const positions = names.list.map(positionOf);
  const rankOf = (tail: number, arc: number): number =>
    forwardFinder.between(tail, forward.heads[arc]).indexOf(arc);
  forEachArc(forward, (tail, arc) => {
    const head = forward.heads[arc];
    const [start, end] = [positions[tail], positions[head]];
    const shape = shapeOf?.(names.list[tail], names.list[head], rankOf(tail, arc));
    if (!shape) return void segments.push({ start, end, tail, arc, share: 0, span: 1 });
    const line = [start, ...shape.slice(1, -1), end];
    const reached = [0];
    for (let at = 1; at < line.length; at++) {
      reached.push(reached[at - 1] + surface.distance(line[at - 1], line[at]));
    }
    const shares = reached.map((distance) => distance / reached[line.length - 1] || 0);
    shares.slice(1).forEach((next, at) => {
      const share = shares[at];
      segments.push({ start: line[at], end: line[at + 1], tail, arc, share, span: next - share });
    });
  });
  return new SegmentIndex(surface, segments);
}

/** The corners of a box round the positions, which may lie across the line where x comes round. */
function cornersOf(surface: Surface, positions: readonly Position[]): [Position, Position] {
  let [west, south, east, north] = [Infinity, Infinity, -Infinity, -Infinity];
  let first: number | undefined;
  for (const [x, y] of positions) {
    first ??= x;
    const near =
      Math.abs(x - first) > surface.period / 2 ? x - Math.sign(x - first) * surface.period : x;
    [west, east] = [Math.min(west, near), Math.max(east, near)];
    [south, north] = [Math.min(south, y), Math.max(north, y)];
  }
  return [
    [west, south],
    [east, north],
  ];
}
