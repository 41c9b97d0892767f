import { render } from 'preact';
import { onPageKey } from './input/keyboard.js';
import { followScene, keepAddress, openAddress, openDrawing } from './state/address.js';
import { keepSolving } from './state/answers.js';
import { keepDrawings } from './state/drawings.js';
import { forgetHistory } from './state/history.js';
import { attempt, notice } from './state/notice.js';
import { keepTheme } from './state/theme.js';
import { keepTicking } from './state/ticking.js';
import { keepTime } from './state/timeline.js';
import { keepUnits } from './state/units.js';
import { App } from './ui/App.js';
import './styles/base.css';
import './styles/controls.css';
import './styles/layout.css';
import './styles/stage.css';
import './styles/sidebar.css';
import './styles/dialogs.css';

keepTime();
keepTicking();
keepDrawings();
addEventListener('keydown', onPageKey);
// An address that cannot be opened gives way to that of the scene which stays on show.
addEventListener('popstate', () => attempt(openAddress).then(followScene));
// A canvas does not redraw itself when its typeface arrives.
await Promise.allSettled([document.fonts.load('1em Inter'), attempt(keepTheme).then(openFirst)]);
// The page was never shown with any other scene.
forgetHistory();
keepAddress();
keepUnits();
keepSolving();
render(<App />, document.querySelector('#app')!);

/** If the address cannot be opened, the page says why, over the newest drawing. */
async function openFirst(): Promise<void> {
  await attempt(openAddress);
  if (notice.value !== undefined) await openDrawing(() => true);
}
