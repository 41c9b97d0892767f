import {
  accessSync,
  chmodSync,
  closeSync,
  constants,
  fstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, resolve } from 'node:path';
import { type MapFile, MAX_FILE_MEGABYTES } from '../formats/file.js';
import { WendwayError } from '../search/errors.js';
import { isStored } from '../search/stored.js';

/** What `wendway prepare` writes is never read as text, so only the most that Node reads binds it. */
const MAX_PREPARED_MEGABYTES = 2000;

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'there is no such file or folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  ENOSPC: 'the disk is full',
};

/** Every file that this run has read, so that it writes over none of them. */
const inputs: Stats[] = [];

/** Reads a file, or standard input for `-`. Files that it refers to are looked for beside it. */
export async function openFile(path: string): Promise<MapFile> {
  const readFile = (companion: string): Uint8Array =>
    readCompanion(resolve(dirname(path), companion));
  const listFiles = (folder: string): string[] => readdirSync(resolve(dirname(path), folder));
  if (path !== '-') return { name: path, bytes: read(path), readFile, listFiles };
  inputs.push(fstatSync(0));
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    chunks.push(chunk);
    checkSize('standard input', (size += chunk.length), () => chunks[0]);
  }
  return { name: 'standard input', bytes: Buffer.concat(chunks), readFile, listFiles };
}

/** Reads several files, in order. */
export async function openFiles(paths: string[]): Promise<MapFile[]> {
  const files: MapFile[] = [];
  for (const path of paths) files.push(await openFile(path));
  return files;
}

/** Whether `path` names an ordinary file. */
export function isFile(path: string): boolean {
  return statsOf(path)?.isFile() ?? false;
}

/** Throws if `path` leads, by any name or link, to a file that has been read. Call it before long work. */
export function checkNotInput(path: string): void {
  const target = statsOf(path);
  if (inputs.some(({ dev, ino }) => dev === target?.dev && ino === target.ino)) {
    throw new WendwayError(`${path}: --out would overwrite this input; choose another name`);
  }
}

/** Writes a file whole, or else leaves what was there. It never writes over an input. */
export function saveFile(path: string, content: string | Uint8Array): void {
  checkNotInput(path);
  explaining(`${path}: cannot write it`, () => {
    const old = statsOf(path);
    // A pipe or a device holds nothing to lose, and must not be replaced.
    if (old && !old.isFile()) return writeFileSync(path, content);
    // A rename heeds neither a link nor the mode of the file that it replaces.
    if (old) accessSync(path, constants.W_OK);
    const target = old ? realpathSync(path) : path;
    const draft = resolve(dirname(target), `.wendway-${process.pid}-${Date.now()}`);
    try {
      writeFileSync(draft, content, { flag: 'wx', mode: old?.mode, flush: true });
      if (old) chmodSync(draft, old.mode);
      renameSync(draft, target);
    } finally {
      rmSync(draft, { force: true });
    }
  });
}

function read(path: string): Uint8Array {
  const problem = `${path}: cannot read it`;
  const stats = explaining(problem, () => statSync(path));
  if (stats.isCharacterDevice()) {
    throw new WendwayError(`${problem}: it is a device; use - for standard input`);
  }
  checkSize(path, stats.size, () => explaining(problem, () => startOf(path)));
  inputs.push(stats);
  return explaining(problem, () => readFileSync(path));
}

/** A map chooses this path, so it may not be a pipe or a device, which could block for ever. */
function readCompanion(path: string): Uint8Array {
  if (!isFile(path)) throw new WendwayError(`there is no file ${path}`);
  return read(path);
}

function checkSize(name: string, bytes: number, readStart: () => Uint8Array): void {
  if (bytes <= MAX_FILE_MEGABYTES * 1e6) return;
  const limit = isStored(readStart()) ? MAX_PREPARED_MEGABYTES : MAX_FILE_MEGABYTES;
  if (bytes <= limit * 1e6) return;
  throw new WendwayError(`${name}: it is larger than the limit of ${limit} MB`);
}

/** Enough of a file to tell its kind. */
function startOf(path: string): Uint8Array {
  const start = new Uint8Array(16);
  const descriptor = openSync(path, 'r');
  try {
    readSync(descriptor, start);
    return start;
  } finally {
    closeSync(descriptor);
  }
}

function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

function explaining<Value>(problem: string, action: () => Value): Value {
  try {
    return action();
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new WendwayError(`${problem}: ${CAUSES[code] ?? message}`);
  }
}
