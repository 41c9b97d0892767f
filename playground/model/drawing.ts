import type { Scene } from './scene.js';
import { levelOf } from './source.js';

/** A scene's place in the browser's storage. It follows the scene through every change. */
export interface Drawing {
  id: string;
  /** The stored version that the scene goes on from. There is none until it is first kept. */
  revision?: string;
  /** Whether there is work in the scene that the storage lacks. */
  isDue: boolean;
  /** Whether it has been changed in this tab. */
  isEdited?: boolean;
  /** The large parts, as far as they are stored just as they are here. */
  stored: Bulk;
  /** The fragment of an address that gives the scene as it came. */
  readonly address?: string;
}

/** The parts of a scene that may be large. Each is written only when it has changed. */
export interface Bulk {
  terrain?: Scene['terrain'];
  source?: Scene['source'];
}

/** What tells one kept drawing from another, without reading either. */
export interface Label {
  readonly id: string;
  readonly revision: string;
  readonly time: number;
  readonly title: string;
  /** The name of the ready scene that it began as. */
  readonly ready?: string;
  /** The id of the files that it was read from, and its level in them. */
  readonly sourceId?: string;
  readonly level?: string;
}

/** A name that nothing else has. `crypto.randomUUID` would need HTTPS. */
export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join('-');
}

/** A drawing that is not yet stored. One that an address gives is kept only once it is changed. */
export function newDrawing(address?: string): Drawing {
  return { id: newId(), isDue: address === undefined, stored: {}, address };
}

/** The label for a new version of a drawing. */
export function labelOf(id: string, { title, ready, source }: Scene, time: number): Label {
  const origin = { ready: ready?.name, sourceId: source?.id, level: source && levelOf(source) };
  return { id, revision: newId(), time, title, ...origin };
}
