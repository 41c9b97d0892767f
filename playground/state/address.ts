import { effect } from '@preact/signals';
import { type Label, newDrawing } from '../model/drawing.js';
import { readyScene } from '../model/ready-scenes.js';
import type { Scene } from '../model/scene.js';
import type { ReadOptions } from '../model/source.js';
import { decodeScene } from '../sharing/link.js';
import { recall, shownLabel } from './drawings.js';
import { openMap } from './files.js';
import { ask, drawing, replaceScene, scene, view } from './scene.js';
import { seek, wantedStep } from './timeline.js';

const READY_PREFIX = '#scene=';
const LOOK_KEY = 'wendway-look';

/** `wendway play MAP` adds this tag to the page. Its digest tells that map from any other. */
const served = document.querySelector<HTMLMetaElement>('meta[name="wendway-map"]');
const digest = served?.dataset.digest ?? '';

/** What an entry of the tab's history showed. It outlasts a reload, and comes back with Back. */
interface Visit {
  readonly id: string;
  readonly digest: string;
}

/** How this tab last looked at a drawing. That is no change to the drawing. */
interface Look {
  readonly id: string;
  readonly view: Scene['view'];
  /** JSON writes the end as null. */
  readonly step: number | null;
}

/** Shows a ready scene as it comes. Throws if there is none of this name. */
export function openFreshScene(name: string, address = READY_PREFIX + name): void {
  const { scene: ready, step = Infinity } = readyScene(name);
  replaceScene(ready, newDrawing(address));
  seek(step);
}

/** Shows the newest drawing on a ready scene, or else the scene as it comes. */
export async function openReadyScene(name: string): Promise<void> {
  if (!(await openDrawing(({ ready }) => ready === name))) openFreshScene(name);
}

/** Shows the newest of the drawings that are wanted. Tells whether there is one. */
export async function openDrawing(isWanted: (label: Label) => boolean): Promise<boolean> {
  const kept = await recall(isWanted);
  if (kept) replaceScene(kept.scene, kept.drawing);
  return kept !== undefined;
}

/**
 * Shows what was last seen at this entry of the tab's history, or else what its address names: a
 * ready scene, a shared one, the command's map, or the newest drawing.
 */
export async function openAddress(): Promise<void> {
  const { hash } = location;
  const visit: Visit | undefined = history.state?.digest === digest ? history.state : undefined;
  const look = visit && lookAt(visit);
  const isWanted = ({ id, ready, sourceId }: Label): boolean => {
    if (visit) return id === visit.id;
    if (hash.length > 1) return hash === `${READY_PREFIX}${ready}`;
    return !served || sourceId === digest;
  };
  if (!(await openDrawing(isWanted))) await openFresh(hash);
  if (!look) return;
  ask({ view: look.view });
  seek(look.step ?? Infinity);
}

/** From now on, has the address and the tab's history follow the scene. */
export function keepAddress(): void {
  effect(followScene);
  effect(() => {
    // The label changes when the drawing becomes a copy, with a new id.
    void shownLabel.value;
    const look: Look = { id: drawing.value.id, view: view.value, step: wantedStep.value };
    withSession((session) => session.setItem(LOOK_KEY, JSON.stringify(look)));
  });
}

/** Puts the scene on show in the address, and in this entry of the tab's history. */
export function followScene(): void {
  const { id, address } = drawing.value;
  const { ready } = scene.peek();
  const fragment = (shownLabel.value ? undefined : address) ?? (ready && READY_PREFIX + ready.name);
  if (history.state?.id === id && location.hash === (fragment ?? '')) return;
  history.replaceState({ id, digest } satisfies Visit, '', fragment || location.href.split('#')[0]);
}

function lookAt(visit: Visit): Look | undefined {
  const look: Look | null = JSON.parse(withSession((own) => own.getItem(LOOK_KEY)) ?? 'null');
  return look?.id === visit.id ? look : undefined;
}

/** A browser that keeps nothing throws at the mere mention of its storage. */
function withSession<Value>(use: (session: Storage) => Value): Value | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

async function openFresh(hash: string): Promise<void> {
  if (hash.startsWith(READY_PREFIX)) openFreshScene(hash.slice(READY_PREFIX.length));
  else if (hash.length > 1) replaceScene(await decodeScene(hash.slice(1)), newDrawing(hash));
  else if (served) await openServedMap(served.content);
  else openFreshScene('welcome', '');
}

/** `wendway play MAP` lists the map's files and flags, and gives out each file by its number. */
async function openServedMap(folder: string): Promise<void> {
  const get = async (name: string | number): Promise<Response> => {
    const response = await fetch(`${folder}/${name}`);
    if (!response.ok) throw new Error(`The map cannot be fetched (${response.statusText}).`);
    return response;
  };
  const { names, options }: { names: string[]; options: ReadOptions } = JSON.parse(
    await (await get('index.json')).text(),
    // JSON writes the cost of a wall as null.
    (_, value) => value ?? Infinity,
  );
  const files = await Promise.all(
    names.map(async (name, index) => ({ name, blob: await (await get(index)).blob() })),
  );
  await openMap({ id: digest, files, options, name: names[0] }, newDrawing(''));
}
