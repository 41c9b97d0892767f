import { messageOf } from '../model/answers.js';
import type { Scene } from '../model/scene.js';
import { contentOf, sceneIn } from './link-content.js';

/** A link's fragment is `v3.` and then the scene as JSON, deflated, in URL-safe base 64. */
const VERSION = 3;
const MAX_CHARACTERS = 100_000;
const MAX_JSON_BYTES = 4_000_000;

/** The scene as the fragment of a link. Rejects if it is too detailed to fit in one. */
export async function encodeScene(scene: Scene): Promise<string> {
  const json = new Blob([JSON.stringify(contentOf(scene))]);
  const deflated = new Response(json.stream().pipeThrough(new CompressionStream('deflate')));
  const bytes = new Uint8Array(await deflated.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  const fragment = `v${VERSION}.${base64.replace(/=/g, '').replace(/\+/g, '-').replace(/\//g, '_')}`;
  if (json.size <= MAX_JSON_BYTES && fragment.length <= MAX_CHARACTERS) return fragment;
  throw new Error('This map is too detailed for a link. Save it as a text map instead.');
}

/** The scene in the fragment of a link. Rejects, saying why, unless it is sound in every part. */
export async function decodeScene(fragment: string): Promise<Scene> {
  try {
    return sceneIn(await jsonIn(fragment));
  } catch (error) {
    throw new Error(`This link cannot be opened. ${messageOf(error)}`, { cause: error });
  }
}

async function jsonIn(fragment: string): Promise<unknown> {
  if (fragment.length > MAX_CHARACTERS) {
    throw new Error(`It is longer than the limit of ${MAX_CHARACTERS} characters.`);
  }
  const [, version, base64] = /^v(\d{1,4})\.(.*)/.exec(fragment) ?? [];
  if (version === undefined) throw new Error('It does not hold a scene.');
  if (Number(version) < 1 || Number(version) > VERSION) {
    throw new Error(`It is in format ${version}, but this playground reads 1 to ${VERSION}.`);
  }
  let size = 0;
  const limit = new TransformStream<Uint8Array>({
    transform(chunk, output): void {
      if ((size += chunk.length) > MAX_JSON_BYTES) output.terminate();
      else output.enqueue(chunk);
    },
  });
  try {
    const binary = atob(base64.replace(/-/g, '+').replace(/_/g, '/'));
    const bytes = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))]);
    const inflated = bytes.stream().pipeThrough(new DecompressionStream('deflate'));
    return await new Response(inflated.pipeThrough(limit)).json();
  } catch (error) {
    const problem =
      size > MAX_JSON_BYTES ? 'Its scene is too large.' : 'It is damaged or cut short.';
    throw new Error(problem, { cause: error });
  }
}
