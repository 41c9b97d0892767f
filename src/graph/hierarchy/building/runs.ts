import { grown } from '../../../search/arrays.js';
import { type Contracted, DIRECT } from '../hierarchy.js';
import { Unpacker } from '../unpacker.js';

/**
 * Unpacks the shortcuts of the top ranks, which most paths use, until their runs take `maxBytes`.
 * Returns the runs, and points the vias of those shortcuts at them. They more than halve the time
 * of a route on roads.
 */
export function unpackTopShortcuts(contracted: Contracted, maxBytes: number): Int32Array {
  const unpacker = new Unpacker(contracted, new Int32Array(1));
  let used = 1;
  for (let rank = 0; rank < contracted.nodeAt.length; rank++) {
    for (let side = 0; side < 2; side++) {
      const { first, heads, vias } = contracted.upward[side];
      for (let arc = first[rank]; arc < first[rank + 1]; arc++) {
        if (vias[arc] <= DIRECT) continue;
        unpacker.length = 0;
        unpacker.step(side, rank, heads[arc], vias[arc]);
        const count = unpacker.length - 1;
        const end = used + 1 + count;
        if (end * Int32Array.BYTES_PER_ELEMENT > maxBytes) return unpacker.runs.slice(0, used);
        if (end > unpacker.runs.length) unpacker.runs = grown(unpacker.runs, 2 * end);
        const { runs, path } = unpacker;
        vias[arc] = ~used;
        runs[used++] = count;
        for (let index = 0; index < count; index++) runs[used++] = path[index];
      }
    }
  }
  return unpacker.runs.slice(0, used);
}
