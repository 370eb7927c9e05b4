import type { Sample, Snapshot, TaskRecord } from '@/lib/domain/records';
import { sum } from './numbers';
import { Random } from './random';
import type { ScoringPass, Suite } from './suite';
import type { DemoSystem } from './systems';

const MINUTE = 60_000;
export const DAY = 24 * 60 * MINUTE;
const CONCURRENCY = 16;
/** Longer than any task, so that the newest one has ended by now. */
const HEADROOM = 10 * MINUTE;
const ERRORS = [
  'The request timed out after 60 s.',
  'HTTP 429: too many requests.',
  'HTTP 503: the model is overloaded.',
];

export const REVISION = 'synthetic-1';

export const SYNTHETIC_NOTE = 'Synthetic demo data: the system, its outputs and its scores are all made up.';

export interface DemoTask {
  id: string;
  record: TaskRecord & { started_at: number; finished_at: number };
  samples: Sample[];
}

export function snapshotOf(suite: Suite, system: DemoSystem): Snapshot {
  const common = { model: system.model, model_revision: `r${new Random(system.model).integer(1, 9)}`, synthetic: true };
  if (system.kind !== 'hosted') return { ...common, engine_args: { device: 'cpu', batch_size: CONCURRENCY } };
  return {
    ...common,
    prompt: system.instruction ? `${system.instruction}\n${suite.prompt}` : suite.prompt,
    engine_args: { temperature: 0, max_tokens: system.thinks ? 4096 : 512, concurrency: CONCURRENCY },
  };
}

export function samplesOf(suite: Suite, system: DemoSystem, repeat = 0): Sample[] {
  const random = new Random(suite.dataset, system.name, String(repeat));
  return suite.attempt(system, random).map((sample) => {
    if (!random.chance(system.errorRate ?? 0)) return sample;
    return { ...sample, output: undefined, error: random.pick(ERRORS), scores: {} };
  });
}

function measure(suite: Suite, system: DemoSystem, startedAt: number): DemoTask {
  const samples = samplesOf(suite, system);
  const duration = Math.ceil(sum(samples.map((sample) => sample.scores.latency_ms ?? 0)) / CONCURRENCY);
  const size = { total: samples.length, planned: samples.length };
  return {
    id: `${suite.code}-${system.name.replace('+', '-')}`,
    samples,
    record: {
      system: system.name,
      framework: null,
      status: 'completed',
      started_at: startedAt,
      finished_at: startedAt + duration,
      snapshot: snapshotOf(suite, system),
      runs: [{ dataset: suite.dataset, revision: REVISION, primary_metric: suite.primary, ...size }],
      notes: [SYNTHETIC_NOTE],
    },
  };
}

function scoreAgain(source: DemoTask, pass: ScoringPass, startedAt: number): DemoTask {
  const random = new Random(source.id, pass.scoring);
  return {
    id: `${source.id}-${pass.scoring}`,
    samples: source.samples.map((sample) => (sample.error ? sample : pass.rescore(sample, random))),
    record: {
      ...source.record,
      scoring: pass.scoring,
      rescore_of: source.id,
      started_at: startedAt,
      finished_at: startedAt + MINUTE / 2,
      runs: source.record.runs.map((run) => ({ ...run, primary_metric: pass.primary ?? run.primary_metric })),
      judges: pass.judges,
    },
  };
}

/** A suite's measurements, then its later scorings, each after the outputs that it scores. */
export function* tasksOf(suite: Suite, now: number): Generator<DemoTask> {
  const [first, last] = suite.daysAgo;
  const random = new Random('calendar', suite.dataset);
  const steps = Math.max(1, suite.systems.length - 1);
  const measured = new Map<DemoSystem, DemoTask>();
  for (const [index, system] of suite.systems.entries()) {
    // Work comes in bursts, but the first and last days are kept.
    const progress = index % steps === 0 ? index / steps : (index + random.noise(0.33)) / steps;
    const daysAgo = first + (last - first) * progress;
    const task = measure(suite, system, Math.round(now - Math.max(HEADROOM, daysAgo * DAY)));
    measured.set(system, task);
    yield task;
  }
  for (const [order, pass] of (suite.passes ?? []).entries()) {
    const outputsReady = Math.max(...pass.systems.map((system) => measured.get(system)!.record.finished_at));
    const begins = outputsReady + ((order + 1) * DAY) / 4;
    for (const [index, system] of pass.systems.entries()) {
      yield scoreAgain(measured.get(system)!, pass, begins + index * MINUTE);
    }
  }
}
