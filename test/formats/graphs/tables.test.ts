import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FormatError } from 'wendway/formats';
import { costOf, read } from './helpers.js';

const NONE = Infinity;
const directed = { directed: true };
const CHAIN = [
  [0, 1.5, 3.5],
  [NONE, 0, 2],
  [NONE, NONE, 0],
];

describe('edge lists', () => {
  test.each([
    ['no header', 'a,b,1.5\nb,c,2\n'],
    ['a header', 'from,to,weight\na,b,1.5\nb,c,2'],
    ['any headings beside that of the weights', 'Length (m),von,nach\n1.5,a,b\n2,b,c'],
    ['columns in another order', 'Cost,Target,Source\n1.5,b,a\n2,c,b'],
    ['more columns', ',source,target,name,length\n0,a,b,High St,1.5\n1,b,c,,2'],
    ['spaces and decimal commas', 'from to km\na b 1,5\nb c 2,0'],
    ['tabs', 'a\tb\t1.5\nb\tc\t2'],
    ['spaces and comments', '# some roads\na  b 1.5\n\nb  c 2  \n'],
    ['semicolons and decimal commas', '\ufeffFrom;To;Weight\r\na;b;1,5\r\nb;c;2\r\n;;\r\n'],
    ['a title', 'Roads,,\n,,\nfrom,to,weight\n"a", b ,1.5\nb,c,2'],
    ['a title with a comma', 'Roads, 2024\nfrom,to,weight\na,b,1.5\nb,c,2'],
    ['empty margins', ',,,,\n,a,b,1.5,\n,b,c,2,'],
    ['an empty first column', '\ta\tb\t1.5\n\tb\tc\t2'],
    ['spaces, and tabs to indent', '\ta b 1.5\n\tb c 2'],
    ['spaces, and tabs after them', 'a b 1.5\t\nb c 2\t\nc a inf\t\n'],
    ['spaces, and here and there a tab', 'a b 1.5\nb\tc \t2\nc a inf\nb a inf'],
    ['a title that is no edge', 'Roads of Kent\na\tb\t1.5\nb\tc\t2'],
    ['a title that stands apart', 'Roads in 2024\n\na\tb\t1.5\nb\tc\t2'],
    ['a comment with no space', '#roads\na,b,1.5\nb,c,2'],
    ['a header that is a comment', '# weight,from,to\n1.5,a,b\n2,b,c'],
    ['a closed road', 'a,b,1.5\nb,c,2\nc,a,inf'],
  ])('reads %s', async (_, text) => {
    expect(await read(text, directed)).toEqual({
      format: 'edges',
      nodes: ['a', 'b', 'c'],
      costs: CHAIN,
    });
  });

  test('reads both ways when asked, and never guesses', async () => {
    expect((await read('a,b,3', { directed: false })).costs[1][0]).toBe(3);
    await expect(read('a,b,3')).rejects.toThrow(/one-way.*--directed or --undirected/);
  });

  test('gives the clean result or a message, however tabs and spaces are mixed', async () => {
    const gap = fc.constantFrom(' ', '\t', '\t', '  ', ' \t', '\t\t');
    const node = fc.integer({ min: 1, max: 8 });
    const row = fc.tuple(node, node, node, gap, gap, fc.constantFrom('', '', '\t', ' '));
    const file = [
      fc.array(row, { minLength: 2, maxLength: 6 }),
      fc.constantFrom('', 'n'),
      fc.boolean(),
    ] as const;
    const property = fc.asyncProperty(...file, async (rows, prefix, isWeighted) => {
      const spell = ([from, to, weight, first, second, indent]: (number | string)[]) =>
        `${indent}${prefix}${from}${first}${prefix}${to}${isWeighted ? `${second}${weight}` : ''}`;
      const options = { ...directed, format: 'edges' };
      const clean = rows.map(([from, to, weight]) => spell([from, to, weight, ',', ',', '']));
      const mixed = await read(rows.map(spell).join('\n'), options).catch((error) => error);
      if (mixed instanceof FormatError) return;
      expect(mixed).toEqual(await read(clean.join('\n'), options));
    });
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test('reads a long file in pieces, whatever falls on their borders', async () => {
    const rows = Array.from({ length: 30_000 }, (_, at) => `,${at},${at + 1},2,"a\r\nb, ""c"" d"`);
    const text = `,from,to,km,note\r\n${rows.join('\r\n')}\r\n`;
    expect(await costOf(text, 0, 30_000, directed)).toBe(60_000);
    await expect(costOf(`${text},1,2,x,`, 0, 1, directed)).rejects.toThrow(
      'line 60002: the weight',
    );
    await expect(costOf(`${text}1,2,3,4`, 0, 1, directed)).rejects.toThrow('line 60002: the row');
  });

  test('takes hashtags for names', async () => {
    expect((await read('#a,#b,1\n#b,c,2', directed)).nodes).toEqual(['#a', '#b', 'c']);
  });

  test('keeps names with spaces whole', async () => {
    const nodes = async (text: string, more = {}) =>
      (await read(text, { ...directed, ...more })).nodes;
    expect(await nodes('New York\tSalem\t1\nSalem\tSan Jose\t2')).toContain('San Jose');
    expect(await nodes('0 0\t0 1\n0 1\t1 1')).toEqual(['0 0', '0 1', '1 1']);
    expect(await nodes('Hall\tRoom 1', { columns: [1, 2] })).toEqual(['Hall', 'Room 1']);
  });

  test('weighs edges 1 when there are no weights', async () => {
    expect((await read('source,target\na,b\nb,c', directed)).costs[0]).toEqual([0, 1, 2]);
    expect((await read('u,v\nv,w', directed)).nodes).toEqual(['u', 'v', 'w']);
  });

  test('makes numbers of names only when that keeps them all apart', async () => {
    expect((await read('1,2,5\n2.0,3,5\n3,1,5', directed)).nodes).toEqual([1, 2, 3]);
    expect((await read('7,007,5', directed)).nodes).toEqual(['7', '007']);
  });

  test('asks whether names that differ in case are one node', async () => {
    const text = 'Ash,Elm,1\nELM,Fir,2';
    const nodes = async (nameCase: string) => (await read(text, { ...directed, nameCase })).nodes;
    await expect(read(text, directed)).rejects.toThrow(/line 2: 'Elm' and 'ELM'.*--name-case/);
    expect(await nodes('ignore')).toEqual(['Ash', 'Elm', 'Fir']);
    expect(await nodes('keep')).toEqual(['Ash', 'Elm', 'ELM', 'Fir']);
    expect((await read('a,A,1', directed)).nodes).toEqual(['a', 'A']);
  });

  test.each(['1,250.5', '1\u00a0250,5', '1250,5', '1.2505E+03'])(
    'reads the weight %s',
    async (cell) => {
      expect((await read(`a;b;${cell}`, directed)).costs[0][1]).toBe(1250.5);
    },
  );

  test('takes the weights from the column that is named', async () => {
    const text = 'from,to,km,minutes\na,b,5,9';
    await expect(read(text, directed)).rejects.toThrow(/line 1.*'km', 'minutes'.*--weight-column/);
    expect((await read(text, { ...directed, weightColumn: 'Minutes' })).costs[0][1]).toBe(9);
    await expect(read(text, { ...directed, weightColumn: 'x' })).rejects.toThrow(
      "no single column is 'x'",
    );
  });

  test.each([
    ['a,b,1\nb,c,soon', /line 2: the weight must be a number.*'soon'/],
    ['a,b,soon\nb,c,1', /line 1: the weight must be a number/],
    ['a,b,3km\nc,d,1', /line 1: the weight must be a number/],
    ['a,b,\nb,c,1', /line 1: the weight is missing/],
    ['a,b,1\n\nb,c', /line 3: the weight is missing/],
    ['a,b,1\nb', /line 2: an edge needs two nodes/],
    ['a,b,1\nb,c,1,5', /line 2: there are 4 cells/],
    ['a;b;1,250', /line 1: 1,250 can mean 1250 or 1.250/],
    ['a;b;0,5\nb;c;1.250', /line 2: .*1.250 may mean 1250/],
    ['a,b,1e999', /line 1: the weight must be a number/],
    ['a b 1\nb\tc\t2\nc\td\t3', /line 1: 'a b 1' may be a title, or an edge.*one kind of sep/],
    ['a;b;1\nb,c,2\nc,d,3', /line 1: 'a;b;1' may be a title, or an edge/],
    ['a\tb\t1\nb c\t2', /line 2: 'b c 2' is split in another way than line 1/],
    ['a\tb\t1\nb c 2\nc\td\t3', /line 2: 'b c 2' is split in another way/],
    ['a b\t1\nb c\t2', /line 1: 'a b' and '1' may be two nodes, or two nodes and a weight/],
    ['1\t2 5\n2\t3 6', /line 1: .*two nodes and a weight/],
    ['a\tb 1\nb c\t2', /line 1: .*two nodes and a weight/],
    ['a,b;1\nb,c;2', /line 1: .*two nodes and a weight/],
    [',a,b\nx,b,c\n,c,d', /line 1: an edge needs two nodes/],
    [',2,5\n2,3,6\n3,4,7\n4,5,1', /line 1: an edge needs two nodes/],
    ['\tb\t7\n\tc\t1', /line 1: only two columns hold anything.*--columns 1,2/],
    [',2,7.5\n,3,1\n,4,2', /line 1: only two columns hold anything/],
    ['Ash.,Elm,1\nElm,Ash,2', /line 2: 'Ash.' and 'Ash' may be one node or two/],
    ['a,b,1\n#b,c,2', /line 2: '#b' may be a node or a comment/],
    ['from,to,weight', /no edges/],
    ['\n\n', /no edges/],
  ])('refuses %j', async (text, message) => {
    await expect(read(text, directed)).rejects.toThrow(message);
  });
});

describe('matrices', () => {
  test.each([
    ['labels', ',a,b,c\na,0,1.5,\nb,,0,2\nc,,,0'],
    ['the labels last', 'a,b,c,\n0,1.5,,a\n,0,2,b\n,,0,c'],
    ['a column of remarks', ',a,b,c,Remarks\na,0,1.5,,fine\nb,,0,2,\nc,,,0,shut'],
    ['a heading in the corner', 'Town,a,b,c\na,0,1.5,inf\nb,∞,0,2\nc,INF,Infinity,0'],
    ['headings in capitals', ',A,B,C\na,0,1.5,\nb,,0,2\nc,,,0'],
    ['rows in another order', ',a,b,c\nc,,,0\na,0,1.5,\nb,,0,2'],
    ['an empty diagonal', ',a,b,c\na,,1.5,\nb,,,2\nc,,,'],
    ['only a header', 'a,b,c\n0,1.5,\n,0,2\n,,0'],
    ['only row labels', 'a,0,1.5,\nb,,0,2\nc,,,0'],
    ['spaces', '  a   b   c\na 0   1.5 inf\nb inf 0   2\nc inf inf 0'],
    ['a title and decimal commas', 'Ferries;;;\n;;;\n;a;b;c\na;0;1,5;\nb;;0;2\nc;;;0\n;;;'],
  ])('reads %s', async (_, text) => {
    expect(await read(text)).toEqual({ format: 'matrix', nodes: ['a', 'b', 'c'], costs: CHAIN });
  });

  test.each([
    ['no labels', '0,1.5,\n,0,2\n,,0'],
    ['numbers for labels', ',0,1,2\n0,0,1.5,\n1,,0,2\n2,,,0'],
    ['an empty row and column', ',1.5,\n,,2\n,,'],
    ['margins', ',,,\n,0,1.5,\n,,0,2\n,,,0\n,,,'],
  ])('counts nodes from 0, with %s', async (_, text) => {
    expect(await read(text)).toEqual({ format: 'matrix', nodes: [0, 1, 2], costs: CHAIN });
  });

  test('asks what a zero off the diagonal means', async () => {
    const text = ',a,b\na,0,0\nb,4,0';
    await expect(read(text)).rejects.toThrow(/line 2: the 0 from 'a' to 'b'.*--zeros/);
    expect((await read(text, { zeros: 'edge' })).costs[0][1]).toBe(0);
    expect((await read(text, { zeros: 'no-edge' })).costs[0][1]).toBe(NONE);
  });

  test('asks when three rows of three numbers make sense as either', async () => {
    const text = '0,1,5\n1,0,2\n5,2,0';
    await expect(read(text)).rejects.toThrow(/--format matrix, --format edges/);
    expect((await read(text, { format: 'matrix' })).costs[0]).toEqual([0, 1, 3]);
    expect((await read(text, { format: 'edges', ...directed })).nodes).toEqual([0, 1, 5, 2]);
  });

  test.each([
    [',a,b,c\na,0,1,2\nb,1,0,2', /square, but this has 2 rows of 3/],
    [',a,b,c\na,0,1,2\nb,1,0\nc,1,1,0', /line 3: the row has 2 weights/],
    [',a,b,c\na,0,1,2\nb,1,0,x\nc,1,1,0', /line 3: the weight in column 3.*'x'/],
    [',a,b,c\na,0,1,2\nd,1,0,2\nc,1,1,0', /line 3: the row 'd' has no column/],
    [',a,a\na,0,1\na,1,0', /same name/],
    ['0,1,1,1\n1,0,1,1\n1,1,0,1', /line 1: the row has 4 weights, but the matrix has 3 rows/],
    [',5,9\n5,,2\n9,2,', /may be labels or weights/],
  ])('refuses %j', async (text, message) => {
    await expect(read(text)).rejects.toThrow(message);
  });
});

test('refuses options that are misspelt, or mean nothing for the format', async () => {
  await expect(read('a,b,1', { direct: true })).rejects.toThrow("Unknown option 'direct'");
  await expect(read('a,b,1', { ...directed, zeros: 'edge' })).rejects.toThrow(
    'for the format matrix',
  );
  await expect(read('2\n0', { weightColumn: 'km' })).rejects.toThrow('for the format edges');
});
