/** Two colours, as `#rrggbb` or `#rrggbbaa`, and all those between. */
export type Ramp = readonly [from: string, to: string];

// Under any colour blindness, open and closed differ in lightness and lie at the two ends of the
// yellow–blue axis. Close up, open cells also have a rim, and each kind of ground has a pattern.
const light = {
  ground: '#ffffff',
  gridLine: '#2b2a3314',
  wall: '#45485b',
  road: '#e3d5bf',
  grass: '#cfe8b4',
  water: '#a5d8f3',
  deep: '#4f93c9',
  pattern: '#22304547',
  ink: '#1f2030',
  faintInk: '#4c4e66',
  arrow: '#585a7899',
  halo: '#ffffff',
  scoreHalo: '#e4e0fa',
  axis: '#62647a',
  axisHalo: '#f4f3f0',
  open: '#ffd45c99',
  openRim: '#c98a00',
  reached: ['#8b7be826', '#7461e066'] as Ramp,
  touched: '#6f4bff',
  mesh: '#6f4bff55',
  path: '#d6402b',
  passage: '#1769c4',
  /** Of units on their way. Groups take them in turn. */
  groups: ['#6f4bff', '#f078b8', '#7a5a2e'],
  units: {
    yielding: '#e6a100',
    arrived: '#2fa58c',
    holding: '#1769c4',
    blocked: '#d6402b',
  },
  start: '#0a7360',
  goal: '#1f2030',
};

/** The colours of the map. */
export type Palette = typeof light;

const dark: Palette = {
  ground: '#1f212b',
  gridLine: '#ffffff12',
  wall: '#757a93',
  road: '#503a3e',
  grass: '#2a4630',
  water: '#1b4769',
  deep: '#12295e',
  pattern: '#ffffff40',
  ink: '#f4f4fa',
  faintInk: '#c6c8dc',
  arrow: '#c6c8dc99',
  halo: '#15161d',
  scoreHalo: '#353258',
  axis: '#a2a5bb',
  axisHalo: '#121319',
  open: '#ffc21f66',
  openRim: '#f5c04a',
  reached: ['#8272f026', '#8272f06b'],
  touched: '#b9aeff',
  mesh: '#b9aeff55',
  path: '#ff7a5c',
  passage: '#6db8ff',
  groups: ['#8f7dff', '#ffa6d6', '#b08d5c'],
  units: {
    yielding: '#f5c04a',
    arrived: '#3bb898',
    holding: '#6db8ff',
    blocked: '#ff7a5c',
  },
  start: '#4fdcb8',
  goal: '#f4f4fa',
};

/** The palette of each theme. */
export const PALETTES = { light, dark };

/** The typeface of whatever is written on the map. */
export const FONT = "'Inter', system-ui, sans-serif";
