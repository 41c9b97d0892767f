import * as v from 'valibot';
import { parseDocument } from 'yaml';
import { textOf, type MapFile } from '../../file.js';
import { decoding, FormatError } from '../../format-error.js';
import { conform, keyword, NUMBER, POSITIVE } from '../schema.js';

const LONGEST_FILE = 2 ** 16;
const FRACTION = v.pipe(
  NUMBER,
  v.check((value) => value >= 0 && value <= 1, 'from 0 to 1'),
);

const METADATA = v.object({
  image: v.pipe(v.string(), v.nonEmpty("a file's name")),
  resolution: POSITIVE,
  origin: v.pipe(v.array(NUMBER, '[x, y, yaw]'), v.length(3, '[x, y, yaw]')),
  negate: v.pipe(
    keyword('0', '1', 'false', 'true', 'no', 'yes', 'off', 'on'),
    v.transform((word) => ['1', 'true', 'yes', 'on'].includes(word)),
  ),
  occupied_thresh: FRACTION,
  free_thresh: FRACTION,
  mode: v.optional(keyword('trinary', 'scale', 'raw'), 'trinary'),
});

/** What a ROS map's YAML file says. */
export type Metadata = v.InferOutput<typeof METADATA>;

/** Reads the fields that Nav2's map server reads. */
export function readMetadata(file: MapFile): Metadata {
  if (file.bytes.length > LONGEST_FILE) {
    throw new FormatError(file, `a ROS map's YAML file may have at most ${LONGEST_FILE} bytes`);
  }
  const text = textOf(file).replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ');
  // The failsafe schema leaves every value as text, so an image may be called 1 or null.
  const fields: unknown = decoding(file, 'it is not valid YAML', () => {
    const document = parseDocument(text, { schema: 'failsafe', logLevel: 'error' });
    // Like the map server, this reads the first document and ignores any after it.
    const fault = document.errors.find(({ code }) => code !== 'MULTIPLE_DOCS');
    if (fault) throw fault;
    return document.toJS();
  });
  const entries = typeof fields === 'object' ? Object.entries(fields ?? {}) : [];
  const lowerCase = Object.fromEntries(entries.map(([key, value]) => [key.toLowerCase(), value]));
  if (Array.isArray(lowerCase.origin) && /^[-+]?\.?nan$/i.test(lowerCase.origin[2])) {
    const problem = "the origin's yaw is nan, as some map savers write it; put 0 for the yaw";
    throw new FormatError(file, problem);
  }
  const metadata = conform(file, 'ROS map', METADATA, lowerCase);
  if (metadata.mode !== 'raw' && metadata.free_thresh > metadata.occupied_thresh) {
    throw new FormatError(file, 'free_thresh is above occupied_thresh');
  }
  return metadata;
}
