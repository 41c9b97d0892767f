import type { Point } from 'wendway';
import type { MapOptions, MapSummary } from 'wendway/formats';
import type { Terrain } from './terrain.js';

/** A map and its companions, in any order. A companion's name may be the path that the map gives. */
export type Files = readonly { readonly name: string; readonly blob: Blob }[];

/** The readers' options, as plain data. */
export interface ReadOptions extends Omit<MapOptions, 'costs'> {
  readonly costs?: Readonly<Record<string, number>>;
  /** Whether a number above 0 that `costs` does not name is its own cost. */
  readonly numbersAreCosts?: boolean;
}

/** Some files, and how to read them. */
export interface Request {
  /** Stays the same when these files are read again, in another way or with more companions. */
  readonly id: string;
  readonly files: Files;
  readonly options: ReadOptions;
  /** Which of the files is the map, if that is known. */
  readonly name?: string;
}

/** What came of reading some files. */
export interface Reading extends Request {
  readonly name: string;
  /** The paths of the companions that the map names, and that are not among the files. */
  readonly missing: readonly string[];
  /** There is none if the map cannot be read without one of those. */
  readonly summary?: Omit<MapSummary, 'map'>;
  /** There is none until the options say what is a wall. */
  readonly map?: { readonly terrain: Terrain; readonly start: Point; readonly goal: Point };
  /** Just where a Tiled map's named points are, as cells with fractions. */
  readonly places?: ReadonlyMap<string, Point>;
}

/** Files that gave a map. Nothing is ever painted on this copy of it. */
export type Source = Reading & Required<Pick<Reading, 'summary' | 'map'>>;

/** Small pictures of a map: by tile, 1 in each pixel that holds any of it. */
export interface TilePlaces {
  readonly width: number;
  readonly height: number;
  readonly masks: ReadonlyMap<string, Uint8Array>;
}

/** What a file holds, how it is to be read, and a way to change that. */
export interface FieldsProps {
  readonly summary: Source['summary'];
  readonly options: ReadOptions;
  readonly onChange: (change: ReadOptions) => void;
}

/** Whether a reading gave a map. */
export function isSource(reading: Reading): reading is Source {
  return reading.map !== undefined;
}

/** The world and the level that a source shows. Empty for a file that has neither. */
export function levelOf({ options, summary }: Source): string {
  return [options.world, summary.level].filter((name) => name !== undefined).join(' ');
}

/** The last part of a path. A browser does not tell which folder a file came from. */
export function fileNameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Whether the readers take `given` for this name. */
export function isCalled(name: string, given: string): boolean {
  return name.trim().toLowerCase() === given.trim().toLowerCase();
}
