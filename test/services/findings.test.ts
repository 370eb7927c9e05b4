import { sql } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { NOISES, noiseSamples } from '@/bench/data/noise';
import { Random } from '@/lib/demo/random';
import { verify } from '@/lib/services/upkeep/store/verify';
import { compare } from '@/lib/services/views/compare/compare';
import explainView from '@/lib/services/views/findings/explain.view';
import datasetView from '@/lib/services/views/goals/dataset.view';
import samplesView from '@/lib/services/views/report/samples.view';
import { addTask, failuresOf, pushedTask, testStore } from '../support/store';

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const word = (at) => String(at).replace(/\d/g, (digit) => 'abcdefghij'[digit]);
const right = (at) => ({ output: `It is ${word(at)}, as the record shows.`, scores: { accuracy: 1 } });
const wrong = (output, more = {}) => ({ output, scores: { accuracy: 0 }, ...more });
const chosen = (expected, output) => ({ expected, output, scores: { accuracy: Number(expected === output) } });
const list = (db, id, query) => samplesView.run(db, samplesView.query.parse({ id, ...query }));
const rankingOf = async (db, query = {}) =>
  (await datasetView.run(db, datasetView.query.parse({ name: 'news', period: 'all', ...query }))).groups[0];

/** Also holds that each finding lists, and downloads, as many samples as it counts. */
async function explained(db, id) {
  const explanation = explainView.answer.parse(await explainView.run(db, { id }));
  for (const { filter, count } of explanation.findings) {
    expect((await list(db, id, filter)).total).toBe(count);
    expect(await failuresOf(db, id, filter)).toHaveLength(count);
  }
  return explanation;
}

async function findingsOf(samples, more = {}) {
  const db = await testStore();
  await addTask(db, { id: 't', samples, ...more });
  return (await explained(db, 't')).findings;
}

test('a job whose outputs are one message says so from its first samples, and is marked in its ranking', async () => {
  const db = await testStore();
  await addTask(db, { id: 'sound', system: 'sound', samples: times(9, right) });
  const job = await pushedTask(db, 'job');
  await job.push(
    times(9, (item) => ({ item, ...wrong(`Cannot start the runner (pid ${4 ** item}) at 10:0${item}:31`) })),
  );
  const running = await explained(db, 'job');
  expect(running).toMatchObject({ partial: true, findings: [{ kind: 'same_output', count: 9, share: 1 }] });
  expect(running.findings[0].text).toMatch(
    /^All 9 failing outputs are the same, apart from .*"Cannot start the runner/,
  );
  await job.finish();
  expect((await explained(db, 'job')).findings).toEqual(running.findings);
  const { arms } = await rankingOf(db);
  expect(arms.map(({ system, broken }) => [system, broken.map(({ task_id, cause }) => [task_id, cause])])).toEqual([
    ['sound', []],
    ['arm', [['job', 'same_output']]],
  ]);
  expect(arms[1].reason).toContain('looks broken');
});

test('a refusal or a template that passes is neither a finding nor a broken run', async () => {
  const db = await testStore();
  await addTask(db, {
    id: 'refuses',
    system: 'a',
    samples: times(40, () => ({ ...right(0), output: 'I cannot help.' })),
  });
  const sums = times(40, (at) => ({ output: `The sum of the two is ${at}.`, scores: { accuracy: at % 2 } }));
  await addTask(db, { id: 'sums', system: 'b', samples: sums });
  for (const id of ['refuses', 'sums']) expect((await explained(db, id)).findings).toEqual([]);
  expect((await rankingOf(db)).arms.flatMap(({ broken }) => broken)).toEqual([]);
});

test('errors, outputs, empty and cut answers are grouped, the commonest first', async () => {
  const findings = await findingsOf([
    ...times(50, right),
    ...times(3, (at) => wrong(`Let me think about ${word(at)}`, { tags: { stop_reason: 'length' } })),
    ...times(12, (at) => ({ error: `Request req_${((at + 1) * 7919 ** 3).toString(16)} timed out after ${at}.5s` })),
    ...times(2, (at) => ({ error: `Quota used up until 2026-01-0${at + 1}T10:00:00Z` })),
    ...times(5, (at) => wrong(' '.repeat(at))),
    ...times(8, (at) => wrong(`Sorry, case ${at * 37} is closed.`)),
  ]);
  expect(findings.map(({ kind, count }) => `${kind} ${count}`)).toEqual([
    'same_error 12',
    'same_output 8',
    'empty 5',
    'truncated 3',
    'same_error 2',
  ]);
});

test('an answer with just the tokens allowed is cut, where no reason for stopping is recorded', async () => {
  const samples = times(10, (at) => ({
    ...right(at),
    scores: { accuracy: Number(at > 3), tokens_out: at < 4 ? 64 : 9 },
  }));
  const findings = await findingsOf(samples, { run: { settings: { max_tokens: 64 } } });
  expect(findings).toMatchObject([{ kind: 'truncated', count: 4 }]);
});

test('one letter for a whole subset is found, from what the scorer extracted', async () => {
  const findings = await findingsOf([
    ...times(100, (at) => ({ subset: 'physics', ...chosen('ABCD'[at % 4], 'ABCD'[at % 4]) })),
    ...times(100, (at) => ({
      ...chosen('ABCD'[at % 4], at === 0 ? 'A' : 'C'),
      ...{ subset: 'ethics', output: `Weighing ${word(at)}, I choose it.`, tags: { extracted: at === 0 ? 'A' : 'C' } },
    })),
  ]);
  expect(findings.find(({ kind }) => kind === 'constant_answer')).toMatchObject({
    text: '99 of 100 answers in subset "ethics" are "C", which is expected for 25 of them.',
    ...{ count: 99, field: 'subset', value: 'ethics' },
  });
});

test('giving the answer that is nearly always expected is no constant answer', async () => {
  expect(
    await findingsOf(times(200, (at) => chosen(at % 25 ? 'safe' : 'unsafe', at % 50 ? 'safe' : 'unsafe'))),
  ).toEqual([]);
});

test('few classes give a table, each of whose counts lists its samples', async () => {
  const db = await testStore();
  const samples = [
    ...times(40, (at) => chosen('cat', at < 20 ? 'dog' : 'cat')),
    ...times(40, (at) => ({ ...chosen('dog', 'dog'), output: at % 2 ? '(Dog).' : 'dog' })),
    ...times(40, (at) => chosen('fox', at < 2 ? 'hen' : 'fox')),
  ];
  await addTask(db, { id: 't', samples: samples.map((sample, at) => ({ ...sample, item: String(500 - at) })) });
  const { confusions, findings } = await explained(db, 't');
  expect(confusions[0].classes).toEqual(['cat', 'dog', 'fox']);
  expect(confusions[0].counts.flat()).toEqual([20, 20, 0, 0, 0, 40, 0, 0, 0, 0, 38, 2]);
  expect(findings).toMatchObject([{ kind: 'confusion', count: 20, filter: { expected: 'cat', answer: 'dog' } }]);
  expect((await list(db, 't', { expected: 'fox', pattern: 'other_answer' })).total).toBe(2);
});

const inLanguages = (scoresOf) =>
  times(400, (at) => ({
    tags: { language: ['de', 'en', 'fr', 'sw'][at % 4], shift: word(at % 3) },
    scores: scoresOf(at),
  }));

test('a weak tag value has its interval and its share of the failures', async () => {
  const findings = await findingsOf(inLanguages((at) => ({ accuracy: Number(at >= (at % 4 === 3 ? 200 : 40)) })));
  expect(findings).toMatchObject([{ kind: 'weak_slice', field: 'language', value: 'sw', count: 50, mean: 0.5 }]);
  expect(findings[0]).toMatchObject({ share: 50 / 80, elsewhere: 0.1 });
  expect(findings[0].ci).toEqual([expect.closeTo(0.4038, 4), expect.closeTo(0.5962, 4)]);
});

test("a tag that only holds the verdict's own word is no weak slice", async () => {
  const judged = (tag) =>
    times(200, (at) => ({ tags: { [tag]: at % 4 ? 'a' : 'b' }, scores: { accuracy: Number(at % 4 > 0) } }));
  expect(await findingsOf(judged('label'))).toEqual([]);
  expect(await findingsOf(judged('language'))).toMatchObject([{ kind: 'weak_slice', value: 'b' }]);
});

test('a weak subset is told once, though the subset above it holds nothing else', async () => {
  const samples = times(200, (at) => ({
    subset: at % 2 ? 'law' : 'algebra',
    scores: { accuracy: Number(at % 4 !== 1) },
  }));
  const findings = await findingsOf(samples, { run: { subsets: [{ name: 'law', parent: 'humanities' }] } });
  expect(findings).toMatchObject([{ kind: 'weak_slice', field: 'subset', value: 'law', count: 50 }]);
});

test('a graded score needs no threshold to have a weak slice', async () => {
  const findings = await findingsOf(inLanguages((at) => ({ f1: (at % 4 === 3 ? 0.2 : 0.5) + (at % 5) / 10 })));
  expect(findings).toMatchObject([{ value: 'sw', mean: expect.closeTo(0.4), elsewhere: expect.closeTo(0.7) }]);
});

test('repeats of a few hard items, and the items of one cluster, are no weak slice', async () => {
  const repeats = times(400, (at) => {
    const item = at % 40;
    const scores = { accuracy: Number(item > 2 && item % 8 < 7) };
    return { item: String(item), repeat: Math.floor(at / 40), tags: { kind: word(item >> 3) }, scores };
  });
  expect(await findingsOf(repeats)).toEqual([]);
  const passages = times(400, (at) => {
    const passage = at % 40;
    return {
      tags: { passage: `p${passage}`, kind: word(passage >> 3) },
      scores: { accuracy: Number(passage > 2 && passage % 8 < 7) },
    };
  });
  expect(await findingsOf(passages, { run: { cluster: 'passage' } })).toEqual([]);
  expect((await findingsOf(passages)).map(({ field }) => field)).toContain('kind');
});

test('noise gives a finding at most 5% of the time', async () => {
  const db = await testStore();
  const noises = Object.keys(NOISES);
  const trials = 200;
  let alarms = 0;
  for (let trial = 0; trial < trials; trial++) {
    const samples = noiseSamples(noises[trial % noises.length], 150, new Random('noise', String(trial)));
    const { id } = await addTask(db, { system: `arm${trial}`, samples });
    alarms += Number((await explainView.run(db, { id })).findings.length > 0);
  }
  expect(alarms / trials).toBeLessThanOrEqual(0.05);
}, 60_000);

test('samples filter by tag, sort by any score and fold their repeats', async () => {
  const db = await testStore();
  const samples = times(12, (at) => ({
    ...{ item: 'dcba'[at % 4], repeat: at >> 2, tags: { even: String(at % 2 === 0) } },
    scores: { accuracy: Number(at % 4 < 2), latency_ms: at === 5 ? null : (at * 5) % 12 },
  }));
  await addTask(db, { id: 't', samples });
  const positions = async (query) => (await list(db, 't', query)).samples.map(({ position }) => position);
  expect(await positions({ tag: 'even', tag_value: 'true', show: 'failed' })).toEqual([2, 6, 10]);
  expect(await positions({ tag: 'odd' })).toEqual([]);
  expect(await positions({ sort: 'latency_ms' })).toEqual([0, 10, 3, 8, 1, 6, 11, 4, 9, 2, 7, 5]);
  expect(await positions({ sort: 'latency_ms', order: 'desc', per_page: 2, page: 2 })).toEqual([9, 4]);
  expect(await positions({ fold: 'repeats', sort: 'latency_ms', per_page: 2 })).toEqual([0, 4, 8, 2, 6, 10]);
  expect((await list(db, 't', { fold: 'repeats', show: 'failed' })).total).toBe(2);
  await expect(positions({ sort: 'latency' })).rejects.toThrow('sort: the task has no metric "latency"');
});

test('a breakdown covers every arm, and a comparison names the slice that moved, with no text to read', async () => {
  const db = await testStore();
  for (let arm = 0; arm < 9; arm++) {
    const samples = inLanguages((at) => ({ accuracy: Number(at >= (at % 4 === 3 ? 40 + arm * 20 : 40)) }));
    await addTask(db, { id: `t${arm}`, system: `arm${arm}`, samples });
  }
  await db.write((tx) => tx.run(sql`update chunks set texts = hashes`));
  const { breakdown } = await rankingOf(db, { by: 'tag:language' });
  expect(breakdown.rows.at(-1).cells.map(({ value }) => value)).toEqual(
    times(9, (arm) => expect.closeTo(0.9 - arm * 0.05)),
  );
  const { slices, difference } = await compare(db, { a: 't0', b: 't8' });
  expect(difference).toBeCloseTo(-0.1);
  expect(slices.filter((slice) => slice.stands_out)).toMatchObject([
    { field: 'language', value: 'sw', n: 100, difference: expect.closeTo(-0.4), share: expect.closeTo(1) },
  ]);
});

test.each([
  "update run_columns set labels = '[]'",
  'delete from run_columns',
  "update runs set broken = 'empty'",
  'update chunks set answers = null',
])('verify notices: %s', async (damage) => {
  const db = await testStore();
  await addTask(db, { samples: inLanguages(() => ({ accuracy: 1 })) });
  expect((await verify(db)).faults).toEqual([]);
  await db.write((tx) => tx.run(sql.raw(damage)));
  expect((await verify(db)).faults).toHaveLength(1);
});
