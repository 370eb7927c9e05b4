import { Problem } from '@/lib/domain/errors';
import type { JsonObject, TaskRecord } from '@/lib/domain/records';
import type { Format, ImportEvent, Source } from '../format';
import { asObject, asText } from '../parsing/json';
import { statedStep } from '../recording/names';
import { Notes } from '../recording/notes';
import { parseTime } from '../recording/time';
import { findGoals, findRunFolders, findSideFiles, type RunFolder } from './find';
import { readGoal } from './goal';
import { judgesOf, metricsOf, runOf, snapshotOf } from './record';
import { readSamples, type Totals } from './samples';
import { measurementKey, readScorings, type Scoring, sourceKeyOf } from './scorings';

function required({ record, where }: Scoring, ...keys: string[]): string {
  const value = keys.map((key) => asText(record[key])).find((text) => text !== null);
  if (value === undefined) throw new Problem('invalid', `${where}: ${keys.join(' or ')} is missing`);
  return value;
}

/** A record is created as its run ends. A later scoring is dated by the day that it was scored. */
function timesOf({ record, derived, ended }: Scoring): Pick<TaskRecord, 'started_at' | 'finished_at'> {
  const time = (text: JsonObject[string] | undefined) => parseTime(text, 'UTC');
  const created = time(derived?.at) ?? time(record.created_at);
  return { started_at: (derived ? null : time(record.started_at)) ?? created, finished_at: ended ? created : null };
}

async function* readScoring(folder: RunFolder, scoring: Scoring): AsyncGenerator<ImportEvent> {
  const { record: stated, derived, ended, label } = scoring;
  const system = required(scoring, 'system_id', 'config_id');
  const dataset = required(scoring, 'dataset_id');
  const runId = required(scoring, 'run_id');
  const sourceKey = sourceKeyOf(scoring, runId);
  const notes = new Notes();
  const totals: Totals = new Map();
  for await (const samples of readSamples(folder, scoring, totals, notes)) {
    if (samples.length > 0) yield { type: 'samples', task: sourceKey, dataset, samples };
  }
  if (ended && !scoring.rows)
    notes.add("The run's rows are not here, so its values are the rounded means of its summary.");

  const run = runOf(stated, dataset, totals);
  const metrics = [...new Set([...totals.keys(), ...run.reported!.map(({ metric }) => metric)])];
  const judges = judgesOf(derived ?? asObject(stated.derived), metrics);
  const record: TaskRecord = {
    system,
    framework: 'evh',
    scoring: label,
    rescore_of: derived ? measurementKey(asText(derived.from) ?? runId) : null,
    status: ended ? 'completed' : 'running',
    ...timesOf(scoring),
    step: statedStep(stated.params),
    snapshot: snapshotOf(stated),
    runs: [run],
    metrics: metricsOf(stated, metrics, judges),
    judges,
    notes: notes.list(),
  };
  yield { type: 'task', task: sourceKey, identity: { sourceKey }, record };
}

async function* readRunFolder(folder: RunFolder): AsyncGenerator<ImportEvent> {
  for (const scoring of await readScorings(folder)) yield* readScoring(folder, scoring);
}

export default {
  id: 'evh',
  async find(files) {
    // Measurements come before the labelled folders that score them again.
    const folders = (await findRunFolders(files)).sort((a, b) => Number(a.label !== '') - Number(b.label !== ''));
    const sources: Source[] = [
      ...folders.map((folder) => ({ name: folder.name, files: folder.files, read: () => readRunFolder(folder) })),
      ...(await findGoals(files)).map((file) => ({ name: file.name, files: [file], read: () => readGoal(file) })),
    ];
    const last = sources.at(-1);
    if (last) last.files = [...last.files, ...(await findSideFiles(files))];
    return sources;
  },
} satisfies Format;
