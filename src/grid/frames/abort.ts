const callbacksBySignal = /* @__PURE__ */ new WeakMap<AbortSignal, Set<() => void>>();

/**
 * Calls `callback` if `signal` aborts, and gives the function that cancels this. All callbacks share
 * one listener: a signal takes longer for each that it has, and Node warns of more than ten.
 */
export function onAbort(signal: AbortSignal, callback: () => void): () => void {
  const callbacks = callbacksBySignal.get(signal) ?? new Set();
  if (callbacks.size === 0) signal.addEventListener('abort', callAll);
  callbacksBySignal.set(signal, callbacks.add(callback));
  return () => {
    if (callbacks.delete(callback) && callbacks.size === 0)
      signal.removeEventListener('abort', callAll);
  };
}

function callAll(this: AbortSignal): void {
  for (const callback of callbacksBySignal.get(this)!) callback();
}
