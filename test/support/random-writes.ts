import fc from 'fast-check';
import { downloadQueue } from '@/lib/services/views/agreement/queue';
import { checkGate } from '@/lib/services/views/gates/check';
import { deleteSet, saveSet } from '@/lib/services/views/sets/save';
import { addReviewLines } from '@/lib/services/writing/reviews/add';
import { parseReviewLines } from '@/lib/services/writing/reviews/lines';
import { archiveTask, deleteTask } from '@/lib/services/writing/standing/standing';
import { define } from './arms';
import { collect, jsonLines } from './importing';
import { addTask } from './store';

export const DATASETS = ['news', 'quiz/easy', 'quiz/hard'];
const SYSTEMS = ['small', 'large', 'tuned'];
const ITEMS = 30;
const JUDGED = { judges: [{ model: 'critic', rubric: 'Is it right?', metrics: ['grade'] }] };

const sample = (at, right, more = {}) => ({
  ...{ item: String(at), input: `Question ${at}`, output: at < right ? 'yes' : 'no', expected: 'yes' },
  scores: { correct: Number(at < right), grade: Number(at % 3 > 0), input_tokens: 100, output_tokens: right, ...more },
});

/**
 * Fills a store with what every view needs, and returns a write of each kind. A write draws what it does with `g`, a
 * generator of fast-check's. Some go to one of `servers`, and the others to `db`, as a command's would.
 */
export async function randomWrites(db, servers) {
  let serial = 0;
  const imported = [];
  const sets = [];
  const among = (g, values) => g(fc.constantFrom, ...values);
  const skill = (g) => g(fc.integer, { min: 1, max: ITEMS - 1 });

  async function send(g, method, path, body = undefined) {
    const text = typeof body === 'string' ? body : JSON.stringify(body);
    const response = await fetch(`${among(g, servers).url}/api/v1${path}`, { method, body: text });
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
  }
  const add = (identity, system, dataset, right, scores = {}) =>
    addTask(db, {
      ...{ ...identity, system, dataset, ...JUDGED, started_at: Date.parse('2026-03-01') + serial++ * 86_400_000 },
      samples: Array.from({ length: ITEMS }, (_, at) => sample(at, right, scores)),
    });
  const review = (id, lines, author) => addReviewLines(db, id, parseReviewLines(jsonLines(lines)), author);

  for (const dataset of DATASETS) {
    for (const [at, system] of SYSTEMS.slice(0, 2).entries())
      await add({ id: `${system}-${DATASETS.indexOf(dataset)}` }, system, dataset, 12 + 8 * at);
  }
  for (const dataset of DATASETS) imported.push((await add({ id: `old-${serial}` }, 'tuned', dataset, 28)).id);
  await add({ sourceKey: 'nightly' }, 'tuned', 'news', 29);
  await define(db, {
    metrics: { grade: { better: 'higher' } },
    goals: {
      news: { datasets: ['news'], decides: 'correct', baseline: 'small' },
      easy: { datasets: ['quiz/easy'], decides: 'grade' },
      quiz: { datasets: ['quiz/*'], decides: 'correct', combine: 'mean' },
    },
    gates: { release: { require: [{ dataset: 'news', metric: 'correct', at_least: 0.5 }] } },
  });
  await saveSet(db, { name: 'misses', samples: { id: 'small-0' } });

  let running;
  async function start(g) {
    running = { id: `pushed-${serial++}`, dataset: among(g, DATASETS), sent: 0 };
    await send(g, 'PUT', `/tasks/${running.id}`, { system: among(g, SYSTEMS), datasets: [{ name: running.dataset }] });
  }
  async function push(g) {
    if (!running) await start(g);
    const lines = Array.from({ length: 10 }, () => ({ dataset: running.dataset, ...sample(running.sent++, 5) }));
    await send(g, 'POST', `/tasks/${running.id}/samples`, jsonLines(lines));
  }
  const archived = new Set();

  const writes = {
    start,
    push,
    async heartbeat(g) {
      await (running ? send(g, 'POST', `/tasks/${running.id}/samples`, '') : start(g));
    },
    async finish(g) {
      if (!running?.sent) await push(g);
      await send(g, 'POST', `/tasks/${running.id}/finish`, { status: 'completed' });
      running = undefined;
    },
    async import(g) {
      const dataset = among(g, [...DATASETS, `quiz/new-${serial}`]);
      const scores = g(fc.boolean) ? { [`metric_${serial}`]: 0.5 } : {};
      imported.push((await add({ id: `task-${serial}` }, among(g, SYSTEMS), dataset, skill(g), scores)).id);
    },
    supersede: (g) => add({ sourceKey: 'nightly' }, 'tuned', 'news', skill(g)),
    async archive(g) {
      const id = among(g, [...imported, 'large-1']);
      if (!archived.delete(id)) archived.add(id);
      await archiveTask(db, id, archived.has(id));
    },
    delete: (g) => deleteTask(db, imported.splice(g(fc.nat, imported.length - 1), 1)[0]),
    review: (g) =>
      review('small-0', [{ dataset: 'news', item: String(skill(g)), verdict: 'pass', note: `${serial++}` }], 'one'),
    /** These are on one dataset, and decide whether the judge is validated on all of them. */
    async label() {
      const { text } = await downloadQueue(db, { report: 'large-0', judge: 'grade', count: ITEMS }, 'jsonl');
      const queued = (await collect(text)).map((line) => JSON.parse(line).item);
      const verdictOn = (item) => (item % 3 > 0 === queued.length > 0 ? 'pass' : 'fail');
      const items = queued.length > 0 ? queued : Array.from({ length: ITEMS }, (_, at) => String(at));
      const lines = items.map((item) => ({
        dataset: 'news',
        metric: 'grade',
        item,
        verdict: verdictOn(item),
        blind: true,
      }));
      await review('large-0', lines, 'two');
    },
    goal: (g) =>
      send(g, 'PUT', '/definitions/goals/extra', {
        ...{ title: `Extra ${serial++}`, datasets: [among(g, DATASETS)], decides: among(g, ['correct', 'grade']) },
      }),
    async dropGoal(g) {
      await writes.goal(g);
      await send(g, 'DELETE', '/definitions/goals/extra');
    },
    metric: (g) =>
      define(db, { metrics: { correct: { better: among(g, ['lower', 'higher']), description: `${serial++}` } } }),
    system: (g) =>
      define(db, {
        systems: {
          renamed: { matches: ['tuned'], family: among(g, ['A', 'B']), price: { input: serial++, output: 1 } },
        },
      }),
    check: (g) => checkGate(db, 'release', among(g, ['small-0', 'large-0'])),
    async set(g) {
      if (sets.length > 0) return deleteSet(db, sets.pop());
      sets.push('chosen');
      await saveSet(db, { name: 'chosen', samples: { id: among(g, ['small-0', 'large-0']) } });
    },
  };
  return { writes, runningTask: () => running?.id };
}
