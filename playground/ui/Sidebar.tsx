import type { JSX } from 'preact';
import { motionOf } from '../model/scene.js';
import { view } from '../state/scene.js';
import { About } from './About.js';
import { Lesson } from './Lesson.js';
import { Results } from './Results.js';
import { SettingsTable } from './SettingsTable.js';
import { UnitFields } from './UnitFields.js';

/** All that is said about the map, beside it. */
export function Sidebar(): JSX.Element {
  return (
    <aside data-view={view.value}>
      <About />
      {view.value === 'learn' && <Lesson />}
      <Results />
      {motionOf({ view: view.value }) && <UnitFields />}
      <SettingsTable />
    </aside>
  );
}
