import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { choicesOf } from '../model/choices.js';
import { VIEWS } from '../model/scene.js';
import { openFiles } from '../state/files.js';
import { attempt } from '../state/notice.js';
import { ask, scene, view } from '../state/scene.js';
import { chooseTheme, theme } from '../state/theme.js';
import { FileButton } from './FileButton.js';
import { HelpDialog } from './HelpDialog.js';
import { Icon, IconButton } from './Icon.js';
import { SceneMenu } from './SceneMenu.js';
import { ShareDialog } from './ShareDialog.js';

/** The bar along the top: what to look at, how, and the ways in and out. */
export function Header(): JSX.Element {
  const dialog = useSignal<'share' | 'help' | undefined>(undefined);
  const close = (): void => (dialog.value = undefined);
  const otherTheme = theme.value === 'light' ? 'dark' : 'light';
  return (
    <header>
      <h1>
        <img src="./icon.svg" alt="" />
        <span class="word">wendway</span>
      </h1>
      <SceneMenu />
      <nav class="tabs" aria-label="View">
        {choicesOf(VIEWS).map(([name, title]) => (
          <button aria-pressed={view.value === name} onClick={() => ask({ view: name })}>
            {title}
          </button>
        ))}
      </nav>
      <div class="actions">
        <IconButton icon="help" label="Help" onClick={() => (dialog.value = 'help')} />
        <IconButton
          icon={otherTheme}
          label={`Use the ${otherTheme} theme`}
          onClick={() => attempt(() => chooseTheme(otherTheme))}
        />
        <FileButton onPick={(files) => attempt(() => openFiles(files))}>Open a map</FileButton>
        <button class="strong" onClick={() => (dialog.value = 'share')}>
          <Icon name="share" />
          <span class="word">Share</span>
        </button>
      </div>
      {dialog.value === 'share' && <ShareDialog scene={scene.peek()} onClose={close} />}
      {dialog.value === 'help' && <HelpDialog onClose={close} />}
    </header>
  );
}
