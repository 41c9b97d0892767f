import type { JSX } from 'preact';
import { MAX_REACH } from '../model/scene.js';
import { straightCost } from '../model/settings.js';
import { spellMetres, spellNumber } from '../model/spelling.js';
import { decide, scene, view } from '../state/scene.js';
import { isTicking } from '../state/ticking.js';
import { isPlaying, seek, speed, step, stepCount, togglePlaying } from '../state/timeline.js';
import { IconButton } from './Icon.js';
import { Orders } from './Orders.js';
import { Select } from './Select.js';
import { Slider } from './Slider.js';

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8].map((factor) => [factor, `${factor}×`] as const);

/** One undo takes back a whole slide of the range. */
const SLIDING = Symbol();

/** The bar under the map, which moves whatever the view has that moves. */
export function Timeline(): JSX.Element {
  const Controls = {
    learn: Steps,
    compare: Steps,
    range: Reach,
    field: Flow,
    crowd: Ticks,
    fleet: Ticks,
  }[view.value];
  return (
    <div class="timeline">
      <Controls />
    </div>
  );
}

function Steps(): JSX.Element {
  return (
    <>
      <div class="transport" role="group" aria-label="Timeline">
        <IconButton icon="rewind" label="Rewind" onClick={() => seek(0)} />
        <IconButton icon="back" label="Step back" onClick={() => seek(step.value - 1)} />
        <PlayButton isOn={isPlaying.value} onClick={togglePlaying} />
        <IconButton icon="forward" label="Step forward" onClick={() => seek(step.value + 1)} />
        <IconButton icon="end" label="Skip to the end" onClick={() => seek(Infinity)} />
      </div>
      <StepSlider />
      <SpeedMenu />
    </>
  );
}

function SpeedMenu(): JSX.Element {
  return (
    <Select
      label="Speed"
      value={speed.value}
      choices={SPEEDS}
      onChange={(factor) => (speed.value = factor)}
    />
  );
}

function StepSlider(): JSX.Element {
  return (
    <Slider label="Step" min={0} max={stepCount.value} value={step.value} onInput={seek}>
      Step <b>{spellNumber(step.value)}</b> of {spellNumber(stepCount.value)}
    </Slider>
  );
}

function Reach(): JSX.Element {
  const { reach, settings, terrain } = scene.value;
  return (
    <Slider
      label="Range"
      min={1}
      max={MAX_REACH}
      value={reach}
      onInput={(to) => decide({ reach: to }, SLIDING)}
    >
      Range <b>{reach * straightCost(settings[0])}</b>
      {terrain.cellMetres && `, or ${spellMetres(reach, terrain.cellMetres)}`}
    </Slider>
  );
}

function Flow(): JSX.Element {
  return (
    <p>One search from the goal gives the next step from every cell. Drag the goal, or paint.</p>
  );
}

function Ticks(): JSX.Element {
  return (
    <>
      <PlayButton isOn={isTicking.value} onClick={() => (isTicking.value = !isTicking.value)} />
      <Orders />
      <SpeedMenu />
    </>
  );
}

function PlayButton({ isOn, onClick }: { isOn: boolean; onClick: () => void }): JSX.Element {
  const [icon, label] = isOn ? (['pause', 'Pause'] as const) : (['play', 'Play'] as const);
  return <IconButton class="play" icon={icon} label={label} onClick={onClick} />;
}
