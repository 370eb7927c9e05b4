import { Problem } from '@/lib/domain/errors';
import type { MetricInfo, RunRecord, TaskRecord, TaskStatus } from '@/lib/domain/records';
import { folderFormat } from '../finding/folder-format';
import { stampIn, stampTime } from '../finding/layout';
import { baseName } from '../finding/tree';
import type { ImportEvent, ImportOptions } from '../format';
import { judgeRecords } from '../recording/judges';
import { distinctMetrics } from '../recording/metrics';
import { Notes } from '../recording/notes';
import { fingerprint } from '../recording/settings';
import { readConfig } from './config';
import { type DatasetOutcome, readDataset } from './dataset';
import { findRunFolders, type RunFolder } from './find';
import { groupRun, planGroups } from './groups';
import { type ModelPlan, planModels } from './plan';
import { snapshotOf, stepOf } from './setup';
import { readSummary } from './summary';

/** OpenCompass writes a summary as it ends, even if every task failed. `--reuse` starts it again with a newer configuration. */
function statusOf(folder: RunFolder, runs: RunRecord[]): TaskStatus {
  if (runs.every((run) => run.finished)) return 'completed';
  const started = folder.configs.map((file) => stampIn(baseName(file))!).at(-1) ?? '';
  const ended =
    folder.endings.length > 0 ? folder.endings.some((stamp) => stamp >= started) : folder.summaries.length > 0;
  return ended ? 'failed' : 'running';
}

/**
 * Scripts launch many runs of one model in the same second, so the start alone is no key: what the run set out to do
 * is part of it. A summary on its own is known by its scores, so that it never displaces the whole run.
 */
function runKey(folder: RunFolder, plan: ModelPlan, start: string | null, runs: RunRecord[]): string {
  const [config] = folder.configs;
  if (config) return `${baseName(config)}:${plan.intent}`;
  if (start !== null && folder.results.length + folder.predictions.length > 0) return `${start}:${plan.intent}`;
  const scores = runs.map((run) => [run.dataset, (run.reported ?? []).map(({ value }) => value)]);
  return `${start}:${fingerprint(scores, 16)}`;
}

async function* readModel(plan: ModelPlan, folder: RunFolder, shared: Notes, tz: string): AsyncGenerator<ImportEvent> {
  const notes = new Notes();
  const groups = planGroups(plan);
  const groupOf = new Map(groups.flatMap((group) => group.members.map((member) => [member, group.name])));
  const outcomes = new Map<string, DatasetOutcome>();
  for (const dataset of plan.datasets.values()) {
    const group = groupOf.get(dataset.name);
    const reading = readDataset(dataset, plan.config, notes);
    let step = await reading.next();
    for (; !step.done; step = await reading.next()) {
      if (group !== undefined) for (const sample of step.value) sample.subset = dataset.name;
      if (step.value.length > 0)
        yield { type: 'samples', task: plan.system, dataset: group ?? dataset.name, samples: step.value };
    }
    outcomes.set(dataset.name, step.value);
  }

  const grouped = groups.map((group) => groupRun(group, outcomes));
  const runs = [...outcomes.values()]
    .filter(({ name }) => !groupOf.has(name))
    .map(
      ({ name, metrics, judgings: _, ...run }): RunRecord => ({
        dataset: name,
        primary_metric: metrics[0]?.id,
        ...run,
      }),
    )
    .concat(grouped.map(({ run }) => run));
  const metrics: MetricInfo[] = [...grouped, ...outcomes.values()].flatMap((part) => part.metrics);
  const judgings = [...outcomes.values()].flatMap(({ name, judgings: own }) =>
    own.map((judging) => ({ ...judging, dataset: groupOf.get(name) ?? name })),
  );
  const [start = null] = [...folder.configs, ...folder.summaries]
    .flatMap((file) => stampIn(baseName(file)) ?? [])
    .sort();
  const record: TaskRecord = {
    system: plan.system,
    framework: 'opencompass',
    status: statusOf(folder, runs),
    started_at: stampTime(start, tz),
    step: plan.config && stepOf(plan.config.model),
    snapshot: plan.config ? snapshotOf(plan.config) : {},
    runs,
    metrics: distinctMetrics(metrics),
    judges: judgeRecords(judgings),
    notes: [...shared.list(), ...notes.list()],
  };
  const sourceKey = `opencompass:${runKey(folder, plan, start, runs)}:${plan.system}`;
  yield {
    type: 'task',
    task: plan.system,
    identity: { sourceKey },
    record,
    fallbackTime: stampTime(folder.stamp, tz) ?? undefined,
  };
}

async function* readRunFolder(folder: RunFolder, { tz }: ImportOptions): AsyncGenerator<ImportEvent> {
  const notes = new Notes();
  const configs = [];
  for (const file of folder.configs) {
    configs.push((await notes.attempt('A configuration could not be read', () => readConfig(file))) ?? new Map());
  }
  if (configs.length === 0) notes.add('There is no configuration file, so the model and its settings are unknown.');
  if (configs.length > 1)
    notes.add('The run was resumed. Results that it reused may be older than the configuration shown.');
  const summaries = [];
  for (const file of folder.summaries) {
    const read = () => readSummary(file);
    const summary = await (folder.results.length > 0 ? notes.attempt('A summary could not be read', read) : read());
    if (summary) summaries.push(summary);
  }
  const plans = planModels(folder, configs, summaries);
  if (plans.length === 0) {
    const text = [`${folder.name}: this OpenCompass run names no model with a dataset.`, ...notes.list()].join(' ');
    // A configuration may be half written, while a summary is the end of a run.
    if (summaries.length > 0) throw new Problem('invalid', text);
    yield { type: 'note', text };
  }
  for (const plan of plans) yield* readModel(plan, folder, notes, tz);
}

export default folderFormat('opencompass', findRunFolders, readRunFolder);
