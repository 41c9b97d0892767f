import type { MapFile } from './file.js';
import { FormatError } from './format-error.js';

const DECIMAL = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i;

/**
 * The number in a cell, written with a decimal point or comma; `undefined` if it holds anything
 * else. Throws on the likes of `1,234`, where the comma may as well mark thousands.
 */
export function numberIn(file: MapFile, cell: string, line?: number | string): number | undefined {
  const spelt = cell.replace('\u2212', '-');
  if (!DECIMAL.test(spelt)) return undefined;
  if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(spelt)) {
    const readings = `${spelt.replace(',', '')} or ${spelt.replace(',', '.')}`;
    throw new FormatError(file, `${spelt} can mean ${readings}; write the one you mean`, line);
  }
  return Number(spelt.replace(',', '.'));
}
