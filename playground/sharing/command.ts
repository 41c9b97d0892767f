import { findsPath, positionOf, type Scene, settingsInUse } from '../model/scene.js';
import { clearanceOf, movementOf, optionsOf, queryOf } from '../model/settings.js';
import { textMapOf } from './text-map.js';

/** For each pane, the command that finds its path on the scene's text map, saved as `file`. */
export function commandsOf(scene: Scene, file: string): string[] {
  const { layout } = scene.terrain;
  const { flags, ends } = textMapOf(scene);
  return settingsInUse(scene).map((settings) => {
    const isFree = findsPath(scene) && settings.path === 'waypoints';
    const query = isFree ? { clearance: clearanceOf(settings, scene.terrain) } : queryOf(settings);
    const options = findsPath(scene)
      ? { ...optionsOf(settings, layout), ...query }
      : movementOf(settings, layout);
    const places = isFree ? freeEnds(scene, settings.size) : ends;
    return ['wendway path', file, ...flags, ...places, ...Object.entries(options).map(flagOf)].join(
      ' ',
    );
  });
}

function freeEnds(scene: Scene, size: number): string[] {
  const [from, to] = [positionOf(scene, 'start', size), positionOf(scene, 'goal', size)];
  return [`--from ${from.x},${from.y}`, `--to ${to.x},${to.y}`, '--waypoints'];
}

/** Each flag is named as its option is, and takes an object's fields in order. */
function flagOf([option, value]: [string, unknown]): string {
  const name = option.replace(/[A-Z]/g, '-$&').toLowerCase();
  return `--${name} ${value instanceof Object ? Object.values(value).join() : String(value)}`;
}
