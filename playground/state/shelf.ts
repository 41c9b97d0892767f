import {
  createStore,
  delMany,
  getMany,
  keys,
  promisifyRequest,
  setMany,
  type UseStore,
} from 'idb-keyval';
import { type Bulk, type Drawing, type Label, labelOf } from '../model/drawing.js';
import type { Scene } from '../model/scene.js';

/** Each drawing is four records, under its id and these names. */
const PARTS = ['label', 'rest', 'terrain', 'source'] as const;

// It has a database of its own, as release 0.2 deletes all but twelve scenes from the one below.
const drawings = createStore('wendway-drawings', 'work-2');
const tabs = createStore('wendway', 'work-1');

/**
 * Stores a version of a drawing, unless it has been changed since the revision that this one goes
 * on from. Tells whether it did. Large parts that are there already are not written again.
 */
export function shelve(
  label: Label,
  scene: Scene,
  { revision, stored }: Pick<Drawing, 'revision' | 'stored'>,
): Promise<boolean> {
  return drawings('readwrite', async (records) => {
    const old: Label | undefined = await promisifyRequest(records.get([label.id, 'label']));
    if (old && old.revision !== revision) return false;
    for (const [key, value] of recordsOf(label, scene)) {
      const part = key[1] as keyof Bulk;
      if (!old || !(part in stored) || stored[part] !== value) records.put(value, key);
    }
    // Left to commit by itself, it would be lost if the page were reloaded at once.
    records.transaction.commit();
    await promisifyRequest(records.transaction);
    return true;
  });
}

/** The scene that is kept under an id, if there is one. */
export async function unshelve(
  id: string,
  store = drawings,
): Promise<{ label: Label; scene: Scene } | undefined> {
  const [label, rest, terrain, source] = await getMany(keysOf(id), store);
  return terrain && { label, scene: { ...rest, terrain, source } };
}

/** Deletes a drawing. */
export function discard(id: string, store = drawings): Promise<void> {
  return delMany(keysOf(id), store);
}

/** The labels of what is kept, the newest first. */
export async function takeStock(): Promise<Label[]> {
  const labelKeys = (await idsIn(drawings)).map((id) => [id, 'label']);
  const labels = await getMany<Label | undefined>(labelKeys, drawings);
  return labels.filter((label) => label !== undefined).toSorted((a, b) => b.time - a.time);
}

/** Makes a drawing of each scene that release 0.2 kept. Its records were the same, but by tab. */
export async function adoptWorkOfTabs(): Promise<void> {
  for (const tab of await idsIn(tabs)) {
    const kept = await unshelve(tab, tabs);
    if (!kept) continue;
    const { time } = kept.label;
    const { terrain, source } = kept.scene;
    const isWidened = Boolean(source?.options.radius);
    const scene = { ...kept.scene, terrain: { ...terrain, isWidened } };
    // Two pages that do this at once make the same drawing.
    await setMany(recordsOf(labelOf(`${tab}-${time}`, scene, time), scene), drawings);
    await discard(tab, tabs);
  }
}

async function idsIn(store: UseStore): Promise<string[]> {
  const all = await keys<[id: string, part: string]>(store);
  return all.filter(([, part]) => part === 'label').map(([id]) => id);
}

function keysOf(id: string): string[][] {
  return PARTS.map((part) => [id, part]);
}

function recordsOf(label: Label, { terrain, source, ...rest }: Scene): [string[], unknown][] {
  const parts = { label, rest, terrain, source };
  return PARTS.map((part) => [[label.id, part], parts[part]]);
}
