import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { isWanted, type Row, type Suite } from '../harness/suite.js';
import type { Stint } from './alone.js';
import { time, type Timing } from './call.js';
import { SEARCHES } from './searches.js';
import { CALLS } from './table.js';
import { type Kind, KINDS, Town } from './town.js';

/** In this order, so that the engine is at its warmest for the usual town. */
const STINTS: Stint[] = [
  { lots: 8, millis: 160 },
  { lots: 51, millis: 120 },
  { lots: 16, millis: 60 },
  { lots: 3, millis: 20 },
];
const MIXING: Stint = { lots: 6, millis: 10 };
const TINY: Stint = { lots: 2, millis: 0 };

function timeAlone(title: string, stints: Stint[]): Timing[] {
  const script = fileURLToPath(new URL('alone.js', import.meta.url));
  const words = [script, title, JSON.stringify(stints)];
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
  const [warmUp, , town] = stints.map(({ lots }) => new Town(lots));
  await mix(tiny ? TINY : MIXING);
  const rows: Row[] = [];
  // Mixing has already made and checked every call.
  for (const title of tiny ? titles.slice(0, 1) : titles) {
    const [, most, alone, least] = timeAlone(title, stints);
    await time(CALLS[title], warmUp, { millis: stints[0].millis / 2 });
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
