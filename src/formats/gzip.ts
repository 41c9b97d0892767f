import { checkFile, MAX_FILE_MEGABYTES, type MapFile } from './file.js';
import { decoding, FormatError } from './format-error.js';
import { checkedInflate } from './inflate.js';

/** No deflated byte stands for more bytes than this. */
const BEST_RATIO = 1032;
/**
 * Each cell or line that these part takes a reader far more memory than a byte. A small file that
 * unpacks to millions of them could exhaust it, and real ones pack far less tightly than this.
 */
const SEPARATORS = '\n\r\t ,;|<[{';
const FREE_SEPARATORS = 2 ** 20;
const SEPARATORS_PER_PACKED_BYTE = 32;

/** The content of a gzipped file. */
export function gunzip(file: MapFile): Uint8Array {
  const { name, bytes: packed } = file;
  // The last four bytes give the size, so too large a file is refused before it is unpacked.
  const size = packed.subarray(-4).reduceRight((sum, byte) => sum * 256 + byte, 0);
  if (size > packed.length * BEST_RATIO) throw new FormatError(file, 'its gzip data is cut off');
  if (size > MAX_FILE_MEGABYTES * 1e6) {
    const problem = `it is cut off, or unpacks to more than the limit of ${MAX_FILE_MEGABYTES} MB`;
    throw new FormatError(file, problem);
  }
  const bytes = decoding(file, 'its gzip data is damaged, cut off or in several parts', () =>
    checkedInflate(packed, 'gzip', size),
  );
  if (countSeparators(bytes) > FREE_SEPARATORS + SEPARATORS_PER_PACKED_BYTE * packed.length) {
    const problem = `its ${packed.length} bytes unpack to millions of cells or lines`;
    throw new FormatError(file, `${problem}; if that is as it should be, unpack it first`);
  }
  checkFile({ name, bytes });
  return bytes;
}

function countSeparators(bytes: Uint8Array): number {
  const isSeparator = new Uint8Array(256);
  for (const byte of new TextEncoder().encode(SEPARATORS)) isSeparator[byte] = 1;
  let count = 0;
  for (let index = 0; index < bytes.length; index++) count += isSeparator[bytes[index]];
  return count;
}
