import { findsPath, positionOf, type Scene, settingsInUse } from '../model/scene.js';
import { clearanceOf, movementOf, optionsOf, queryOf, type Settings } from '../model/settings.js';
import { textMapOf } from './text-map.js';

/** For each pane, the command that finds its path on the scene's text map, saved as `file`. */
export function commandsOf(scene: Scene, file: string): string[] {
  const { flags, ends } = textMapOf(scene);
  return settingsInUse(scene).map((settings) => {
    const places = placesOf(scene, settings) ?? ends;
    const options = Object.entries(optionsFor(scene, settings)).map(flagOf);
    return ['wendway path', file, ...flags, ...places, ...options].join(' ');
  });
}

function optionsFor(scene: Scene, settings: Settings): object {
  const { terrain } = scene;
  if (!findsPath(scene)) return movementOf(settings, terrain.layout);
  if (settings.path === 'exact') return { radius: settings.radius };
  const isFree = settings.path === 'waypoints';
  const query = isFree ? { clearance: clearanceOf(settings, terrain) } : queryOf(settings);
  return { ...optionsOf(settings, terrain.layout), ...query };
}

/** The flags for ends that stand anywhere, if they do. */
function placesOf(scene: Scene, { path, size }: Settings): string[] | undefined {
  if (path !== 'waypoints' && path !== 'exact') return undefined;
  const [side, flag] = path === 'exact' ? [1, '--mesh'] : [size, '--waypoints'];
  const [from, to] = [positionOf(scene, 'start', side), positionOf(scene, 'goal', side)];
  return [`--from ${from.x},${from.y}`, `--to ${to.x},${to.y}`, flag];
}

/** Each flag is named as its option is, and takes an object's fields in order. */
function flagOf([option, value]: [string, unknown]): string {
  const name = option.replace(/[A-Z]/g, '-$&').toLowerCase();
  return `--${name} ${value instanceof Object ? Object.values(value).join() : String(value)}`;
}
