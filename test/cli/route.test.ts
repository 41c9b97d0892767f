import { expect, test } from 'vitest';
import { Router, packRouter } from 'wendway';
import { readGraph } from 'wendway/formats';
import { scratch, wendway, wendwayJson } from './helpers.js';

const write = scratch();
const TOWNS = 'route examples/maps/towns.csv';
const FERRIES = 'route examples/maps/ferries.csv';

test('gives a route, and says which way the edges were read', () => {
  const { status, stdout } = wendway(`${TOWNS} --undirected --from Elm --to Birch`);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^Elm → Fir → Cedar → Birch\n.*cost 11.*\n.*two-way/);
  expect(wendwayJson(`${TOWNS} --directed --from Elm --to Birch`)).toMatchObject({
    status: 'no-path',
    cost: null,
    directed: true,
  });
  expect(wendway(`${TOWNS} --directed --from Elm --to Birch`).status).toBe(1);
});

test('needs a direction for an edge list exactly when the answer depends on it', () => {
  expect(wendwayJson(`${TOWNS} --from Ash --to Elm`).cost).toBe(18);
  const { status, stderr } = wendway('route - --from a --to c', { input: 'a,c,9\na,b,1\nc,b,1' });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/costs 9 if so, and costs 2 if not/)]);
});

test('takes two spellings for one node when told to', () => {
  const input = 'Ash,Elm,1\nELM,Fir,2';
  const line = 'route - --directed --from Ash --to Fir --name-case ignore';
  expect(wendwayJson(line, { input }).cost).toBe(3);
});

test('gives the costs from one node, and between all pairs', () => {
  const nodes = ['North', 'East', 'South'];
  expect(wendwayJson(`${FERRIES} --from East`)).toMatchObject({ nodes, costs: [3.5, 0, 2.5] });
  expect(wendwayJson(`${FERRIES} --all-pairs`).costs).toEqual([
    [0, 4, 6.5],
    [3.5, 0, 2.5],
    [1, 5, 0],
  ]);
});

test('writes a table of all pairs that it can read back', () => {
  const { stdout: input, stderr } = wendway(`${TOWNS} --directed --all-pairs --csv`);
  expect(stderr).toContain('one-way');
  const { nodes, costs } = wendwayJson(`${TOWNS} --directed --all-pairs`);
  expect(wendwayJson('route - --all-pairs', { input })).toEqual({ directed: true, nodes, costs });
});

test('lets no name become a formula, but keeps a negative cost a number', () => {
  const input = 'a,=1+1,-2\na,"@SUM(1,2)",1\na,+b,1\na,-c,1';
  expect(wendway('route - --directed --from a --csv', { input }).stdout).toBe(
    `node,cost\na,0\n"'=1+1",-2\n"'@SUM(1,2)",1\n"'+b",1\n"'-c",1\n`,
  );
});

test.each(['', '--csv', '--json'])('passes no control characters, given `%s`', (flag) => {
  const input = 'a,b\u001b[2J\u009b,1';
  const { stdout } = wendway(`route - --directed --from a ${flag}`, { input });
  expect(stdout).toContain('b\\u001b[2J\\u009b');
});

test('takes columns by heading or by number, and says which it used', () => {
  const input = 'von,nach,Linie,Weg\n1,2,7,3\n2,3,7,2\n1,3,8,9';
  const line = 'route - --undirected --from 1 --to 3';
  expect(wendway(line, { input }).stderr).toContain('--columns von,nach,Weg');
  expect(wendway(`${line} --columns von,nach,Weg`, { input }).stdout).toMatch(
    /cost 5[^]*Columns: from 'von', to 'nach', weight 'Weg'\./,
  );
  expect(wendway(`${line} --columns 1,2 --csv`, { input }).stderr).toContain('each edge weighs 1');
  expect(wendwayJson(`${line} --columns 1,2,3`, { input })).toMatchObject({
    cost: 8,
    columns: { from: 'von', to: 'nach', weight: 'Linie' },
  });
});

test('takes longitude and latitude for the ends of a route on roads', () => {
  const coordinates = [
    [-3.001, 0],
    [-3, 0],
  ];
  const input = JSON.stringify({ type: 'LineString', coordinates });
  const line = 'route - --from -3.0011,0 --to -3,0';
  expect(wendway(line, { input }).stdout).toMatch(
    /cost 111\.19[^]*is -3.001,0, 11 m away[^]*metres/,
  );
  expect(wendwayJson(line, { input })).toMatchObject({
    coordinates,
    nearest: [{ node: '-3.001,0' }],
  });
  expect(wendway('route - --from 0,-3', { input }).stderr).toContain('Longitude comes first');
});

test('starts and ends between nodes, for every kind of answer', () => {
  const ring = [
    [0, 0],
    [100, 0],
    [100, 10],
    [0, 10],
    [0, 0],
  ];
  const input = JSON.stringify({ type: 'LineString', coordinates: ring });
  const ask = (flags: string) => wendwayJson(`route - --coordinates plane ${flags}`, { input });
  expect(ask('--from 30,-1 --to 80,12 --to 20,12')).toMatchObject({
    cost: 60,
    goalIndex: 1,
    path: ['30,0', '0,0', '0,10', '20,10'],
  });
  expect(ask('--from 30,-1 --to 40,1').path).toEqual(['30,0', '40,0']);
  expect(ask('--from 30,-1 --to 40,1 --alternatives 3').routes).toMatchObject([
    {
      cost: expect.closeTo(10, 9),
      coordinates: [
        [30, 0],
        [40, 0],
      ],
    },
    { cost: 210 },
  ]);
  expect(ask('--from 25,-1').costs).toEqual([25, 75, 85, 35]);
  expect(ask('--from 0,5 --to 100,2.5 --alternatives 3 --max-shared 0.5').routes).toMatchObject([
    { cost: 107.5, path: ['0,5', '0,0', '100,0', '100,2.5'] },
    { cost: 112.5, path: ['0,5', '0,10', '100,10', '100,2.5'] },
  ]);
});

test('names --join-within when roads do not meet, and says how many lines are no roads', () => {
  const line = 'route --from 10,50 --to 10.001,50.001';
  const run = (name: string, more = '') =>
    wendway(`${line} test/formats/graphs/fixtures/${name}.geojson ${more}`).stdout;
  expect(run('t-junction')).toMatch(/^No path.*\n.*--join-within/);
  expect(run('t-junction', '--join-within 1')).toContain('cost 182.6');
  expect(run('proposed')).toContain('1 line left out');
});

test('takes the label of a node for its name, and shows it', () => {
  const nodes = '<node id="n0"><data key="label">Ash</data></node><node id="n1"/>';
  const input = `<graphml><graph edgedefault="undirected">${nodes}<edge source="n0" target="n1"/></graph></graphml>`;
  expect(wendway('route - --from n1 --to Ash', { input }).stdout).toMatch(/^n1 → n0 \(Ash\)\n/);
});

const DIAMOND = 'a,b,1\nb,d,1\na,c,2\nc,d,2\na,d,9';

test('goes to the cheapest of several goals, round nodes, and within a cost', () => {
  const run = (flags: string) =>
    wendway(`route - --directed --from a ${flags}`, { input: DIAMOND });
  expect(run('--to d --to b').stdout).toMatch(/^a → b\nRoute from a to b: cost 1/);
  expect(run('--to d --avoid b').stdout).toMatch(/^a → c → d\n/);
  expect(run('--to d --avoid b --avoid c --max-cost 8')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^No path from a to d within --max-cost/),
  });
  expect(run('--to d --avoid d').stdout).toContain('the goal is avoided');
});

test('gives alternatives, as text, JSON and CSV', () => {
  const line = 'route - --directed --from a --to d --alternatives';
  const input = DIAMOND;
  expect(wendway(`${line} 2`, { input }).stdout).toMatch(
    /^a → b → d\n.*cost 2.*\na → c → d\nRoute 2: cost 4/,
  );
  const costs = (flags: string) =>
    wendwayJson(`${line} ${flags}`, { input }).routes.map(({ cost }) => cost);
  expect([costs('9'), costs('9 --avoid b --max-cost 5'), costs('9 --max-cost 1')]).toEqual([
    [2, 4, 9],
    [4],
    [],
  ]);
  expect(wendway(`${line} 2 --csv`, { input }).stdout).toContain('1,2,d,2\n2,0,a,\n');
  const doubtful = wendway('route - --from a --to d --alternatives 3', {
    input: `${DIAMOND}\nc,b,1`.replace('c,d,2', 'd,c,2'),
  });
  expect(doubtful.stderr).toMatch(/route 3 costs 9 if so, and costs 4 if not/);
});

test('reads a packed router, with the places of its roads', async () => {
  const roads = '{"type":"LineString","coordinates":[[5,0.001],[5,0.002],[5,0.003]]}';
  const { graph } = await readGraph({ name: 'roads', bytes: Buffer.from(roads) });
  const router = new Router(graph);
  router.prepare();
  const bytes = packRouter(router);
  const args = [write('roads.wendway', bytes)];
  const line = 'route --from 5,0.0009 --to 5,0.003';
  expect(wendwayJson(line, { args })).toMatchObject({ path: graph.nodes, directed: false });
  expect(wendway(`${line} --undirected`, { args }).stderr).toContain('--undirected has no meaning');
  expect(wendway(line, { args: [write('cut.wendway', bytes.subarray(0, -8))] }).stderr).toMatch(
    /cut.wendway: .*cut off/,
  );
});

test('prints a line for each case of a contest', () => {
  const input = '3 2\n1 2 4\n3 2 5\n3 1\n1 2 1\n0 0\n';
  expect(wendway('route - --format contest', { input })).toMatchObject({
    status: 1,
    stdout: '9\nno path\n',
  });
});

test.each([
  [`${TOWNS} --from ash --to Elm`, '', "no node 'ash'; did you mean 'Ash'?"],
  [`${TOWNS} --from Ash`, '', '--directed or --undirected'],
  [`${TOWNS} --from Ash --avoid Elm`, '', '--avoid needs --from and --to'],
  [`${TOWNS} --from Ash --to Elm --to Fir --alternatives 2`, '', 'a single --to'],
  [`${TOWNS} --from Ash --to Elm --columns from`, '', 'two or three headings'],
  ['route -', '{"elements":[]}', 'from Overpass'],
  [`${TOWNS} --to Ash`, '', 'route needs --from'],
  [`${TOWNS} --format contest --from 1`, '', '--from does not go with contest'],
  ['route - --directed --all-pairs', 'a,b,1\nb,a,-2', 'negative cycle'],
  ['route - --directed --from a --to b --algorithm dijkstra', 'a,b,-1', 'negative'],
])('refuses `%s`', (line, input, message) => {
  expect(wendway(line, { input })).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});
