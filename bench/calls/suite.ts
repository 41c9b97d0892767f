import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { isWanted, type Row, type Suite } from '../harness/suite.js';
import type { Stint } from './alone.js';
import { time, type Timing } from './call.js';
import { FINDER_CALLS, SEARCHES } from './searches.js';
import { CALLS } from './table.js';
import { type Kind, KINDS, Town } from './town.js';

/** The large, the usual and the small town, in the order that they follow the warm-up. */
const STINTS: Stint[] = [
  { lots: 51, millis: 80 },
  { lots: 16, millis: 50 },
  { lots: 3, millis: 20 },
];
/** A pathfinder's searches are much more code for the engine to compile than the other calls are. */
const WARM_UP = { lots: 14, searchMillis: 550, otherMillis: 110, mixedMillis: 50 };
const MIXING: Stint = { lots: 6, millis: 10 };
const TINY: Stint = { lots: 2, millis: 0 };

function timeAlone(title: string, stints: Stint[]): Timing[] {
  const script = fileURLToPath(new URL('alone.js', import.meta.url));
  // Compiling in the background would make the warm-up depend on how busy the machine is.
  const words = ['--no-concurrent-recompilation', script, title, JSON.stringify(stints)];
  return JSON.parse(execFileSync(process.execPath, words, { encoding: 'utf8' }));
}

/** Makes every call in this process, and each search on every kind of map and unit. */
async function mix({ lots, millis }: Stint): Promise<void> {
  for (const kind of Object.keys(KINDS) as Kind[]) {
    const town = new Town(lots, kind);
    for (const [title, call] of Object.entries(kind === 'plain' ? CALLS : SEARCHES)) {
      await time(call, town, { millis }).catch((cause: unknown) => {
        throw new Error(`${title} failed, with ${kind}`, { cause });
      });
    }
  }
}

/** Every public call at three sizes, and in a process that has made all the others. */
export const suite: Suite = async function* (settings) {
  const { tiny } = settings;
  const titles = Object.keys(CALLS).filter((title) => isWanted(settings, title));
  const stints = tiny ? STINTS.map(() => TINY) : STINTS;
  const [warmUp, town] = [WARM_UP.lots, stints[1].lots].map((lots) => new Town(lots));
  await mix(tiny ? TINY : MIXING);
  const rows: Row[] = [];
  // Mixing has already made and checked every call.
  for (const title of tiny ? titles.slice(0, 1) : titles) {
    const isSearch = title in SEARCHES || title in FINDER_CALLS;
    const millis = isSearch ? WARM_UP.searchMillis : WARM_UP.otherMillis;
    const [, most, alone, least] = timeAlone(title, [{ lots: WARM_UP.lots, millis }, ...stints]);
    await time(CALLS[title], warmUp, { millis: WARM_UP.mixedMillis });
    const mixed = await time(CALLS[title], town, { calls: alone.calls });
    rows.push({
      call: title,
      'small, µs': least.micros,
      usual: alone.micros,
      'ten times': most.micros,
      growth: most.micros / alone.micros,
      'calls at ten times': most.calls,
      'mixed / alone': mixed.micros / alone.micros,
    });
  }
  yield {
    title: 'Every call',
    note:
      `The usual input has ${town.width}×${town.height} cells, or ${town.nodeCount} nodes. With ten ` +
      'times as many, paths are three times as long, and the first calls still fill tables.',
    rows,
  };
};
