import type { TileCosts } from 'wendway';
import { inspectMap, type MapFile, type MapOptions } from 'wendway/formats';
import { messageOf } from '../model/answers.js';
import {
  fileNameOf,
  type Files,
  type Reading,
  type ReadOptions,
  type Request,
} from '../model/source.js';
import { checkSize, contains, isPlain, terrainOf } from '../model/terrain.js';
import { notesIn } from '../sharing/text-map.js';
import { chooseEnds } from './ends.js';
import { readDetails } from './shapes.js';

const MAX_FILE_MEGABYTES = 200;

/** Files that refer to others come before those that they may refer to. */
const LIKELIEST_MAPS = ['ldtk|tmx|tmj|ya?ml|map', 'json', 'txt|csv|tsv', 'png|jpe?g|bmp'].map(
  (extensions) => new RegExp(`\\.(${extensions})(\\.gz)?$`, 'i'),
);

/** A reader that cannot do without a companion quotes this. */
const NOT_CHOSEN = 'it is not among the files chosen';

/** The readers name the command's flag beside each option, in brackets. */
const FLAG = / \(--[^)]*\)/g;

/** Reads the map among some files. Throws the reader's error if there is no sound one. */
export async function readFiles(given: Request): Promise<Reading> {
  const files = await Promise.all(given.files.map(copyOf));
  const request = { ...given, files };
  const groups = [
    files.filter(({ name }) => name === request.name),
    ...LIKELIEST_MAPS.map((pattern) => files.filter(({ name }) => pattern.test(name))),
  ];
  const errors: unknown[] = [];
  // Only its content tells a map from a tileset, when both are JSON.
  for (const { name } of groups.find((group) => group.length > 0) ?? files) {
    try {
      return await read(request, name);
    } catch (error) {
      errors.push(error);
    }
  }
  throw new Error(messageOf(errors[0]).replace(FLAG, ''));
}

/** One of some files, with the others as its companions. Those that it lacks go in `missing`. */
export async function fileOf(name: string, files: Files, missing: string[] = []): Promise<MapFile> {
  const readFile = (path: string): Promise<Uint8Array> => {
    const companion =
      files.find((file) => file.name === path) ??
      files.find((file) => file.name === fileNameOf(path));
    if (companion) return bytesOf(path, companion.blob);
    if (!missing.includes(path)) missing.push(path);
    throw new Error(NOT_CHOSEN);
  };
  const listFiles = (): string[] => files.map((file) => file.name);
  return { name, bytes: await readFile(name), readFile, listFiles };
}

async function read({ id, files, options: given }: Request, name: string): Promise<Reading> {
  const missing: string[] = [];
  const file = await fileOf(name, files, missing);
  const { costs, ends } = notesIn(file.bytes);
  const options = costs && !given.costs ? { ...given, costs } : given;
  const request = { id, files, options, name, missing };
  try {
    const { map, ...summary } = await inspectMap(file, optionsFor(options));
    checkSize(summary);
    if (!map) return { ...request, summary };
    const cells = {
      ...terrainOf(map.grid),
      cellMetres: map.units === 'metres' ? map.cellSize : undefined,
      isWidened: Boolean(options.radius),
    };
    const hasObjects = options.wallShapes || summary.layers.some(({ kind }) => kind === 'objects');
    const { shapes, places } =
      hasObjects && isPlain(cells) ? await readDetails(file, optionsFor(options), map, cells) : {};
    const terrain = { ...cells, shapes };
    const hasEnds = ends && contains(terrain, ends.start) && contains(terrain, ends.goal);
    return {
      ...request,
      summary,
      map: { terrain, ...(hasEnds ? ends : chooseEnds(map, terrain)) },
      places,
    };
  } catch (error) {
    if (!messageOf(error).includes(NOT_CHOSEN)) throw error;
    return request;
  }
}

function optionsFor({ numbersAreCosts, ...options }: ReadOptions): MapOptions {
  if (!numbersAreCosts) return options;
  const named = new Map(Object.entries(options.costs ?? {}));
  const costs: TileCosts = (tile) =>
    named.get(`${tile}`) ?? (typeof tile === 'number' && tile > 0 ? tile : undefined);
  return { ...options, costs };
}

/** A `File` can no longer be read once it has been saved again on disk, so the page keeps a copy. */
async function copyOf({ name, blob }: Files[number]): Promise<Files[number]> {
  const isCopied = blob instanceof File && blob.size <= MAX_FILE_MEGABYTES * 1e6;
  return { name, blob: isCopied ? new Blob([await blob.arrayBuffer()]) : blob };
}

async function bytesOf(name: string, blob: Blob): Promise<Uint8Array> {
  if (blob.size > MAX_FILE_MEGABYTES * 1e6) {
    throw new Error(`${name}: it is larger than the limit of ${MAX_FILE_MEGABYTES} MB`);
  }
  return new Uint8Array(await blob.arrayBuffer());
}
