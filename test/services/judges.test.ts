import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { getReport } from '@/lib/services/reading/report/report';
import { judgeAgreement } from '@/lib/services/views/agreement/agreement';
import { downloadQueue, nextInQueue } from '@/lib/services/views/agreement/queue';
import { catalogue } from '@/lib/services/views/catalogue/catalogue';
import { compare } from '@/lib/services/views/compare/compare';
import { checkGate } from '@/lib/services/views/gates/check';
import { addReviewLines } from '@/lib/services/writing/reviews/add';
import { parseReviewLines } from '@/lib/services/writing/reviews/lines';
import { importReviews } from '@/lib/services/writing/reviews/sheet';
import { archiveTask } from '@/lib/services/writing/standing/standing';
import evidence from '../stats/evidence.json';
import { addArm, define, groupsOf, rightOn } from '../support/arms';
import { collect, jsonLines, writeTree } from '../support/importing';
import { addTask, pushedTask, scored, testStore } from '../support/store';

const judgedBy = (rubric = 'Is it right?', metric = 'grade') => ({
  judges: [{ model: 'critic', rubric, metrics: [metric] }],
});
const VERDICTS = rightOn(200, 120);

async function judged(scores = VERDICTS) {
  const db = await testStore();
  await define(db, { metrics: { grade: { better: 'higher' } } });
  await addArm(db, 'a', { grade: scores }, judgedBy());
  return db;
}

const review = (db, lines, author = 'ana') =>
  addReviewLines(
    db,
    'a',
    parseReviewLines(jsonLines(lines.map((line) => ({ dataset: 'news', metric: 'grade', ...line })))),
    author,
  );

async function queueItems(db, count) {
  const { text } = await downloadQueue(db, { report: 'a', count }, 'jsonl');
  return (await collect(text)).map((line) => JSON.parse(line).item);
}

const agreeing = (item) => ({ item, verdict: VERDICTS[item] ? 'pass' : 'fail', blind: true });
const opposing = (item) => ({ item, verdict: VERDICTS[item] ? 'fail' : 'pass', blind: true });
const measured = (db, query = {}) => judgeAgreement(db, { report: 'a', ...query });
const judgeOf = async (db, id = 'a') => (await getReport(db, id)).judge;

describe('against a metric', () => {
  test.each(evidence.kappa)('$table gives the reference kappa', async ({ table, kappa, ci }) => {
    const pairs = table.flatMap((row, i) => row.flatMap((count, j) => Array(count).fill([i, j])));
    const db = await testStore();
    await addArm(db, 'a', { grade: pairs.map(([i]) => i), human: pairs.map(([, j]) => j) });
    expect(await measured(db, { judge: 'grade', against: 'human' })).toMatchObject({
      ...{ n: pairs.length, table, basis: 'complete', graded: table.length > 2 },
      ...{ kappa: expect.closeTo(kappa, 9), ci: ci.map((end) => expect.closeTo(end, 9)) },
    });
  });

  test("only a metric that is named as people's ratings validates, by the definitions' bar", async () => {
    const db = await testStore();
    await addArm(db, 'a', { grade: VERDICTS, human: rightOn(200, 110) }, judgedBy());
    expect((await measured(db, { against: 'human' })).notes[0]).toContain('human_ratings: human');
    expect(await judgeOf(db)).toMatchObject({ validated: false });
    await define(db, { metrics: { grade: { human_ratings: 'human' } } });
    expect(await judgeOf(db)).toMatchObject({
      validated: true,
      agreement: { n: 200, value: expect.closeTo(0.898, 3) },
    });
    expect((await measured(db)).corrected).toMatchObject({ value: expect.closeTo(0.55, 9), judge_mean: 0.6 });
    await define(db, { metrics: { grade: { human_ratings: 'human', min_kappa: 0.85 } } });
    expect(await judgeOf(db)).toMatchObject({ validated: false, agreement: { bar: 0.85, passes: false } });
    await define(db, { metrics: { grade: { human_ratings: 'human' }, human: { kind: 'llm_judge' } } });
    expect(await judgeOf(db)).toMatchObject({ validated: false });
  });

  async function rescore(db, id, items) {
    const task = await pushedTask(db, id, { system: 'people', rescore_of: 'a' });
    await task.push(items.map((item) => ({ item, scores: { human: VERDICTS[item] } })));
    return task;
  }

  test('a rescore serves once it is sealed, also in a comparison, and until it is archived', async () => {
    const db = await judged();
    await define(db, { metrics: { grade: { better: 'higher', human_ratings: 'human' } } });
    const task = await rescore(
      db,
      'rated',
      VERDICTS.map((_, at) => String(199 - at)),
    );
    expect((await judgeOf(db)).validated).toBe(false);
    await task.finish();
    expect(await judgeOf(db)).toMatchObject({ validated: true, agreement: { n: 200, value: 1 } });
    const { reasons, agreement } = await compare(db, { a: 'rated', b: 'a' });
    expect(agreement).toMatchObject({ report: 'a', judge: 'grade', against: 'human', against_report: 'rated' });
    expect(reasons[0]).toContain('a kappa of 1.00');
    await archiveTask(db, 'rated', true);
    expect((await judgeOf(db)).validated).toBe(false);
  });

  test('a comparison gives the agreement of scorings that share only costs and descriptions', async () => {
    const db = await testStore();
    await define(db, { metrics: { cut: { better: 'neutral' } } });
    await addArm(db, 'a', { grade: VERDICTS, cut: 0, cost_usd: 0.1 }, judgedBy());
    await addArm(db, 'b', { human: VERDICTS, cut: 0, cost_usd: 0.1 }, { scoring: 'people', rescore_of: 'a' });
    expect((await compare(db, { a: 'a', b: 'b' })).agreement).toMatchObject({ judge: 'grade', against: 'human' });
  });

  test("ratings of a part count only where it is the queue's start", async () => {
    const db = await judged();
    await define(db, { metrics: { grade: { better: 'higher', human_ratings: 'human' } } });
    const items = await queueItems(db, 200);
    await (await rescore(db, 'chosen', items.toSpliced(150, 10))).finish();
    expect(await measured(db)).toMatchObject({
      n: 190,
      basis: 'chosen',
      corrected: null,
      validation: { validated: false },
    });
    await (await rescore(db, 'drawn', items.slice(0, 60))).finish();
    expect(await measured(db)).toMatchObject({ n: 60, basis: 'random', validation: { validated: true } });
  });

  test('ratings in a task that is no rescore are compared, but prove nothing', async () => {
    const db = await judged();
    await addArm(db, 'b', { human: VERDICTS });
    await expect(measured(db, { against: 'human' })).rejects.toThrow('no other metric "human"');
    expect(await measured(db, { against: 'human', against_report: 'b' })).toMatchObject({ kappa: 1, basis: 'chosen' });
    expect((await compare(db, { a: 'a', b: 'b' })).reasons[0]).toContain('no metric in common');
  });
});

describe('the queue', () => {
  test("holds nothing of the judge's, and passes over what it did not score", async () => {
    const db = await testStore();
    const sample = { output: 'yes', explanations: { grade: 'SECRET' }, tags: { verdict: 'SECRET' } };
    const samples = scored({ grade: [0.1234, null, 0.1234] }).map((own) => ({ ...sample, ...own }));
    await addTask(db, { id: 'a', samples, ...judgedBy() });
    const files = await Promise.all(
      ['csv', 'jsonl'].map(async (format) => collect((await downloadQueue(db, { report: 'a' }, format)).text)),
    );
    const all = JSON.stringify([await nextInQueue(db, { report: 'a' }), files]);
    expect(all).toContain('yes');
    expect(all).not.toMatch(/SECRET|1234/);
    expect((await queueItems(db, 3)).sort()).toEqual(['0', '2']);
  });

  test('is spread over the run, and waits for a running one', async () => {
    const db = await judged();
    const items = (await queueItems(db, 200)).map(Number);
    expect(new Set(items).size).toBe(200);
    const early = items.slice(0, 100).filter((item) => item < 100).length;
    expect(Math.abs(early - 50)).toBeLessThan(12);
    await (await pushedTask(db, 'live', { judge: { model: 'critic', metrics: ['grade'] } })).push([
      { item: '1', scores: { grade: 1 } },
    ]);
    await expect(nextInQueue(db, { report: 'live' })).rejects.toThrow('still running');
  });

  test('gives the reference correction, which chosen marks and second thoughts leave alone', async () => {
    const [{ judge, labels_of_first, value, se }] = evidence.corrected_judge;
    // The draw does not depend on the scores, so the reference's labelled samples can be put where it starts.
    const items = await queueItems(await judged(judge), 400);
    const scores = [];
    for (const [at, item] of items.entries()) scores[item] = judge[at];
    const db = await judged(scores);
    await review(
      db,
      labels_of_first.map((score, at) => ({ item: items[at], score, blind: true })),
    );
    await review(
      db,
      items.slice(0, 200).map((item) => ({ item, verdict: 'pass' })),
    );
    const found = await measured(db);
    expect(found).toMatchObject({
      n: 60,
      basis: 'random',
      corrected: { value: expect.closeTo(value, 9), se: expect.closeTo(se, 9) },
    });
    expect(found.notes[0]).toContain('140 other marked samples');
    expect(await measured(db, { all_marks: true })).toMatchObject({ n: 200, basis: 'chosen', corrected: null });
  });

  test('counts up to its first gap, and validates in whole rounds', async () => {
    const db = await judged();
    const items = await queueItems(db, 70);
    await review(db, items.toSpliced(20, 1).map(agreeing));
    expect(await nextInQueue(db, { report: 'a' })).toMatchObject({
      labelled: 20,
      round: 30,
      sample: { item: items[20] },
    });
    expect(await measured(db)).toMatchObject({ n: 20, validation: { validated: false } });
    await review(db, [opposing(items[20])]);
    const found = await measured(db);
    expect(found).toMatchObject({ n: 70, validation: { validated: true, agreement: { n: 60 } } });
    expect(found.disagreements).toMatchObject([{ item: items[20], author: 'ana' }]);
    await review(db, [{ item: items[20], verdict: null }]);
    expect((await judgeOf(db)).validated).toBe(false);
  });

  test('a dispute keeps its first label, and many bad items are a selection', async () => {
    const db = await judged();
    const items = await queueItems(db, 80);
    await review(db, [opposing(items[0]), ...items.slice(1, 60).map(agreeing)]);
    await review(db, [agreeing(items[0])], 'ben');
    expect(await measured(db)).toMatchObject({ n: 60, disagreements_total: 1, basis: 'random' });
    await review(
      db,
      items.slice(60).map((item) => ({ item, verdict: 'bad_item', blind: true })),
    );
    expect(await measured(db)).toMatchObject({ n: 60, basis: 'chosen', validation: { validated: false } });
  });

  test('marks outside it validate only once every sample has one', async () => {
    const db = await judged();
    const marks = VERDICTS.map((_, at) => ({ ...agreeing(String(at)), blind: false }));
    await review(db, marks.slice(1));
    expect(await measured(db)).toMatchObject({ n: 199, kappa: 1, basis: 'chosen', validation: { validated: false } });
    await review(db, marks);
    expect(await measured(db)).toMatchObject({ basis: 'complete', validation: { validated: true } });
  });

  test('its sheet, filled in, imports as its labels', async () => {
    const db = await judged();
    const sheet = (await collect((await downloadQueue(db, { report: 'a', count: 30 }, 'csv')).text)).join('');
    await importReviews(
      db,
      'a',
      join(writeTree({ 's.csv': sheet.replaceAll(',,,grade,', 'pass,,,grade,') }), 's.csv'),
      'ana',
    );
    expect(await measured(db)).toMatchObject({ n: 30, basis: 'random', corrected: { ci: [expect.any(Number), 1] } });
  });

  test('grades take a score, or a verdict once there is a threshold', async () => {
    const db = await judged(VERDICTS.map((pass, at) => 1 + 3 * pass + (at % 2)));
    const items = await queueItems(db, 30);
    await review(db, items.map(agreeing));
    expect(await nextInQueue(db, { report: 'a' })).toMatchObject({ labelled: 0, wants: 'score' });
    await define(db, { metrics: { grade: { better: 'higher', fails_below: 3 } } });
    expect(await measured(db)).toMatchObject({ n: 30, kappa: 1, classes: ['fail', 'pass'], corrected: null });
  });
});

describe('validation', () => {
  const groupOf = async (db) => (await groupsOf(db, { decides: 'grade' }))[0];

  test('belongs to the model and rubric, reaches rankings and the catalogue, and passes no gate alone', async () => {
    const db = await judged();
    await addArm(db, 'b', { grade: rightOn(200, 40) }, judgedBy());
    await addArm(db, 'elsewhere', { other: VERDICTS }, { dataset: 'mail', ...judgedBy(undefined, 'other') });
    expect((await groupOf(db)).recommended).toBeNull();
    const { digest } = await getReport(db, 'a');
    await review(db, (await queueItems(db, 60)).map(agreeing));
    const group = await groupOf(db);
    expect(group).toMatchObject({ recommended: 'a', metric: { agreement: { n: 60, value: 1, report: 'a' } } });
    expect(group.reasons.join(' ')).toMatch(/validated against human ratings \(kappa 1.00 .*n 60/);
    expect(await judgeOf(db, 'elsewhere')).toMatchObject({ validated: true });
    expect((await catalogue(db, {}, 'grade')).metrics[0]).toMatchObject({ validated: true, agreement: { n: 60 } });
    expect((await getReport(db, 'a')).digest).toBe(digest);

    await define(db, { gates: { g: { require: [{ dataset: 'news', metric: 'grade', at_least: 0.1 }] } } });
    const { passed, checks } = await checkGate(db, 'g', 'a');
    expect([passed, checks.find(({ reading }) => reading).reading.agreement.n]).toEqual([false, 60]);

    await addArm(db, 'c', { grade: VERDICTS }, judgedBy('Is it short?'));
    expect(await judgeOf(db, 'c')).toMatchObject({ validated: false });
    expect((await catalogue(db, {}, 'grade')).metrics[0].validated).toBe(false);
  });

  test('a statement keeps its effect, and says what it is', async () => {
    const db = await judged();
    await addArm(db, 'b', { grade: rightOn(200, 40) }, judgedBy());
    await define(db, { metrics: { grade: { better: 'higher', validated: true } } });
    const said = async () => {
      const { recommended, reasons } = await groupOf(db);
      return `${recommended}: ${reasons.join(' ')}`;
    };
    expect(await said()).toMatch(/^a: .*stated, not measured/);
    await review(db, (await queueItems(db, 30)).map(opposing));
    expect(await said()).toMatch(/^a: .*not borne out.*n 30/);
    await define(db, { metrics: { grade: { better: 'higher' } } });
    expect(await said()).toMatch(/^null: .*not validated against human ratings \(kappa -/);
  });
});
