// The bytes of a packed router or pathfinder. Numbers are little-endian.
//
//   0   the letters "wendway" and a zero
//   8   32 bits: the version of this layout
//   12  32 bits: a checksum of everything from byte 16 on
//   16  a double: the length of the whole, in bytes
//   24  a double: the length of the header, in bytes
//   32  the header, JSON in UTF-8: { kind, version, content, index?: { version, content } }
//       then the typed arrays, each starting at a multiple of 8
//
// In a content, each JSON array starts with a tag: ["list", ...items], ["number", "Infinity"],
// ["undefined"], or the type of an array with its offset among the arrays and its length.
import { refuse, show, WendwayError } from './errors.js';

const MAGIC = 'wendway\0';
const LAYOUT_VERSION = 1;
const AT = { layout: 8, checksum: 12, length: 16, headerLength: 24, header: 32 };
const ALIGNMENT = 8;
/** How many bytes go into one piece of base64. They are passed as arguments. */
const PIECE = 3 * 4096;

const ARRAY_TYPES = {
  Int8Array,
  Uint8Array,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
};
type ArrayType = keyof typeof ARRAY_TYPES;
type NumberArray = InstanceType<(typeof ARRAY_TYPES)[ArrayType]>;

/** What is stored, and which versions of it this release writes. */
export interface StoredFormat {
  readonly kind: 'router' | 'pathfinder' | 'grid' | 'fleet' | 'crowd';
  /** The version of the map and the options. Every later release must still open each one. */
  readonly version: number;
  /** The version of the index. An index of any other version is left out when opened. */
  readonly indexVersion: string;
}

/** What {@link openStored} gives. */
export interface Stored<Content, Index> {
  /** The version that `content` was written in: at most that of the format. */
  readonly version: number;
  readonly content: Content;
  readonly index: Index | undefined;
  /** Whether there was an index that this release cannot use, and should build again. */
  readonly hasOutdatedIndex: boolean;
}

/** Bytes as they come from a file, a response or a worker. */
export type StoredBytes = Uint8Array | ArrayBufferLike;

interface Header {
  kind: string;
  version: number;
  content: unknown;
  index?: { version: string; content: unknown };
}

/**
 * Writes `content` and `index` as bytes. Both are plain data: objects, arrays, typed arrays,
 * strings, booleans and any numbers. A typed array that appears twice is written once.
 */
export function store(
  format: StoredFormat,
  content: unknown,
  index?: unknown,
): Uint8Array<ArrayBuffer> {
  const offsets = new Map<NumberArray, number>();
  let arraysLength = 0;
  const encode = (value: unknown): unknown => {
    if (value === undefined) return ['undefined'];
    if (typeof value === 'number' && !Number.isFinite(value)) return ['number', String(value)];
    if (Array.isArray(value)) return ['list' as unknown].concat(value.map(encode));
    if (!ArrayBuffer.isView(value)) return mapFields(value, encode);
    const array = value as NumberArray;
    if (!offsets.has(array)) {
      offsets.set(array, arraysLength);
      arraysLength += aligned(array.byteLength);
    }
    return [array[Symbol.toStringTag], offsets.get(array), array.length];
  };

  const header: Header = { kind: format.kind, version: format.version, content: encode(content) };
  if (index !== undefined) header.index = { version: format.indexVersion, content: encode(index) };
  const headerBytes = new TextEncoder().encode(JSON.stringify(header));
  const arraysStart = AT.header + aligned(headerBytes.length);
  const bytes = new Uint8Array(arraysStart + arraysLength);
  bytes.set(new TextEncoder().encode(MAGIC));
  bytes.set(headerBytes, AT.header);
  for (const [{ buffer, byteOffset, byteLength }, offset] of offsets) {
    bytes.set(new Uint8Array(buffer, byteOffset, byteLength), arraysStart + offset);
  }
  const fields = new DataView(bytes.buffer);
  fields.setUint32(AT.layout, LAYOUT_VERSION, true);
  fields.setFloat64(AT.length, bytes.length, true);
  fields.setFloat64(AT.headerLength, headerBytes.length, true);
  fields.setInt32(AT.checksum, checksumOf(bytes), true);
  return bytes;
}

/** Whether `bytes` begin as stored bytes do. They may still be damaged. */
export function isStored(bytes: Uint8Array): boolean {
  return String.fromCharCode(...bytes.subarray(0, MAGIC.length)) === MAGIC;
}

/**
 * Reads what {@link store} wrote. Throws if the bytes are something else, cut off or damaged.
 *
 * The typed arrays are views of one buffer: of the given one if it is a `SharedArrayBuffer`, so
 * never write to them. Any other is copied once, since its owner may reuse or transfer it.
 */
export function openStored<Content, Index>(
  given: StoredBytes,
  format: StoredFormat,
): Stored<Content, Index> {
  const bytes = checkedBytes(given, format.kind);
  const headerLength = fieldsOf(bytes).getFloat64(AT.headerLength, true);
  // A copy, since browsers do not decode shared memory.
  const headerBytes = bytes.slice(AT.header, AT.header + headerLength);
  const { kind, version, content, index }: Header = JSON.parse(
    new TextDecoder().decode(headerBytes),
  );
  if (kind !== format.kind) {
    throw new WendwayError(`The bytes are a packed ${show(kind)}, not a packed ${format.kind}`);
  }
  if (version > format.version) refuseVersion(kind, version, format.version);

  const arraysStart = bytes.byteOffset + AT.header + aligned(headerLength);
  const views = new Map<string, NumberArray>();
  const decode = (value: unknown): unknown => {
    if (!Array.isArray(value)) return mapFields(value, decode);
    const [tag, detail, length] = value;
    if (tag === 'list') return value.slice(1).map(decode);
    if (tag === 'number') return Number(detail);
    if (tag === 'undefined') return undefined;
    const name = value.join();
    const Type = ARRAY_TYPES[tag as ArrayType];
    const view =
      views.get(name) ?? new Type(bytes.buffer as ArrayBuffer, arraysStart + detail, length);
    views.set(name, view);
    return view;
  };
  const isUsable = index?.version === format.indexVersion;
  return {
    version,
    content: decode(content) as Content,
    index: isUsable ? (decode(index.content) as Index) : undefined,
    hasOutdatedIndex: index !== undefined && !isUsable,
  };
}

/** Bytes as text for JSON: base64, in pieces, since a string has a limit of length. */
export function toBase64(bytes: Uint8Array): string[] {
  const pieces: string[] = [];
  for (let first = 0; first < bytes.length; first += PIECE) {
    const piece = bytes.subarray(first, first + PIECE);
    pieces.push(btoa(Reflect.apply(String.fromCharCode, undefined, piece)));
  }
  return pieces;
}

/** The bytes that {@link toBase64} wrote, or `undefined` if `pieces` is something else. */
export function fromBase64(pieces: unknown): Uint8Array | undefined {
  const isBase64 = (piece: unknown): boolean =>
    typeof piece === 'string' && piece.length % 4 === 0 && /^[\d+/A-Za-z]*={0,2}$/.test(piece);
  if (!Array.isArray(pieces) || !pieces.every(isBase64)) return undefined;
  const bytes = new Uint8Array(pieces.reduce((sum, { length }) => sum + 0.75 * length, 0));
  let end = 0;
  for (const piece of pieces) {
    const text = atob(piece);
    for (let index = 0; index < text.length; index++) bytes[end++] = text.charCodeAt(index);
  }
  return bytes.subarray(0, end);
}

/** The bytes of the typed arrays in some plain data, counting each once. */
export function bytesIn(data: unknown, seen: Set<unknown> = new Set()): number {
  if (typeof data !== 'object' || data === null || seen.has(data)) return 0;
  seen.add(data);
  if (ArrayBuffer.isView(data)) return data.byteLength;
  return Object.values(data).reduce((sum: number, part) => sum + bytesIn(part, seen), 0);
}

/** The bytes, whole and sound, where arrays can view them. */
function checkedBytes(given: StoredBytes, kind: string): Uint8Array {
  // Tags, unlike `instanceof`, also know the buffers of another realm.
  const tagOf = (value: unknown): string => Object.prototype.toString.call(value);
  if (!/ (Uint8Array|(Shared)?ArrayBuffer)]/.test(tagOf(given))) {
    refuse(`A packed ${kind}`, 'a Uint8Array, an ArrayBuffer or a SharedArrayBuffer', given);
  }
  const view = ArrayBuffer.isView(given)
    ? new Uint8Array(given.buffer, given.byteOffset, given.length)
    : new Uint8Array(given);
  if (!MAGIC.startsWith(String.fromCharCode(...view.subarray(0, MAGIC.length)))) {
    throw new WendwayError(`The bytes are not a packed ${kind}, or their start is damaged`);
  }
  if (view.length < AT.header) {
    throw new WendwayError(`The packed ${kind} is cut off: it has only ${view.length} bytes`);
  }
  const fields = fieldsOf(view);
  const layout = fields.getUint32(AT.layout, true);
  if (layout !== LAYOUT_VERSION) refuseVersion(kind, layout, LAYOUT_VERSION);
  const length = fields.getFloat64(AT.length, true);
  if (view.length < length) {
    throw new WendwayError(
      `The packed ${kind} is cut off or damaged: it has ${view.length} of its ${length} bytes`,
    );
  }
  const isShared = tagOf(view.buffer).includes('Shared') && view.byteOffset % ALIGNMENT === 0;
  const bytes = isShared ? view.subarray(0, length) : view.slice(0, length);
  const isWhole = length >= AT.header && length % ALIGNMENT === 0;
  if (!isWhole || checksumOf(bytes) !== fields.getInt32(AT.checksum, true)) {
    throw new WendwayError(`The packed ${kind} is damaged: its checksum does not match`);
  }
  return bytes;
}

function refuseVersion(kind: string, version: number, latest: number): never {
  throw new WendwayError(
    `The packed ${kind} is damaged, or from a later release of wendway: ` +
      `its version is ${version}, and this release reads up to ${latest}`,
  );
}

/**
 * Mixes the even and the odd 32-bit words apart, so that the processor overlaps the two. Every
 * step can be undone, so a change to any one word always shows.
 */
function checksumOf({ buffer, byteOffset, length }: Uint8Array): number {
  const words = new Int32Array(buffer, byteOffset + AT.length, (length - AT.length) / 4);
  let even = 1;
  let odd = 2;
  for (let index = 0; index < words.length; index += 2) {
    even = mix(even, words[index]);
    odd = mix(odd, words[index + 1]);
  }
  return mix(mix(0, even), odd);
}

function mix(sum: number, word: number): number {
  const product = Math.imul(sum ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}

function fieldsOf({ buffer, byteOffset }: Uint8Array): DataView {
  return new DataView(buffer, byteOffset, AT.header);
}

function aligned(length: number): number {
  return Math.ceil(length / ALIGNMENT) * ALIGNMENT;
}

/** An object with `convert` applied to each field. Anything else is left as it is. */
function mapFields(value: unknown, convert: (field: unknown) => unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, convert(field)]));
}
