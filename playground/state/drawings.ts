import { computed, signal } from '@preact/signals';
import { type Drawing, type Label, labelOf, newId } from '../model/drawing.js';
import type { Scene } from '../model/scene.js';
import { onHistory } from './history.js';
import { notice } from './notice.js';
import { drawing, onPaint, scene } from './scene.js';
import { adoptWorkOfTabs, discard, shelve, takeStock, unshelve } from './shelf.js';

const CHANGED_ELSEWHERE = 'Another tab has changed this drawing.';

/** The drawings in the browser's storage, the newest first. */
export const labels = signal<readonly Label[]>([]);

const writeCount = signal(0);

/** The label of the drawing on show, if it has ever been kept. */
export const shownLabel = computed(() => labels.value.find(({ id }) => id === drawing.value.id));

/** Whether the scene on show is safe in the browser's storage. */
export const isKept = computed(() => {
  const { revision, isDue } = drawing.value;
  const isStored = revision !== undefined && shownLabel.value?.revision === revision;
  return writeCount.value === 0 && isStored && !isDue;
});

/** Tells the other tabs the id of each drawing that this one writes or deletes. */
const news = new BroadcastChannel('wendway-drawings');
/** By revision: the drawing that wrote or read it, for as long as Undo can go back to that. */
const owners = new Map<string, WeakRef<Drawing>>();
let queue: Promise<unknown> = Promise.resolve();
let hasWarned = false;

/** From now on, keeps each change in the browser, and `labels` up to date. */
export function keepDrawings(): void {
  // A browser that keeps nothing is told of when there is first something to keep.
  inTurn(adoptWorkOfTabs).catch(() => {});
  onPaint(() => delete drawing.value.stored.terrain);
  let shown = drawing.value;
  // A stroke or a drag is written once it is finished. Showing another drawing changes neither.
  onHistory(() => {
    if (drawing.value === shown || drawing.value.isDue) keepScene();
    shown = drawing.value;
  });
  news.addEventListener('message', ({ data: id }) => {
    void inTurn(() => {
      if (id !== drawing.value.id) return;
      notice.value = `${CHANGED_ELSEWHERE} Reload to see that. If you go on here, you get a copy.`;
    });
  });
}

/** Writes the scene on show, as it now is. */
export function keepScene(): void {
  const [own, shown] = [drawing.value, scene.value];
  own.isDue = own.isEdited = true;
  writeCount.value++;
  inTurn(() => write(own, shown))
    .catch(() => {
      Object.assign(own, { isDue: true, stored: {} });
      if (!hasWarned) notice.value = 'This browser will not keep your work. Use Share to save it.';
      hasWarned = true;
    })
    .finally(() => writeCount.value--);
}

/** The newest kept drawing of those that are wanted, if there is one. */
export async function recall(
  isWanted: (label: Label) => boolean,
): Promise<{ scene: Scene; drawing: Drawing } | undefined> {
  await queue;
  const id = labels.value.find(isWanted)?.id;
  const kept = id === undefined ? undefined : await unshelve(id);
  if (!kept) return undefined;
  const { terrain, source } = kept.scene;
  const { revision } = kept.label;
  // Were there two for one drawing, Undo would take this tab's later changes for another tab's.
  const own = owners.get(revision)?.deref() ?? { id: kept.label.id, isDue: false, stored: {} };
  own.stored = { terrain, source };
  adopt(own, revision);
  return { scene: kept.scene, drawing: own };
}

/** Deletes a drawing that is no longer on show. If Undo shows it again, it is kept again. */
export function deleteDrawing(own: Drawing): Promise<void> {
  return inTurn(async () => {
    await discard(own.id);
    news.postMessage(own.id);
    Object.assign(own, { isDue: true, stored: {} });
  });
}

/** Uses the storage once earlier uses are over, and then takes stock. */
function inTurn(use: () => Promise<void> | void): Promise<void> {
  const turn = queue.then(use).finally(async () => (labels.value = await takeStock()));
  queue = turn.catch(() => {});
  return turn;
}

function adopt(own: Drawing, revision: string): void {
  owners.delete(own.revision ?? '');
  owners.set((own.revision = revision), new WeakRef(own));
}

async function write(own: Drawing, shown: Scene): Promise<void> {
  const before = { ...own };
  // Set first, so that painting in the meantime is not taken for stored.
  Object.assign(own, { isDue: false, stored: { terrain: shown.terrain, source: shown.source } });
  let label = labelOf(own.id, shown, Date.now());
  if (!(await shelve(label, shown, before))) {
    label = { ...label, id: (own.id = newId()) };
    await shelve(label, shown, before);
    notice.value = `${CHANGED_ELSEWHERE} Both versions are kept: see the scene menu.`;
  }
  adopt(own, label.revision);
  news.postMessage(own.id);
}
