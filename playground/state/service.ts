import { signal } from '@preact/signals';
import { type Remote, wrap } from 'comlink';
import type { Service } from '../worker/main.js';

const FAILURE = 'The part of the page that searches could not be loaded. Reload to try again.';

/** Whether the worker has failed, so that no answer will come. */
export const hasFailed = signal(false);

const worker = new Worker(new URL('../worker/main.ts', import.meta.url), { type: 'module' });
const remote = wrap<Record<string | symbol, (...values: unknown[]) => unknown>>(worker);
const refusals = new Set<(error: Error) => void>();

worker.addEventListener('error', () => {
  hasFailed.value = true;
  for (const refuse of refusals) refuse(new Error(FAILURE));
});

/** The worker that reads maps and searches them. If it fails, so does every call. */
export const service = new Proxy({} as Remote<Service>, {
  get:
    (_, name: string) =>
    (...values: unknown[]) =>
      new Promise((resolve, reject) => {
        if (hasFailed.peek()) throw new Error(FAILURE);
        refusals.add(reject);
        void remote[name](...values)
          .then(resolve, reject)
          .finally(() => refusals.delete(reject));
      }),
});
