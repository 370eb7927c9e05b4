import path from 'node:path';
import type { JsonObject, RunRecord, TaskRecord, TaskStatus } from '@/lib/domain/records';
import { folderFormat } from '../finding/folder-format';
import { stampIn, stampTime } from '../finding/layout';
import { headText } from '../finding/tree';
import type { ImportEvent, ImportOptions, InputFile } from '../format';
import { readRange } from '../parsing/bytes';
import { asObject, asText, readJson } from '../parsing/json';
import { readYaml } from '../parsing/yaml';
import { judgeRecords } from '../recording/judges';
import { distinctMetrics } from '../recording/metrics';
import { Notes } from '../recording/notes';
import { fingerprint } from '../recording/settings';
import { stepIn } from '../recording/step';
import { parseTime } from '../recording/time';
import { benchmarkArgs, datasetsIn } from './config';
import { type DatasetOutcome, readDataset } from './dataset';
import { findRunFolders, type RunFolder } from './find';
import { type ModelPlan, planModels } from './plan';
import { type Report, readReport } from './report';
import { snapshotOf } from './setup';

/** Each report is written as its dataset ends. Only the progress file or the log shows an end with some missing. */
function statusOf(plan: ModelPlan, runs: RunRecord[], progress: JsonObject, logEnded: boolean): TaskStatus {
  if (progress.status === 'running') return 'running';
  if (runs.every((run) => run.finished)) return 'completed';
  return logEnded || progress.status !== undefined || plan.datasets.every(({ report }) => report)
    ? 'failed'
    : 'running';
}

const LOG_TAIL_BYTES = 2000;

async function hasEnded(log: InputFile | undefined): Promise<boolean> {
  if (!log) return false;
  const tail = await readRange(log, Math.max(0, log.size - LOG_TAIL_BYTES), log.size);
  return /Finished evaluation for .*(?:\r?\n.*Output directory.*)?\s*$/.test(tail.toString());
}

/** The time in the folder's first name, which the configuration keeps; else the log's first. */
async function startOf(plan: ModelPlan, folder: RunFolder): Promise<string | null> {
  const [stated] = plan.configs
    .flatMap(({ work_dir }) => stampIn(asText(work_dir)?.split(/[/\\]/).findLast(Boolean) ?? '') ?? [])
    .sort();
  if (stated !== undefined || !folder.log) return stated ?? null;
  const logged = /^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d/m.exec(await headText(folder.log))?.[0];
  return logged?.replace(/[-:]/g, '').replace(' ', '_') ?? null;
}

/** Where no time is stated, a run is known by what it set out to do, or failing that by its scores. */
function runKey({ configs: [config] }: ModelPlan, start: string | null, runs: RunRecord[]): string {
  if (config && start !== null) return `${start}:${path.posix.join(asText(config.work_dir) ?? '', '/')}`;
  if (!config)
    return fingerprint([start, runs.map((run) => [run.dataset, (run.reported ?? []).map(({ value }) => value)])], 16);
  const { model, work_dir, generation_config, limit, repeats, seed } = config;
  const intent = [model, work_dir, generation_config, limit, repeats, seed].map((part) => part ?? null);
  return fingerprint([...intent, datasetsIn(config)], 16);
}

async function* readModel(
  plan: ModelPlan,
  folder: RunFolder,
  shared: Notes,
  progress: JsonObject,
  tz: string,
): AsyncGenerator<ImportEvent> {
  const notes = new Notes();
  const outcomes: DatasetOutcome[] = [];
  for (const dataset of plan.datasets) outcomes.push(yield* readDataset(plan.system, dataset, notes));
  for (const file of plan.strays)
    notes.add('no report or configuration names the dataset of these rows, so they are not imported.', file.name);
  if (plan.configs.length === 0) notes.add('There is no configuration file, so the settings are unknown.');

  const runs = outcomes.map(({ run }) => run);
  const judgings = outcomes.flatMap((outcome) => outcome.judgings);
  const config = plan.configs.at(-1);
  const benchmarks = new Map(
    plan.datasets.map((dataset) => [dataset.name, benchmarkArgs(dataset.config, dataset.key)]),
  );
  const start = await startOf(plan, folder);
  const status = statusOf(plan, runs, progress, await hasEnded(folder.log));
  const record: TaskRecord = {
    system: plan.system,
    framework: 'evalscope',
    status,
    started_at: stampTime(start, tz),
    finished_at: status === 'running' ? null : parseTime(progress.updated_at, tz),
    step: stepIn(asObject(config?.model_args).revision, config?.model, plan.system),
    snapshot: config ? snapshotOf(config, benchmarks) : { model: plan.datasets[0]?.report?.model },
    runs,
    metrics: distinctMetrics(outcomes.flatMap((outcome) => outcome.metrics)),
    judges: judgeRecords(judgings),
    notes: [...shared.list(), ...notes.list()],
  };
  const sourceKey = `evalscope:${runKey(plan, start, runs)}:${plan.system}`;
  yield {
    type: 'task',
    task: plan.system,
    identity: { sourceKey },
    record,
    fallbackTime: stampTime(folder.stamp, tz) ?? undefined,
  };
}

async function* readRunFolder(folder: RunFolder, options: ImportOptions): AsyncGenerator<ImportEvent> {
  const notes = new Notes();
  const reports: Report[] = [];
  for (const file of folder.reports) {
    const report = await readReport(file);
    if (report) reports.push(report);
  }
  const isCopy = (report: Report) =>
    report.renamed &&
    reports.some(
      (other) =>
        !other.renamed &&
        other.dataset === report.dataset &&
        other.model === report.model &&
        other.modelFolder === report.modelFolder,
    );
  for (const { dataset } of reports.filter(isCopy))
    notes.add('a second report, under another file name, is not imported.', dataset);
  const configs: JsonObject[] = [];
  for (const file of folder.configs) {
    const read = () => readYaml(file);
    const config = await (reports.length > 0 ? notes.attempt('A configuration could not be read', read) : read());
    const backend = asText(config?.eval_backend) ?? 'Native';
    if (config && backend === 'Native') configs.push(config);
    else if (config)
      yield {
        type: 'note',
        text: `${folder.name}: EvalScope ran the ${backend} backend, so the results are in that tool's format.`,
      };
  }
  const { progress: file } = folder;
  const progress = asObject(file && (await notes.attempt('The progress file could not be read', () => readJson(file))));
  for (const plan of planModels(
    folder,
    configs,
    reports.filter((report) => !isCopy(report)),
    options.system,
  )) {
    if (plan.datasets.length > 0) yield* readModel(plan, folder, notes, progress, options.tz);
    else yield { type: 'note', text: `${folder.name}: this EvalScope run of ${plan.system} names no dataset.` };
  }
}

export default folderFormat('evalscope', findRunFolders, readRunFolder);
