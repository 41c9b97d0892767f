import type { JSX } from 'preact';
import { PATTERNS } from '../draw/cells.js';
import { ZOOM_STEP } from '../input/keyboard.js';
import { COST_OF } from '../model/terrain.js';
import { fitMap, zoomBy } from '../state/camera.js';
import { isBrush, isOffered, type Tool, tool, TOOLS } from '../state/editing.js';
import { canRedo, canUndo, redo, undo } from '../state/history.js';
import { palette } from '../state/theme.js';
import { Icon, IconButton } from './Icon.js';

/** The brushes, undo and zoom. */
export function Toolbar(): JSX.Element {
  return (
    <div class="toolbar">
      <div class="tools" role="group" aria-label="Tool">
        {[...TOOLS].map(
          ([name, title], index) =>
            isOffered(name) && (
              <button
                class="quiet"
                aria-label={title}
                aria-pressed={tool.value === name}
                title={`${title} (${index + 1})`}
                onClick={() => (tool.value = name)}
              >
                <ToolPicture name={name} />
                <span>{title}</span>
                {name in PATTERNS && <small>×{COST_OF[name as keyof typeof PATTERNS]}</small>}
              </button>
            ),
        )}
      </div>
      <div role="group" aria-label="History">
        <IconButton icon="undo" label="Undo" disabled={!canUndo.value} onClick={undo} />
        <IconButton icon="redo" label="Redo" disabled={!canRedo.value} onClick={redo} />
      </div>
      <div class="zoom" role="group" aria-label="Zoom">
        <IconButton icon="minus" label="Zoom out" onClick={() => zoomBy(1 / ZOOM_STEP)} />
        <IconButton icon="plus" label="Zoom in" onClick={() => zoomBy(ZOOM_STEP)} />
        <IconButton icon="fit" label="Fit the map" onClick={fitMap} />
      </div>
    </div>
  );
}

function ToolPicture({ name }: { name: Tool }): JSX.Element {
  if (!isBrush(name)) return <Icon name={name === 'pan' ? name : 'units'} />;
  if (name === 'ground') return <Icon name="eraser" />;
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <rect width="24" height="24" rx="6" fill={palette.value[name]} stroke="none" />
      {name !== 'wall' && <path d={PATTERNS[name]} stroke-width="1.2" opacity="0.6" />}
    </svg>
  );
}
