import type { JSX } from 'preact';

/** Each icon's strokes, in a box of 24 by 24. */
const STROKES = {
  back: 'M14.5 6l-6 6 6 6',
  close: 'M6 6l12 12M18 6L6 18',
  dark: 'M20 14.2A8.2 8.2 0 1 1 9.8 4a6.6 6.6 0 0 0 10.2 10.2z',
  delete: 'M5 7h14M10 7V4.5h4V7M7 7l.8 12.5h8.4L17 7M10.5 11v5M13.5 11v5',
  end: 'M6.5 6l6 6-6 6M17.5 6v12',
  eraser:
    'M9 19l-4.6-4.6a1.4 1.4 0 0 1 0-2l7.4-7.4a1.4 1.4 0 0 1 2 0l5.6 5.6a1.4 1.4 0 0 1 0 2L13 19M9 19h11M8.3 8.6l7.5 7.5',
  fit: 'M4 9V5h4M20 9V5h-4M4 15v4h4M20 15v4h-4',
  forward: 'M9.5 6l6 6-6 6',
  help: 'M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0M9.6 9.6a2.5 2.5 0 1 1 3.6 2.2c-.8.4-1.2.9-1.2 1.7M12 16.6v.1',
  light:
    'M16 12a4 4 0 1 1-8 0 4 4 0 0 1 8 0M12 3v2M12 19v2M3 12h2M19 12h2M5.6 5.6L7 7M17 17l1.4 1.4M5.6 18.4L7 17M17 7l1.4-1.4',
  minus: 'M6 12h12',
  open: 'M3.5 17V7a2 2 0 0 1 2-2h4l2 2.5h7a2 2 0 0 1 2 2V17a2 2 0 0 1-2 2h-13a2 2 0 0 1-2-2z',
  pan: 'M12 3v18M3 12h18M9.5 5.5L12 3l2.5 2.5M9.5 18.5L12 21l2.5-2.5M5.5 9.5L3 12l2.5 2.5M18.5 9.5L21 12l-2.5 2.5',
  parent: 'M19 12H5M10 7l-5 5 5 5',
  pause: 'M7.5 6h2v12h-2zM14.5 6h2v12h-2z',
  play: 'M8.5 5.8L18.5 12l-10 6.2z',
  plus: 'M6 12h12M12 6v12',
  redo: 'M15.5 5l4 4-4 4M19.5 9H10a5 5 0 0 0 0 10h3',
  reset: 'M4.5 4.5v5h5M4.8 9.5A7.7 7.7 0 1 1 4.6 14',
  rewind: 'M17.5 6l-6 6 6 6M6.5 6v12',
  share: 'M12 15V4M8 7.5l4-4 4 4M5 13v5a2 2 0 0 0 2 2h10a2 2 0 0 0 2-2v-5',
  undo: 'M8.5 5l-4 4 4 4M4.5 9H14a5 5 0 0 1 0 10h-3',
  units: 'M5 4l14 6.5-6 2.5-2.5 6z',
};

/** The name of an icon. */
type IconName = keyof typeof STROKES;

/** A small picture beside or in place of a word. */
export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={STROKES[name]} />
    </svg>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  onClick: () => void;
  disabled?: boolean;
  class?: string;
}

/** A button that shows only an icon, and has its name as a tooltip. */
export function IconButton({ icon, label, ...button }: IconButtonProps): JSX.Element {
  return (
    <button type="button" class="quiet" aria-label={label} title={label} {...button}>
      <Icon name={icon} />
    </button>
  );
}
