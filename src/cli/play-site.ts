import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { MapFile } from '../formats/file.js';
import { FormatError } from '../formats/format-error.js';
import { inspectMap } from '../formats/maps/read-map.js';
import type { MapOptions } from '../formats/maps/types.js';
import { WendwayError } from '../search/errors.js';
import { isFile, openFile } from './files.js';
import type { Site } from './play-server.js';

const PAGE_FOLDER = fileURLToPath(new URL('../playground', import.meta.url));

/** The built page and, if a map is named, that map with its companions. Throws on a bad map. */
export async function siteFor(mapPath: string | undefined, options: MapOptions): Promise<Site> {
  const site = new Map<string, Uint8Array | string>();
  for (const name of readdirSync(PAGE_FOLDER, { recursive: true, encoding: 'utf8' })) {
    const path = join(PAGE_FOLDER, name);
    if (isFile(path)) site.set(`/${name.replaceAll(sep, '/')}`, readFileSync(path));
  }
  if (mapPath === undefined) {
    if (Object.keys(options).length === 0) return site;
    throw new WendwayError('the flags for reading a map need a map: wendway play MAP');
  }

  const map = await openFile(mapPath);
  const files = [[basename(map.name), map.bytes] as const, ...(await companionsOf(map, options))];
  files.forEach(([, bytes], number) => site.set(`/map/${number}`, bytes));
  const index = JSON.stringify({ names: files.map(([name]) => name), options });
  site.set('/map/index.json', index);
  // By this the page tells whether the work that it has kept was done on this very map.
  const digest = createHash('sha256').update(index);
  for (const [, bytes] of files) digest.update(bytes);
  const tag = `<meta name="wendway-map" content="map" data-digest="${digest.digest('hex')}" />`;
  site.set('/index.html', String(site.get('/index.html')).replace('</head>', `${tag}$&`));
  return site;
}

/** The files that the reader takes for parts of the map, in any level that the page can choose. */
async function companionsOf(map: MapFile, options: MapOptions): Promise<Map<string, Uint8Array>> {
  const companions = new Map<string, Uint8Array>();
  const inspect = async (choice: MapOptions): ReturnType<typeof inspectMap> => {
    const asked = new Map<string, Uint8Array>();
    const readFile = async (path: string): Promise<Uint8Array> => {
      asked.set(path, companions.get(path) ?? (await map.readFile!(path)));
      return asked.get(path)!;
    };
    const summary = await inspectMap({ ...map, readFile }, choice);
    // A map can name any file. Only one that proved to be what the map said is given out.
    for (const [path, bytes] of asked) companions.set(path, bytes);
    return summary;
  };

  const { format, worlds, levels } = await inspect(options);
  // The page may choose the walls in another way, which may take a Tiled map's project file.
  if (format === 'tiled') await inspect({ format, project: options.project }).catch(leaveOut);
  if (levels.length === 0 || companions.size === 0) return companions;
  for (const world of worlds.length > 0 ? worlds : [undefined]) {
    const first = await inspect({ world }).catch(leaveOut);
    for (const level of first?.levels.slice(1) ?? [])
      await inspect({ world, level }).catch(leaveOut);
  }
  return companions;
}

/** A damaged level that was not asked for is no reason to refuse the one that was. */
function leaveOut(error: unknown): undefined {
  if (error instanceof FormatError) return undefined;
  throw error;
}
