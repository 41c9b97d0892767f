/** What the command line tells a suite. Paths are absolute. */
export interface Settings {
  /** A folder of Moving AI maps, one subfolder a family. Without it, maps are generated. */
  maps?: string;
  /** A folder of graph files. Without it, graphs are generated. */
  graphs?: string;
  /** The `dist` folder of another build of wendway, to race against. */
  baseline?: string;
  /** Peers built elsewhere. A peer that is not given is left out. */
  warthog?: string;
  warthogJps?: string;
  sgch?: string;
  routingkit?: string;
  lacam?: string;
  lns?: string;
  jpsw?: string;
  goalBounding?: string;
  polyanya?: string;
  rvo2?: string;
  /** A ROS map's YAML file. Without it, a map is generated. */
  robotMap?: string;
  /** The most maps to take from each family. */
  mapsPerFamily: number;
  /** The most queries to time on each map or graph. */
  queries: number;
  /** Whether to report each map, not each family. */
  byMap?: boolean;
  /** A pattern for the titles of the races and rows to run. */
  only?: string;
  /** Whether to run on inputs so small that a suite takes a few seconds, as the tests do. */
  tiny?: boolean;
}

/** One result of a suite, printed as Markdown or JSON. */
export interface Table {
  title: string;
  /** What a reader needs to judge the figures: the sample, and what is timed. */
  note?: string;
  /** The keys are the column headings. A column that no row fills is left out. */
  rows: Row[];
  /** How many times faster wendway is overall, for the chart. */
  ratio?: number;
}

/** One line of a table, by column heading. */
export type Row = Record<string, string | number | undefined>;

/** A group of measurements. It throws if wendway gives a wrong answer. */
export type Suite = (settings: Settings) => Iterable<Table> | AsyncIterable<Table>;

/** Whether the race or row with this title is among those asked for. */
export function isWanted({ only = '' }: Settings, title: string): boolean {
  return new RegExp(only, 'i').test(title);
}
