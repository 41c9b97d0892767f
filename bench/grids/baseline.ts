import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type * as exported from 'wendway';

/** What a build of wendway exports. */
export type Library = typeof exported;

/** The build of wendway in a `dist` folder. */
export function baselineIn(folder: string): Promise<Library> {
  return import(pathToFileURL(join(folder, 'index.js')).href);
}
