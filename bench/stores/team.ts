/** A team's store at three sizes. It grows in datasets, goals, systems, metrics, arms a dataset, nightly repeats and time. */
import { Random } from '@/lib/demo/random';
import type { DefinitionsDocument, GateDefinition, GoalDefinition, MetricDefinition } from '@/lib/domain/definitions';
import { checkGate } from '@/lib/services/views/gates/check';
import { metricNames } from '../data/samples';
import type { Bench } from '../harness/context';
import { keptStore } from '../harness/kept';
import { DAY_MS, END, loadRuns, type PlannedRun } from './load';

export const ITEMS = 200;
export const OWN_METRICS = 16;
const GATE_EVERY = 5;

const SCALES = {
  S: { datasets: 10, goals: 7, systems: 80, metrics: 92, arms: 60, nightlyArms: 1, nights: 10, days: 38 },
  M: { datasets: 40, goals: 28, systems: 400, metrics: 92, arms: 100, nightlyArms: 3, nights: 25, days: 190 },
  L: { datasets: 200, goals: 140, systems: 2_000, metrics: 296, arms: 200, nightlyArms: 3, nights: 50, days: 730 },
};
export type Size = keyof typeof SCALES;

export type Team = (typeof SCALES)[Size] & { size: Size; db: string; runs: PlannedRun[] };

const padded = (at: number) => String(at).padStart(3, '0');
export const datasetName = (at: number) => `dataset_${padded(at)}`;
export const goalId = (at: number) => `goal-${padded(at)}`;
export const gateId = (at: number) => `gate-${padded(at)}`;
export const taskId = (dataset: number, arm: number, night = 0) => `task-${dataset}-${arm}-${night}`;

const metricsOf = (size: Size, dataset: number) => metricNames(OWN_METRICS, dataset * 9, SCALES[size].metrics);

function plan(size: Size): PlannedRun[] {
  const { datasets, systems, arms, nightlyArms, nights, days } = SCALES[size];
  const random = new Random('team', size);
  const runs: PlannedRun[] = [];
  for (let dataset = 0; dataset < datasets; dataset++) {
    const shape = { items: ITEMS, metrics: metricsOf(size, dataset) };
    for (let arm = 0; arm < arms; arm++) {
      const system = `model-${(dataset * 13 + arm) % systems}`;
      const common = { system, dataset: datasetName(dataset), shape, skill: 0.6 + 0.3 * random.next() };
      runs.push({ ...common, id: taskId(dataset, arm), startedAt: END - random.integer(1, days * DAY_MS) });
      for (let night = 1; arm < nightlyArms && night <= nights; night++)
        runs.push({ ...common, id: taskId(dataset, arm, night), startedAt: END - night * DAY_MS + dataset * 60_000 });
    }
  }
  return runs.sort((a, b) => a.startedAt - b.startedAt);
}

/** Goals decide in turn on a 0/1 metric and on a smooth one. */
function definitionsOf(size: Size): DefinitionsDocument {
  const metrics: Record<string, MetricDefinition> = {};
  const goals: Record<string, GoalDefinition> = {};
  const gates: Record<string, GateDefinition> = {};
  for (const id of metricNames(SCALES[size].metrics))
    metrics[id] = { better: 'higher', description: `The share of the expected content that ${id} finds.` };
  for (let at = 0; at < SCALES[size].goals; at++) {
    const dataset = datasetName(at);
    goals[goalId(at)] = { datasets: [dataset], decides: at % 2 ? metricsOf(size, at)[0]! : 'correct' };
    if (at % GATE_EVERY === 0) gates[gateId(at)] = { require: [{ dataset, metric: 'correct', at_least: 0.5 }] };
  }
  return { metrics, goals, gates };
}

export async function teamStore(bench: Bench, size: Size): Promise<Team> {
  const runs = plan(size);
  const { goals, nights } = SCALES[size];
  const db = await keptStore(bench, size, async (db) => {
    await loadRuns(db, runs, definitionsOf(size));
    for (let at = 0; at < goals; at += GATE_EVERY)
      for (let night = 1; night <= nights; night++) await checkGate(db, gateId(at), taskId(at, 0, night));
  });
  return { ...SCALES[size], size, db, runs };
}

export const sizesOf = ({ large }: Bench): Size[] => (large ? ['S', 'M', 'L'] : ['S', 'M']);

/** The last 16 of every 38 days, which is the share that MLflow was asked for, and the arms that ran in them. */
export function periodOf({ days, runs }: Team): { query: string; arms: number } {
  const start = END - Math.round((days * 16) / 38) * DAY_MS;
  const day = (time: number) => new Date(time).toISOString().slice(0, 10);
  const arms = new Set(runs.filter(({ startedAt }) => startedAt >= start).map((run) => `${run.dataset} ${run.system}`));
  return { query: `from=${day(start)}&to=${day(END - 1)}`, arms: arms.size };
}
