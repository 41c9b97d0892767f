import type { Edge } from '../../graph/graph.js';
import { show } from '../../search/errors.js';
import { jsonOf, type MapFile } from '../file.js';
import { FormatError, listOf } from '../format-error.js';
import { READABLE } from './detect.js';
import { directionsIn } from './directions.js';
import { isPlace, metresBetween, namesLongitudeAndLatitude, onEarth, spell } from './geography.js';
import type { Direction, GraphFileOptions, GraphParts, Place } from './types.js';
import { weightIn } from './weights.js';

type Fields = Readonly<Record<string, unknown>>;

/** A feature that has lines. */
interface Road {
  /** How a message names it. */
  readonly place: string;
  readonly lines: readonly (readonly Place[])[];
  readonly properties: Fields;
}

/** Positions are rounded to about a centimetre, so that noise in the last digits parts no roads. */
const STEPS_PER_DEGREE = 1e7;

/** OpenStreetMap's tags for lines that are no roads. */
const OTHER_LINES = [
  'waterway',
  'railway',
  'aerialway',
  'barrier',
  'power',
  'boundary',
  'natural',
  'landuse',
  'building',
];

/**
 * Reads the lines of a GeoJSON file as roads. Every position is a node, called
 * `'longitude,latitude'`, so roads meet where they share one.
 */
export function readGeoJson(file: MapFile, options: GraphFileOptions): GraphParts {
  const roads = roadsOf(file);
  const weight = options.weightColumn && propertyNamed(file, roads, options.weightColumn);
  const oneWay = options.directed === false ? undefined : oneWayOf(file, roads);
  const places = new Map<string, Place>();
  const edges: Edge[] = [];
  const directions: Direction[] = [];
  roads.forEach((road, index) => {
    const stretches = stretchesOf(road, places);
    for (const edge of weight ? weighed(file, road, weight, stretches) : stretches) {
      edges.push(edge);
      if (oneWay) directions.push(oneWay.directions[index]);
    }
  });
  return {
    edges,
    nodes: [...places.keys()],
    ...onEarth(places),
    directions: oneWay ? directions : options.directed ? 'forward' : 'both',
    columns: { weight, direction: oneWay?.property },
  };
}

function roadsOf(file: MapFile): Road[] {
  const root = fieldsOf(jsonOf(file));
  if (
    typeof root.type !== 'string' ||
    !(root.features ?? root.geometry ?? root.geometries ?? root.coordinates)
  ) {
    throw new FormatError(file, `it is JSON, but not GeoJSON. ${READABLE}`);
  }
  const system = fieldsOf(fieldsOf(root.crs).properties).name;
  if (typeof system === 'string' && !namesLongitudeAndLatitude(system)) {
    throw projected(file, `its coordinate system is ${show(system)}`);
  }
  const features =
    root.type === 'Feature' ? [root] : itemsOf(root.features ?? [{ geometry: root }]);
  const roads = features.flatMap((feature, index): Road[] => {
    const { geometry, properties } = fieldsOf(feature);
    const place = `feature ${index + 1}`;
    const lines = linesOf(fieldsOf(geometry))
      .map((line) => itemsOf(line).map((position) => placeAt(file, position, place)))
      .filter((line) => line.length > 1);
    // Some exports of OpenStreetMap keep its tags one level down.
    const own = fieldsOf(properties);
    return lines.length > 0
      ? [{ place, lines, properties: { ...fieldsOf(own.tags), ...own } }]
      : [];
  });
  // An export of OpenStreetMap has rivers and fences too. A file of nothing else is their network.
  if (roads.some(({ properties }) => properties.highway)) return roads.filter(isForTravel);
  if (roads.length > 0) return roads;
  throw new FormatError(file, 'it has no LineString or MultiLineString, so it holds no roads');
}

function isForTravel({ properties }: Road): boolean {
  return Boolean(properties.highway) || !OTHER_LINES.some((tag) => properties[tag]);
}

/** Points and polygons are no roads. */
function linesOf(geometry: Fields): unknown[] {
  const members =
    geometry.type === 'GeometryCollection' ? itemsOf(geometry.geometries) : [geometry];
  return members.map(fieldsOf).flatMap(({ type, coordinates }) => {
    if (type === 'LineString') return [coordinates];
    return type === 'MultiLineString' ? itemsOf(coordinates) : [];
  });
}

function placeAt(file: MapFile, position: unknown, feature: string): Place {
  const [x, y] = itemsOf(position);
  if (typeof x !== 'number' || typeof y !== 'number') {
    throw new FormatError(
      file,
      `expected [longitude, latitude], but got ${show(position)}`,
      feature,
    );
  }
  const place = { longitude: rounded(x), latitude: rounded(y) };
  if (isPlace(place)) return place;
  throw projected(file, `${show(position)} is not a longitude and then a latitude`, feature);
}

function projected(file: MapFile, problem: string, feature?: string): FormatError {
  return new FormatError(file, `${problem}; export it in WGS 84 (EPSG:4326)`, feature);
}

/** An edge, weighed in metres, from each position to the next. Adds the nodes to `places`. */
function stretchesOf({ lines }: Road, places: Map<string, Place>): Edge[] {
  const stretches: Edge[] = [];
  for (const line of lines) {
    const names = line.map(spell);
    line.forEach((place, index) => {
      places.set(names[index], place);
      if (index === 0 || names[index] === names[index - 1]) return;
      stretches.push([names[index - 1], names[index], metresBetween(line[index - 1], place)]);
    });
  }
  return stretches;
}

/** A property gives the weight of a whole road, which its stretches share by their lengths. */
function weighed(file: MapFile, road: Road, property: string, stretches: Edge[]): Edge[] {
  const weight = weightIn(file, textIn(road, property), road.place, show(property));
  const length = stretches.reduce((sum, [, , metres]) => sum + metres, 0);
  return stretches.map(([from, to, metres]) => [from, to, weight * (metres / length)]);
}

/** The direction of each road, if any road says which way it leads. */
function oneWayOf(
  file: MapFile,
  roads: readonly Road[],
): { property: string; directions: Direction[] } | undefined {
  const own = propertyNames(roads).find((name) => /^one[-_ ]?way$/i.test(name));
  const property = own ?? 'oneway';
  // In OpenStreetMap these are one-way unless they are marked otherwise.
  const isImplied = ({ properties: { junction, highway } }: Road): boolean =>
    junction === 'roundabout' || highway === 'motorway';
  if (own === undefined && !roads.some(isImplied)) return undefined;
  const rows = roads.map((road) => ({
    line: road.place,
    cells: [textIn(road, property) || (isImplied(road) ? 'yes' : '')],
  }));
  return { property, directions: directionsIn(file, rows, 0, property) };
}

function propertyNamed(file: MapFile, roads: readonly Road[], wanted: string): string {
  const names = propertyNames(roads);
  const name = names.includes(wanted)
    ? wanted
    : names.find((own) => own.toLowerCase() === wanted.toLowerCase());
  if (name !== undefined) return name;
  throw new FormatError(
    file,
    `no road has the property ${show(wanted)}; they have ${listOf(names)}`,
  );
}

function propertyNames(roads: readonly Road[]): string[] {
  return [...new Set(roads.flatMap(({ properties }) => Object.keys(properties)))];
}

function textIn({ properties }: Road, name: string): string {
  const value = properties[name] ?? '';
  return typeof value === 'string' ? value.trim() : show(value);
}

function rounded(degrees: number): number {
  // Adding 0 turns -0 into 0.
  return Math.round(degrees * STEPS_PER_DEGREE) / STEPS_PER_DEGREE + 0;
}

function fieldsOf(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? (value as Fields) : {};
}

function itemsOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
