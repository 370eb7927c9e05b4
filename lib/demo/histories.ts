/** Systems that were measured again and again: a training run that peaks early, and a nightly job that broke. */
import type { Sample, Snapshot } from '@/lib/domain/records';
import { flag, times } from './numbers';
import { Random } from './random';
import { itemId } from './suite';
import { DAY, type DemoTask, REVISION, SYNTHETIC_NOTE } from './tasks';

const CHECKPOINT_LEVELS = [0.22, 0.41, 0.55, 0.64, 0.7, 0.74, 0.77, 0.76, 0.73, 0.7, 0.68, 0.67];
const STEPS_APART = 500;
const NIGHTS = 24;
const BAD_NIGHTS = 5;
const PRODUCTS = ['router', 'printer', 'laptop', 'headset'];

/** Each item keeps its difficulty, and one attempt in six has luck of its own. */
function attempts(
  dataset: string,
  task: string,
  items: number,
  level: number,
  words: (index: number) => [string, string, string],
) {
  const [difficulty, luck] = [new Random(dataset), new Random(task)];
  return times(items, (index): Sample => {
    const usual = difficulty.next();
    const isSolved = (luck.chance(1 / 6) ? luck.next() : usual) < level;
    const [input, expected, wrong] = words(index);
    return {
      item: itemId(index),
      input,
      expected,
      output: isSolved ? expected : wrong,
      scores: { solved: flag(isSolved) },
    };
  });
}

function task(
  id: string,
  system: string,
  dataset: string,
  startedAt: number,
  snapshot: Snapshot,
  samples: Sample[],
): DemoTask {
  const size = { total: samples.length, planned: samples.length };
  return {
    ...{ id, samples },
    record: {
      ...{ system, framework: null, status: 'completed', started_at: startedAt, finished_at: startedAt + 60_000 },
      snapshot: { ...snapshot, synthetic: true },
      runs: [{ dataset, revision: REVISION, primary_metric: 'solved', ...size }],
      notes: [SYNTHETIC_NOTE],
    },
  };
}

function trainingRun(now: number): DemoTask[] {
  const dataset = 'arithmetic_400';
  const sum = (index: number): [string, string, string] => {
    const [a, b] = [117 + index * 13, 905 - index * 2];
    return [`What is ${a} plus ${b}?`, String(a + b), String(a + b - 10)];
  };
  return CHECKPOINT_LEVELS.map((level, index) => {
    const step = (index + 1) * STEPS_APART;
    const id = `tuning-${step}`;
    const startedAt = Math.round(now - (12 - index / 4) * DAY);
    return task(id, `quillon-tuned/checkpoint-${step}`, dataset, startedAt, {}, attempts(dataset, id, 400, level, sum));
  });
}

function nightlyJob(now: number): DemoTask[] {
  const dataset = 'helpdesk_120';
  const ticket = (index: number): [string, string, string] => [
    `Ticket ${index + 1}: my ${PRODUCTS[index % PRODUCTS.length]} stopped working after the update.`,
    `Roll back the ${PRODUCTS[index % PRODUCTS.length]} firmware.`,
    `Replace the ${PRODUCTS[(index + 1) % PRODUCTS.length]}.`,
  ];
  return times(NIGHTS, (night) => {
    const isBad = night >= NIGHTS - BAD_NIGHTS;
    const id = `nightly-${night + 1}`;
    const snapshot = { engine_args: { temperature: 0.3, retrieved_articles: isBad ? 1 : 5 } };
    const samples = attempts(dataset, id, 120, isBad ? 0.62 : 0.82, ticket);
    return task(id, 'helpdesk-agent', dataset, now - (NIGHTS - night) * DAY, snapshot, samples);
  });
}

export const historyTasks = (now: number) => [...trainingRun(now), ...nightlyJob(now)];
