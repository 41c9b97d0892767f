import { companionOf } from '../../companions.js';
import { baseNameOf, extensionOf, type MapFile } from '../../file.js';
import { FormatError, listOf } from '../../format-error.js';
import { OBJECT_TYPES, PROJECT, readDocument, type Properties } from './document.js';

/** What a class can be given to. */
export type Owner = 'tile' | 'object' | 'layer';

/** The default values of a class's properties, if the class is known and is for that owner. */
export type Classes = (name: string, owner: Owner) => Properties | undefined;

/** The classes of a map that has no project. */
export const NO_CLASSES: Classes = () => undefined;

/** A class's defaults, by its owner and its name with a space between. */
type Entry = readonly [key: string, defaults: Properties];

const EXTENSION = '.tiled-project';
/** Before there were projects, only Tiled's preferences named this file. This is its usual name. */
const OBJECT_TYPES_NAME = /(^|\/)objecttypes\.(xml|json)$/i;
const MOST_FOLDERS_UP = 8;

/** The classes of the project or the object types at `path`, or else of those nearest to the map. */
export async function readClasses(file: MapFile, path: string | undefined): Promise<Classes> {
  const source = await projectOf(file, path);
  if (source === undefined) return NO_CLASSES;
  const holdsObjectTypes = ['xml', 'json'].includes(extensionOf(source));
  const classes = new Map(await (holdsObjectTypes ? objectTypesIn : classesIn)(source));
  return (name, owner) => classes.get(`${owner} ${name}`);
}

async function classesIn(project: MapFile): Promise<Entry[]> {
  const { propertyTypes, objectTypesFile } = await readDocument(project, 'project', PROJECT);
  const own = propertyTypes.flatMap(({ name, useAs, members }) =>
    useAs.map((owner): Entry => [`${owner} ${name}`, members]),
  );
  if (objectTypesFile === '') return own;
  const older = await companionOf(project, 'object types file', objectTypesFile);
  return [...own, ...(await objectTypesIn(older))];
}

/** As Tiled imports them: each is a class for objects and tiles. */
async function objectTypesIn(file: MapFile): Promise<Entry[]> {
  const types = await readDocument(file, 'objecttypes', OBJECT_TYPES);
  return types.flatMap(({ name, properties }) =>
    ['object', 'tile'].map((owner): Entry => [`${owner} ${name}`, properties]),
  );
}

async function projectOf(file: MapFile, path: string | undefined): Promise<MapFile | undefined> {
  const namesake = baseNameOf(file.name).replace(/(\.\w+)?(\.gz)?$/i, EXTENSION);
  if (path === undefined && file.listFiles === undefined) {
    // Only a guess, which a server may answer with anything.
    return companionOf(file, 'project', namesake).catch(() => undefined);
  }
  path ??=
    (await nearest(file, (name) => name.endsWith(EXTENSION), namesake)) ??
    (await nearest(file, (name) => OBJECT_TYPES_NAME.test(name), 'objecttypes.xml'));
  return path === undefined ? undefined : companionOf(file, 'project', path);
}

/** The path of the nearest file that `isWanted`. Of several in one folder, it must be `favourite`. */
async function nearest(
  file: MapFile,
  isWanted: (name: string) => boolean,
  favourite: string,
): Promise<string | undefined> {
  for (let foldersUp = 0; foldersUp <= MOST_FOLDERS_UP; foldersUp++) {
    const folder = '../'.repeat(foldersUp);
    const names = (await namesIn(file, folder)).filter(isWanted);
    if (names.includes(favourite)) return folder + favourite;
    if (names.length === 1) return folder + names[0];
    if (names.length > 1) {
      const problem = `its classes may come from any of ${listOf(names.map((name) => folder + name))}`;
      throw new FormatError(file, `${problem}; choose with the option project (--project FILE)`);
    }
  }
  return undefined;
}

async function namesIn({ listFiles }: MapFile, folder: string): Promise<readonly string[]> {
  try {
    return (await listFiles?.(folder)) ?? [];
  } catch {
    // A folder that may not be listed holds no project of the user's.
    return [];
  }
}
