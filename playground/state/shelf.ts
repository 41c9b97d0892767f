import { createStore, delMany, getMany, keys, promisifyRequest } from 'idb-keyval';
import type { Scene } from '../model/scene.js';

/** What tells one tab's work from another's. */
export interface Label {
  readonly tab: string;
  /** The fragment of the page's address. */
  readonly address: string;
  /** The digest of the map that `wendway play` was given, or nothing. */
  readonly served: string;
  /** The id of the files that the scene was read from. */
  readonly sourceId?: string;
  readonly time: number;
}

/** The parts of a scene that may be large. Each is written only when it has changed. */
export type Bulk = 'terrain' | 'source';

const MOST_TABS = 12;

const store = createStore('wendway', 'work-1');

/**
 * Keeps a tab's scene in the browser. Of its large parts, only those that are named. Tells whether
 * all of it is now there: a newer tab may have thrown the others away.
 */
export function shelve(label: Label, scene: Scene, changed: Iterable<Bulk>): Promise<boolean> {
  const parts = {
    label,
    rest: { ...scene, terrain: undefined, source: undefined },
    ...Object.fromEntries([...changed].map((part) => [part, scene[part]])),
  };
  return store('readwrite', (records) => {
    for (const [part, value] of Object.entries(parts)) records.put(value, [label.tab, part]);
    const maps = records.count([label.tab, 'terrain']);
    const sources = records.count([label.tab, 'source']);
    // Left to commit by itself, it would be lost if the page were reloaded at once.
    records.transaction.commit();
    return promisifyRequest(records.transaction).then(() => maps.result > 0 && sources.result > 0);
  });
}

/** The scene that a tab kept, if all of it is there. */
export async function unshelve(tab: string): Promise<Scene | undefined> {
  const [rest, terrain, source] = await getMany(
    ['rest', 'terrain', 'source'].map((part) => [tab, part]),
    store,
  );
  return terrain && { ...rest, terrain, source };
}

/** The labels of what is kept, the newest first. The work of tabs long gone is thrown away. */
export async function takeStock(): Promise<Label[]> {
  const all = await keys<[tab: string, part: string]>(store);
  const labels = await getMany<Label>(
    all.filter(([, part]) => part === 'label'),
    store,
  );
  const newest = labels
    .filter((label) => label !== undefined)
    .toSorted((one, other) => other.time - one.time)
    .slice(0, MOST_TABS);
  await delMany(
    all.filter(([tab]) => !newest.some((label) => label.tab === tab)),
    store,
  );
  return newest;
}
