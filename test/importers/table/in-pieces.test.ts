import { deserialize, serialize } from 'node:v8';
import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { Random } from '@/lib/demo/random';
import { LIMITS } from '@/lib/domain/limits';
import { delimitedEnds } from '@/lib/importers/parsing/pieces';
import { findSources } from '@/lib/importers/registry';
import { getReport } from '@/lib/services/reading/report/report';
import { importSource } from '@/lib/services/writing/import/import-source';
import { piecePacker } from '@/lib/services/writing/import/pack-piece';
import { fileOf, jsonLines } from '../../support/importing';
import { cliJson } from '../../support/processes';
import { downloadText, storedText, testLocation, testStore } from '../../support/store';

const ROWS = 3000;

/** Each changes a row, and some the rows after it too. The last of them are faults. */
const ODDITIES = {
  lateMetric: (row, after) => after.concat(row).map((one, at) => Object.assign(one, { late: at % 7 })),
  lateTag: (row, after) => [row, after.at(-1) ?? row].map((one, at) => (one.spare = ['none', 'text'][1 - at])),
  marker: (row) => (row.correct = -999),
  statedMarker: (row) => (row.f1 = 'skipped'),
  error: (row) => (row.error = 'failed with key=sk-abcdefghijklmnopqrstuvwx'),
  earlyDate: (row) => (row.date = '2025-01-05'),
  dayFirst: (row) => (row.date = '25/03/2026'),
  exponent: (row) => (row.f1 = '1.5e-05'),
  groupedNumber: (row) => (row.tokens_out = '1,234'),
  decimalComma: (row) => (row.f1 = '0,25'),
  otherArm: (row, after) => after.slice(0, 400).map((one) => Object.assign(one, { temperature: row.tokens_out })),
  seed: (row) => (row.seed = 3),
  longText: (row) => (row.output = 'a "long",\nlong text '.repeat(20_000)),
  total: (row) => Object.assign(row, { task: 'Total', system: '', dataset: '', item: '' }),
  monthFirst: (row) => (row.date = '03/25/2026'),
  percent: (row) => (row.tokens_out = '85%'),
  word: (row) => (row.correct = 'perhaps'),
  twice: (row, after) => Object.assign(after.at(-1) ?? {}, row),
  otherSystem: (row) => (row.system = 'stranger'),
  noItem: (row) => (row.item = ''),
  longItem: (row) => (row.item = 'x'.repeat(LIMITS.itemIdLength + 1)),
  damaged: (row) => (row.output = 'DAMAGE'),
};
const NAMES = Object.keys(ODDITIES);

function rowsOf({ seed, runs, isInterleaved, oddities }) {
  const random = new Random(String(seed));
  const text = () =>
    Array.from({ length: 20 }, () => random.pick(['word', '"q"', '字😀', 'a,b', '\n', '5"'])).join(' ');
  const rows = Array.from({ length: ROWS }, (_, at) => {
    const run = isInterleaved ? at % runs : Math.floor((at * runs) / ROWS);
    return {
      ...{ task: `t${run >> 1}`, system: `s${run >> 1}`, dataset: `d${run % 2}`, item: `q${at}`, date: '2026-03-20' },
      ...{ input: text(), output: text(), topic: random.pick(['x', 'y', 'z1', '7']), error: null, spare: null },
      ...{ correct: Number(random.chance(0.7)), f1: random.next(), tokens_out: random.integer(2, 900) },
    };
  });
  for (const [name, at] of oddities) ODDITIES[name](rows[at], rows.slice(at + 1));
  return rows;
}

const WRITERS = {
  jsonl: (rows) => jsonLines(rows.filter(({ task }) => task !== 'Total')).replace('"DAMAGE"', '"DAMAGE'),
  csv: (rows) => Papa.unparse(rows, { columns: [...new Set(rows.flatMap(Object.keys))] }).replace('DAMAGE', '"DAM"AGE'),
};

/** All that a user can learn of importing the file. */
async function outcomeOf(file, sharing) {
  const db = await testStore();
  const empty = await storedText(db);
  const options = { tz: 'UTC', missing: ['skipped'] };
  const [source] = (await findSources([file], options)).sources;
  try {
    const result = await importSource(db, source, options, undefined, sharing);
    const reports = await Promise.all(result.added.map(({ id }) => getReport(db, id)));
    return { result, reports, samples: await downloadText(db, result.added.at(-1).id, 'json') };
  } catch (error) {
    expect(error.name).toBe('Problem');
    expect(await storedText(db)).toBe(empty);
    return { error: error.message, place: error.place };
  }
}

test('a table read in pieces gives the digests, reports, notes and errors of one read from start to end', async () => {
  let [packed, errors] = [0, 0];
  const copied = (value) => deserialize(serialize(value));
  async function startWorker() {
    const pack = piecePacker();
    const run = async (job) => {
      const piece = await pack(copied(job));
      packed += Number(piece !== null);
      return copied(piece);
    };
    return { run, close: async () => {} };
  }
  const shapes = fc.record({
    seed: fc.nat(),
    kind: fc.constantFrom('jsonl', 'csv'),
    runs: fc.constantFrom(1, 3, 6),
    isInterleaved: fc.boolean(),
    places: fc.array(fc.integer({ min: 1200, max: ROWS - 1 }), { minLength: 2, maxLength: 2 }),
    other: fc.constantFrom(...NAMES.slice(0, NAMES.indexOf('monthFirst'))),
  });
  const cases = fc.sample(shapes, { seed: 21, numRuns: NAMES.length, unbiased: true });
  for (const [at, { kind, places, other, ...shape }] of cases.entries()) {
    const oddities = [NAMES[at % NAMES.length], other].map((name, which) => [name, places[which]]);
    const file = await fileOf(`results.${kind}`, WRITERS[kind](rowsOf({ ...shape, oddities })));
    const whole = await outcomeOf(file, { fromBytes: Infinity });
    errors += Number('error' in whole);
    expect(await outcomeOf(file, { fromBytes: 0, pieceBytes: 1, startWorker }), `${kind} ${oddities}`).toEqual(whole);
  }
  expect(packed).toBeGreaterThan(cases.length);
  expect(errors).toBeGreaterThan(cases.length / 4);
  expect(errors).toBeLessThan((cases.length * 3) / 4);
});

test('a worker that is lost costs no sample', async () => {
  const file = await fileOf('results.jsonl', jsonLines(rowsOf({ seed: 1, runs: 3, oddities: [] })));
  const startWorker = async () => ({ run: () => Promise.reject(new Error('lost')), close: async () => {} });
  const whole = await outcomeOf(file, { fromBytes: Infinity });
  expect(whole.result.added).toHaveLength(2);
  expect(await outcomeOf(file, { fromBytes: 0, pieceBytes: 1, startWorker })).toEqual(whole);
});

test('the command gives a table that is large enough for its worker the same digest', async () => {
  const output = 'a long answer '.repeat(1500);
  const rows = Array.from({ length: 3300 }, (_, at) => ({
    system: 's',
    dataset: 'd',
    item: at,
    output,
    f1: 1 / (at + 1),
  }));
  const file = await fileOf('results.jsonl', jsonLines(rows));
  const { added } = await cliJson(['import', file.path, '--db', await testLocation(), '--tz', 'UTC']);
  const db = await testStore();
  const [source] = (await findSources([file])).sources;
  // The id ends in the start of the digest.
  expect(added).toEqual((await importSource(db, source, { tz: 'UTC' }, undefined, { fromBytes: Infinity })).added);
});

test('rows are counted where the CSV parser ends them, however the bytes arrive', () => {
  const text = fc.string({ unit: fc.constantFrom(...'a",\n ') });
  const field = fc.oneof(
    text.map((inside) => `"${inside.replaceAll('"', '""')}"`),
    text.map((bare) => `b${bare.replace(/[,\n]/g, '')}`),
    fc.constant(''),
  );
  const lines = fc.array(fc.array(field, { minLength: 1, maxLength: 3 }).map(String), { maxLength: 5 });
  const property = fc.property(lines, fc.integer({ min: 3, max: 9 }), fc.boolean(), (rows, size, hasBom) => {
    const csv = rows.map((row) => `${row}\n`).join('');
    expect(Papa.parse(`${csv}end`, { delimiter: ',', newline: '\n' }).data).toHaveLength(rows.length + 1);
    const bytes = Buffer.from(hasBom ? `\uFEFF${csv}` : csv);
    const rowEnds = delimitedEnds(','.charCodeAt(0));
    let counted = 0;
    for (let at = 0; at < bytes.length; at += size) {
      const { rows: more, end } = rowEnds(bytes.subarray(at, at + size));
      counted += more;
      if (more > 0) expect(at + end).toBe(3 * Number(hasBom) + rows.slice(0, counted).join('\n').length + 1);
    }
    expect(counted).toBe(rows.length);
  });
  fc.assert(property, { seed: 21, numRuns: 2000 });
});
