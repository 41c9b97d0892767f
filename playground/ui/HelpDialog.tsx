import type { JSX } from 'preact';
import { Dialog } from './Dialog.js';
import { Icon } from './Icon.js';

const KEYS = [
  [['←', '↑', '↓', '→'], 'Move over the map; with Shift, paint as you go'],
  [['Space'], 'Paint the cell; with the Units tool, select its unit or send the selected there'],
  [['S', 'G'], 'Put the start or the goal there'],
  [['1–7'], 'Choose a tool'],
  [['A', 'Esc'], 'Select every unit, or none'],
  [['H', 'Del'], 'Have the selected units hold, or remove them'],
  [['P'], 'Play or pause'],
  [[',', '.'], 'Step back or forward'],
  [['+', '−', '0'], 'Zoom in, zoom out or fit the map'],
  [['Ctrl', 'Z'], 'Undo; with Shift, redo'],
] as const;

/** How to read a cell, and how to work the page. */
export function HelpDialog({ onClose }: { onClose: () => void }): JSX.Element {
  return (
    <Dialog title="How to read it" onClose={onClose}>
      <div class="anatomy">
        <div class="sample-cell" aria-hidden="true">
          <b>F</b>
          <Icon name="parent" />
          <span>G</span>
          <span>H</span>
        </div>
        <p>
          <b>G</b> is the cost from the start, <b>H</b> an estimate of the cost to come, and{' '}
          <b>F</b> their sum. The arrow points to the cell’s parent. At each step A* closes the open
          cell with the lowest F, and opens its neighbours. Zoom in to see the numbers.
        </p>
      </div>
      <h3>Mouse and touch</h3>
      <p>
        Drag S or G to move it, and anywhere else to paint. The wheel or a pinch zooms. The right
        button or two fingers pan. Drop a map file anywhere to open it.
      </p>
      <h3>Keyboard</h3>
      <dl class="keys">
        {KEYS.map(([keys, meaning]) => (
          <>
            <dt>
              {keys.map((key) => (
                <kbd>{key}</kbd>
              ))}
            </dt>
            <dd>{meaning}</dd>
          </>
        ))}
      </dl>
    </Dialog>
  );
}
