import { computed, signal } from '@preact/signals';
import { addressOf, SERVED_DIGEST } from './address.js';
import { onHistory } from './history.js';
import { notice } from './notice.js';
import { lastPaint, replaceScene, scene, terrain, view } from './scene.js';
import { type Bulk, type Label, shelve, takeStock, unshelve } from './shelf.js';

const TAB_KEY = 'wendway-tab';

/** Whether the scene on show has been changed here, and is safe in the browser's storage. */
export const isKept = signal(false);

const unwritten = new Set<Bulk>();
let writeCount = 0;
let hasWarned = false;

/**
 * Shows the work that was last done at this address: this tab's own, or else the newest. A shared
 * link has none. Tells whether there was any.
 */
export async function resumeWork(): Promise<boolean> {
  const { hash } = location;
  const labels = (await takeStock()).filter(
    ({ served, address }) => served === SERVED_DIGEST && (hash === '' || address === hash),
  );
  // The command's map does not give way to something else that was opened in an earlier tab.
  const isWanted = ({ sourceId }: Label): boolean =>
    hash !== '' || SERVED_DIGEST === '' || sourceId === SERVED_DIGEST;
  const label = labels.find(({ tab }) => tab === thisTab()) ?? labels.find(isWanted);
  const kept = label && (await unshelve(label.tab));
  if (kept) replaceScene(kept);
  return (isKept.value = kept !== undefined);
}

/** From now on, keeps each change in the browser, and has the address follow the scene. */
export function keepWork(): void {
  let isWatching = false;
  const onChange = (): void => {
    if (!isWatching) return;
    isWatching = false;
    queueMicrotask(() => {
      isWatching = true;
      followScene();
      void write();
    });
  };
  terrain.subscribe(() => unwritten.add('terrain'));
  lastPaint.subscribe(() => unwritten.add('terrain'));
  computed(() => scene.value.source).subscribe(() => unwritten.add('source'));
  // A stroke or a drag is written once it is finished. The view and the fleet have no history.
  onHistory(onChange);
  view.subscribe(onChange);
  computed(() => scene.value.units).subscribe(onChange);
  isWatching = true;
}

function followScene(): void {
  const address = addressOf(scene.value);
  if (address === location.hash) return;
  history.replaceState(null, '', address || location.href.split('#')[0]);
}

async function write(): Promise<void> {
  const number = ++writeCount;
  const changed = [...unwritten];
  unwritten.clear();
  isKept.value = false;
  try {
    const place = { tab: thisTab(), address: location.hash, served: SERVED_DIGEST };
    const label = { ...place, sourceId: scene.value.source?.id, time: Date.now() };
    if (!(await shelve(label, scene.value, changed))) {
      unwritten.add('terrain').add('source');
      return await write();
    }
    if (number === writeCount) isKept.value = unwritten.size === 0;
  } catch {
    for (const part of changed) unwritten.add(part);
    if (!hasWarned) notice.value = 'This browser will not keep your work. Use Share to save it.';
    hasWarned = true;
  }
}

/** A name for this tab that outlasts a reload. */
function thisTab(): string {
  const name = sessionStorage.getItem(TAB_KEY) ?? String(Math.random());
  sessionStorage.setItem(TAB_KEY, name);
  return name;
}
