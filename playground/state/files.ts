import { signal } from '@preact/signals';
import { type Drawing, newDrawing, newId } from '../model/drawing.js';
import { isSamePlace, sceneOf } from '../model/opening.js';
import {
  fileNameOf,
  isSource,
  levelOf,
  type Reading,
  type Request,
  type Source,
} from '../model/source.js';
import { recall } from './drawings.js';
import { drawing, replaceScene, scene } from './scene.js';
import { service } from './service.js';

const MAP_WITH_COMPANIONS = /\.(ldtk|tmx|tmj|json|ya?ml)$/i;

/** The files that a dialog is asking about. */
export const choosing = signal<Reading | undefined>();

/** The name of the file that is being read. */
export const beingRead = signal<string | undefined>();

/** The last map that lacked a companion. It waits for one even after its dialog is closed. */
let incomplete: Reading | undefined;

/** Reads files without showing them. Rejects if they hold no sound map. */
export async function readFiles({ id, files, options, name }: Request): Promise<Reading> {
  beingRead.value = name ?? files.map((file) => file.name).join(', ');
  try {
    const reading = await service.readFiles({ id, files, options, name });
    incomplete = reading.missing.length > 0 ? reading : undefined;
    return reading;
  } finally {
    beingRead.value = undefined;
  }
}

/** Shows a map, or asks for what it lacks. Rejects, and keeps the current map, if it is bad. */
export async function openMap(request: Request, fresh = newDrawing()): Promise<void> {
  const reading = await readFiles(request);
  if (isSource(reading)) await showMap(reading, fresh);
  // A map that lacks one level's file still has its other levels to offer.
  const summary = request.id === choosing.value?.id ? choosing.value.summary : undefined;
  choosing.value = isSource(reading) ? undefined : { summary, ...reading };
}

/** A map that has been drawn on goes on with that drawing, however it is now read. */
async function showMap(source: Source, fresh: Drawing): Promise<void> {
  const earlier = isSamePlace(source, scene.value.source)
    ? { scene: scene.value, drawing: drawing.value }
    : await recall(({ sourceId, level }) => sourceId === source.id && level === levelOf(source));
  const isResumed = fresh.isDue && earlier && isSamePlace(source, earlier.scene.source);
  if (!isResumed) return replaceScene(sceneOf(source, scene.value), fresh);
  earlier.drawing.isDue = true;
  return replaceScene(sceneOf(source, earlier.scene), earlier.drawing);
}

/** Opens files that were chosen or dropped: a new map, or what the last one lacked. */
export async function openFiles(chosen: Iterable<File>): Promise<void> {
  const files = Array.from(chosen, (blob) => ({ name: blob.name, blob }));
  const waiting = incomplete;
  const lacked = waiting?.missing.map(fileNameOf) ?? [];
  const others = files.filter(({ name }) => !lacked.includes(name));
  const bringsMap = others.some(({ name }) => MAP_WITH_COMPANIONS.test(name));
  if (waiting && others.length < files.length && !bringsMap) {
    await openMap({ ...waiting, files: [...files, ...waiting.files] });
  } else if (files.length > 0) {
    await openMap({ id: newId(), files, options: {} });
  }
}
