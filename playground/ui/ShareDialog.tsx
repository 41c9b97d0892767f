import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { messageOf } from '../model/answers.js';
import type { Scene } from '../model/scene.js';
import { codeOf } from '../sharing/code.js';
import { commandsOf } from '../sharing/command.js';
import { download, pictureOf } from '../sharing/download.js';
import { encodeScene } from '../sharing/link.js';
import { textMapOf } from '../sharing/text-map.js';
import { live } from '../state/answers.js';
import { Dialog } from './Dialog.js';

/** Laying out more code than this would stall the page. All of it is copied. */
const LONGEST_PREVIEW = 20_000;
const TEXT_FILE = 'map.txt';

/** The ways to take a scene elsewhere: a link, code, a text map and a picture. */
export function ShareDialog(props: { scene: Scene; onClose: () => void }): JSX.Element {
  const { scene, onClose } = props;
  const code = useMemo(() => codeOf(asSeated(scene)), [scene]);
  const link = useSignal('');
  const linkProblem = useSignal('');
  const status = useSignal('');
  useEffect(() => {
    encodeScene(scene).then(
      (fragment) => (link.value = new URL(`#${fragment}`, location.href).href),
      (error) => (linkProblem.value = messageOf(error)),
    );
  }, [scene]);

  const reporting = (action: () => string | Promise<string>) => async (): Promise<void> => {
    try {
      status.value = await action();
    } catch (error) {
      status.value = messageOf(error);
    }
  };
  return (
    <Dialog title="Share this scene" onClose={onClose}>
      <h3>Link</h3>
      <div class="row">
        <input
          readOnly
          aria-label="Link"
          value={link.value}
          placeholder={linkProblem.value}
          onFocus={(event) => event.currentTarget.select()}
        />
        <button disabled={!link.value} onClick={reporting(() => copy(link.value, 'link'))}>
          Copy link
        </button>
      </div>
      <h3>TypeScript</h3>
      <pre tabIndex={0} aria-label="Code">
        {code.length > LONGEST_PREVIEW ? `${code.slice(0, LONGEST_PREVIEW)}…` : code}
      </pre>
      <div class="row">
        <button onClick={reporting(() => copy(code, 'code'))}>Copy code</button>
        <button onClick={reporting(() => saveTextMap(scene))}>Save text map</button>
        <button onClick={reporting(savePicture)}>Save picture</button>
      </div>
      <p class="status" role="status">
        {status}
      </p>
    </Dialog>
  );
}

/** The scene without the units that have found no room, which the library would refuse. */
function asSeated(scene: Scene): Scene {
  const units = live.peek()?.units.filter(({ status }) => status !== 'no-room');
  return units ? { ...scene, units } : scene;
}

async function copy(text: string, what: string): Promise<string> {
  if (!isSecureContext) return `A page without HTTPS may not copy. Select the ${what} by hand.`;
  await navigator.clipboard.writeText(text);
  return `Copied the ${what}.`;
}

function saveTextMap(scene: Scene): string {
  download(TEXT_FILE, new Blob([textMapOf(scene).text], { type: 'text/plain' }));
  return ['Saved. To solve it:', ...commandsOf(scene, TEXT_FILE)].join('\n');
}

async function savePicture(): Promise<string> {
  download('map.png', await pictureOf(document.querySelector('.stage')!));
  return 'Saved the picture.';
}
