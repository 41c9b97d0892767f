/** The properties of a feature. */
export type Tags = Readonly<Record<string, unknown>>;

/** Values of `highway` for what cannot be travelled, or is no way from one place to another. */
const NO_ROAD =
  /^(proposed|planned|construction|abandoned|disused|razed|dismantled|demolished|no|raceway|rest_area|services)$/;

/** One pair of the text in which GDAL and QGIS keep the tags that have no column. */
const OTHER_TAG = /"((?:[^"\\]|\\.)*)"=>"((?:[^"\\]|\\.)*)"/g;

/** A feature's properties, with those of OpenStreetMap's tags that exports keep one level down. */
export function withAllTags(own: Tags): Tags {
  const { tags, other_tags: others = own.all_tags } = own;
  if (!tags && !others) return own;
  const pairs = [tags, others].flatMap((nested): [string, unknown][] =>
    typeof nested === 'string'
      ? Array.from(nested.matchAll(OTHER_TAG), ([, name, value]) => [
          name,
          value.replace(/\\(.)/g, '$1'),
        ])
      : Object.entries(nested ?? {}),
  );
  return { ...own, ...Object.fromEntries(pairs.filter(([name]) => !isSet(own[name]))) };
}

/** In a file with `highway` tags: a highway in use, a ferry, or a line with no tags, drawn to join some. */
export function isRoad(tags: Tags): boolean {
  // A relation only repeats the lines that it is made of, without their tags.
  if (tags.type === 'route') return false;
  if (tags.highway) return typeof tags.highway !== 'string' || !NO_ROAD.test(tags.highway);
  return tags.route === 'ferry' || !Object.values(tags).some(isSet);
}

/** Whether a road is one-way unless it is marked otherwise. The ids are those of Nav2's edges. */
export function impliesOneWay({ junction, highway, startid, endid }: Tags): boolean {
  if (isSet(startid) && isSet(endid)) return true;
  return junction === 'roundabout' || junction === 'circular' || highway === 'motorway';
}

/** Roads that differ in this pass over one another. */
export function layerOf({ layer, level, bridge, tunnel }: Tags): string {
  const implied = Number(bridge === 'yes') - Number(tunnel === 'yes');
  return `${Number(layer) || implied} ${Number(level) || 0}`;
}

function isSet(value: unknown): boolean {
  return (value ?? '') !== '';
}
