import { EdgeList } from '../../graph/load.js';
import { show } from '../../search/errors.js';
import { jsonOf, type MapFile } from '../file.js';
import { FormatError, listOf } from '../format-error.js';
import { READABLE } from './detect.js';
import { directionReader } from './directions.js';
import { geographyOf } from './geography.js';
import { joinEnds, type Line, nodesAlong, rounded } from './junctions.js';
import { impliesOneWay, isRoad, layerOf, type Tags, withAllTags } from './osm.js';
import { EARTH, isOnEarth, PLANE, type Position, type Surface, surfaceNamed } from './surface.js';
import type { Direction, GraphFileOptions, GraphParts } from './types.js';
import { weightFrom, weightIn } from './weights.js';

/** A feature that has lines. */
interface Road {
  /** How a message names it. */
  readonly place: string;
  readonly properties: Tags;
}

/** One of a road's lines. */
interface RoadLine extends Line {
  readonly road: Road;
}

/** Each takes up to 500 bytes, and an engine's heap holds a few gigabytes. */
const MAX_POSITIONS = 2 ** 23;
const ONE_WAY = /^one[-_ ]?way$/i;
/** Roads in degrees take shorter steps than this, and roads on a plane longer ones. */
const LONGEST_STEP_IN_DEGREES = 0.1;
/** A floor plan's `level` stands for a height of this many metres. */
const STOREY = 3;

/** Reads the lines of a GeoJSON file as roads. Every position is a node, so roads meet where they share one. */
export function readGeoJson(file: MapFile, options: GraphFileOptions): GraphParts {
  const { all, system } = linesIn(file);
  // An export of OpenStreetMap has rivers and fences too. A file of nothing else is their network.
  const hasHighways = all.some(({ road }) => road.properties.highway);
  const kept = all.filter(({ road }) => !hasHighways || isRoad(road.properties));
  if (kept.length === 0) {
    const problem = hasHighways
      ? 'none of its lines is a road in use'
      : 'it has no LineString or MultiLineString, so it holds no roads';
    throw new FormatError(file, problem);
  }
  const surface = surfaceOf(file, kept, system, options);
  const { joinWithin } = options;
  const lines = joinWithin === undefined ? kept : kept.concat(joinEnds(surface, kept, joinWithin));
  const { ids, names, places } = nodesAlong(surface, lines);

  const keys = new Set<string>();
  for (const { road } of kept) for (const key in road.properties) keys.add(key);
  const column = options.weightColumn && propertyNamed(file, [...keys], options.weightColumn);
  const weigh = weigher(file, surface, lines, column, options);
  const oneWay = options.directed === false ? undefined : oneWayOf(file, lines, [...keys]);
  const edges = new EdgeList();
  const directions: Direction[] = [];
  lines.forEach(({ road, positions }, line) => {
    for (let at = 1; at < positions.length; at++) {
      const [tail, head] = [ids[line][at - 1], ids[line][at]];
      if (tail === head) continue;
      edges.add(tail, head, weigh(road, surface.distance(positions[at - 1], positions[at])));
      if (oneWay) directions.push(oneWay.directions[line]);
    }
  });
  return {
    edges,
    names,
    ...geographyOf(surface, names, places),
    directions: oneWay ? directions : options.directed ? 'forward' : 'both',
    columns: { weight: column, direction: oneWay?.property },
    linesLeftOut: all.length - kept.length,
  };
}

function linesIn(file: MapFile): { all: RoadLine[]; system: string | undefined } {
  const root = fieldsOf(jsonOf(file));
  if (root.elements) {
    const remedy = 'export it as GeoJSON, as overpass turbo and osmtogeojson can';
    throw new FormatError(file, `it is OpenStreetMap data from Overpass, not GeoJSON; ${remedy}`);
  }
  if (
    typeof root.type !== 'string' ||
    !(root.features ?? root.geometry ?? root.geometries ?? root.coordinates)
  ) {
    throw new FormatError(file, `it is JSON, but not GeoJSON. ${READABLE}`);
  }
  const features =
    root.type === 'Feature' ? [root] : itemsOf(root.features ?? [{ geometry: root }]);
  let count = 0;
  const all = features.flatMap((feature, index) => {
    const { geometry, properties: own } = fieldsOf(feature);
    const properties = withAllTags(fieldsOf(own));
    const road = { place: `feature ${index + 1}`, properties };
    // OpenStreetMap's levels meet at the nodes that they share. Those of a floor plan only overlap.
    const level = properties.highway ? NaN : Number(textIn(road, 'level') || NaN);
    const positionAt = (position: unknown): Position => {
      const numbers = itemsOf(position) as number[];
      if (++count > MAX_POSITIONS) {
        throw new FormatError(file, `it has more than the limit of ${MAX_POSITIONS} positions`);
      }
      if (Number.isFinite(numbers[0]) && Number.isFinite(numbers[1])) {
        // A height that is null is none.
        if (numbers.length > 2 || !Number.isNaN(level)) numbers[2] ??= level * STOREY;
        return rounded(numbers);
      }
      const problem = `expected [longitude, latitude], but got ${show(position)}`;
      throw new FormatError(file, problem, road.place);
    };
    const layer = layerOf(properties);
    return coordinatesOf(geometry)
      .map((line) => ({ road, layer, positions: itemsOf(line).map(positionAt) }))
      .filter(({ positions }) => positions.length > 1);
  });
  const { name, code } = fieldsOf(fieldsOf(root.crs).properties);
  return { all, system: typeof name === 'string' ? name : code ? `EPSG:${show(code)}` : undefined };
}

/** The lines of a geometry. Points and polygons are no roads. */
function coordinatesOf(geometry: unknown): unknown[] {
  const lines: unknown[] = [];
  // The list grows as collections turn up.
  const members = [geometry];
  for (const member of members) {
    const { type, coordinates, geometries } = fieldsOf(member);
    if (type === 'LineString') lines.push(coordinates);
    if (type === 'MultiLineString') for (const line of itemsOf(coordinates)) lines.push(line);
    for (const inner of itemsOf(geometries)) members.push(inner);
  }
  return lines;
}

/** Degrees, as the standard has it, unless the file names another system or its numbers cannot be. */
function surfaceOf(
  file: MapFile,
  lines: readonly RoadLine[],
  system: string | undefined,
  { coordinates }: GraphFileOptions,
): Surface {
  const named = system === undefined ? EARTH : surfaceNamed(system);
  if (coordinates === 'plane' || (!coordinates && named === PLANE)) return PLANE;
  const stray = lines.find(({ positions }) => !positions.every(isOnEarth));
  if (!stray) {
    if (coordinates ?? named) return EARTH;
    const remedy = "say which with coordinates: 'degrees' or 'plane' (--coordinates)";
    throw new FormatError(file, `its system ${show(system)} may be degrees or a plane; ${remedy}`);
  }
  const isLikeDegrees = ({ positions: [start, next] }: RoadLine): boolean =>
    start.every((value, axis) => axis > 1 || Math.abs(value) <= 360) &&
    PLANE.distance(start, next) < LONGEST_STEP_IN_DEGREES;
  if (!coordinates && 2 * lines.filter(isLikeDegrees).length < lines.length) return PLANE;
  const position = show(stray.positions.find((other) => !isOnEarth(other)));
  const remedy =
    "export it in WGS 84 (EPSG:4326), or pass coordinates: 'plane' (--coordinates plane)";
  throw new FormatError(
    file,
    `${position} is not a longitude and then a latitude; ${remedy}`,
    stray.road.place,
  );
}

/** Gives the weight of a stretch. A `column` has that of a whole road, which its stretches share. */
function weigher(
  file: MapFile,
  surface: Surface,
  lines: readonly RoadLine[],
  column: string | undefined,
  { weight }: GraphFileOptions,
): (road: Road, metres: number) => number {
  if (weight)
    return (road, metres) => weightFrom(file, weight(road.properties, metres), road.place);
  if (!column) return (_, metres) => metres;
  const lengths = new Map<Road, number>();
  for (const { road, positions } of lines) {
    for (let at = 1; at < positions.length; at++) {
      lengths.set(
        road,
        (lengths.get(road) ?? 0) + surface.distance(positions[at - 1], positions[at]),
      );
    }
  }
  return (road, metres) => {
    const whole = weightIn(file, textIn(road, column), road.place, show(column));
    const length = lengths.get(road)!;
    return whole === Infinity || length === 0 ? whole : whole * (metres / length);
  };
}

/** The direction of each line, if any road says which way it leads. */
function oneWayOf(
  file: MapFile,
  lines: readonly RoadLine[],
  names: readonly string[],
): { property: string; directions: Direction[] } | undefined {
  const spellings = names.filter((name) => ONE_WAY.test(name));
  if (spellings.length === 0 && !lines.some(({ road }) => impliesOneWay(road.properties)))
    return undefined;
  const [property = 'oneway'] = spellings;
  const rows = lines.map(({ road }) => {
    const said = spellings.map((name) => textIn(road, name)).find(Boolean);
    return { line: road.place, cells: [said ?? (impliesOneWay(road.properties) ? 'yes' : '')] };
  });
  return { property, directions: rows.map(directionReader(file, rows, 0, property)) };
}

function propertyNamed(file: MapFile, names: readonly string[], wanted: string): string {
  const name = names.includes(wanted)
    ? wanted
    : names.find((own) => own.toLowerCase() === wanted.toLowerCase());
  if (name !== undefined) return name;
  throw new FormatError(
    file,
    `no road has the property ${show(wanted)}; they have ${listOf(names)}`,
  );
}

function textIn({ properties }: Road, name: string): string {
  const value = properties[name] ?? '';
  return typeof value === 'string' ? value.trim() : show(value);
}

function fieldsOf(value: unknown): Tags {
  return typeof value === 'object' && value !== null ? (value as Tags) : {};
}

function itemsOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
