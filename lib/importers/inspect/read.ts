import { Problem } from '@/lib/domain/errors';
import type { JsonObject, RunRecord, TaskStatus } from '@/lib/domain/records';
import type { ImportEvent } from '../format';
import { asCount, asObject, asText } from '../parsing/json';
import { oneLine, statedStep } from '../recording/names';
import { listing } from '../recording/notes';
import { fingerprint } from '../recording/settings';
import { parseTime } from '../recording/time';
import { hasShuffledIds } from './items';
import { judgesOf } from './judges';
import { isVitals, type Log } from './log';
import { Measures } from './measures';
import { SampleReader } from './samples';
import { isAgent, settingsOf, snapshotOf, testOf } from './setup';

const HANDLE = 'log';
const NEWEST_VERSION = 2;
const BATCH_SAMPLES = 1000;
const STATUSES = new Map<unknown, TaskStatus>([
  ['success', 'completed'],
  ['error', 'failed'],
  ['cancelled', 'cancelled'],
]);

export async function* readLog(log: Log, fileName: string, tz: string): AsyncGenerator<ImportEvent> {
  const { header } = log;
  const spec = asObject(header.eval);
  const model = asText(spec.model);
  const dataset = oneLine(asText(spec.task) ?? '');
  if (model === null || !dataset)
    throw new Problem('invalid', `${fileName}: eval.${dataset ? 'model' : 'task'} is missing`);

  const measures = new Measures(log);
  const reader = new SampleReader(measures, model, isAgent(header));
  async function* samplesOf(batches: AsyncIterable<JsonObject[]> | JsonObject[][]): AsyncGenerator<ImportEvent> {
    for await (const records of batches) {
      const samples = records.flatMap((record) => {
        const item = asText(record.id);
        if (item === null) log.faults.push('a sample has no id');
        return item === null ? [] : reader.read(record, item);
      });
      if (samples.length > 0) yield { type: 'samples', task: HANDLE, dataset, samples };
    }
  }
  yield* samplesOf(log.samples());
  const hasRecords = reader.items.count > 0;
  if (!hasRecords) yield* samplesOf(recordsFromReductions(log));

  const status = STATUSES.get(header.status) ?? 'running';
  const run: RunRecord = {
    dataset,
    ...coverageOf(header),
    settings: settingsOf(header, measures),
    test: testOf(header, measures),
    unstable_ids: hasShuffledIds(header),
    cluster: measures.cluster,
    ...valuesOf(measures, reader),
  };
  const notes = [...notesOf(log, status, hasRecords), ...sampleNotes(reader)];
  if (log.faults.length > 0) yield { type: 'note', text: `${fileName}: ${notes[0]}` };
  const stats = asObject(header.stats);
  // A retry keeps the task's id, and so takes the place of the log that it retries. In vitals, every run does.
  const job = (!isVitals(header) && spec.task_id) || spec.eval_id || [spec.run_id ?? null, spec.created ?? null];
  yield {
    type: 'task',
    task: HANDLE,
    identity: { sourceKey: `inspect:${fingerprint([job, dataset, model], 24)}` },
    record: {
      system: oneLine(model),
      framework: 'inspect',
      status,
      // `created` is the only time that a running log states.
      started_at: parseTime(spec.created, tz) ?? parseTime(stats.started_at, tz),
      finished_at: parseTime(stats.completed_at, tz),
      step: statedStep(header.metadata ?? spec.metadata),
      snapshot: snapshotOf(header),
      runs: [header.invalidated ? { ...run, finished: false } : run],
      metrics: [...measures.all.values()].map((measure) => measure.metric),
      judges: judgesOf(header, measures, reader.verdicts),
      notes,
    },
  };
}

/** A log written with `--no-log-samples` still has each item's scores. */
function recordsFromReductions({ reductions }: Log): JsonObject[][] {
  const items = [...new Set(reductions.flatMap(({ values }) => [...values.keys()]))];
  const means = reductions.filter(({ reducer }) => reducer === 'mean');
  const records = items.map((id) => ({
    id,
    scores: Object.fromEntries(means.map(({ scorer, values }) => [scorer, { value: values.get(id) ?? null }])),
  }));
  const batches = [];
  while (records.length > 0) batches.push(records.splice(-BATCH_SAMPLES));
  return batches;
}

function coverageOf(header: JsonObject): Pick<RunRecord, 'total' | 'planned' | 'limited'> {
  const { dataset, config } = asObject(header.eval);
  const { samples, sample_ids: ids } = asObject(dataset);
  const { limit, sample_id: chosen, epochs } = asObject(config);
  const total = asCount(samples) || null;
  const attempts = asCount(asObject(header.results).total_samples);
  const [from, to] = Array.isArray(limit) ? limit.map(asCount) : [0, asCount(limit)];

  let planned = total;
  if (Array.isArray(ids)) planned = ids.length;
  else if (attempts) planned = Math.ceil(attempts / (asCount(epochs) || 1));
  else if (chosen) planned = [chosen].flat().length;
  else if (to) planned = Math.max(0, Math.min(to, total ?? to) - (from ?? 0));
  return { total, planned, limited: total !== null && planned !== null ? planned < total : Boolean(limit || chosen) };
}

function valuesOf(measures: Measures, { scoredErrors }: SampleReader): Pick<RunRecord, 'primary_metric' | 'reported'> {
  const all = [...measures.all.values()];
  const reported = all.flatMap(({ reported: value, scorer }) => {
    if (!value || value.caveat || !scoredErrors.has(scorer)) return value ?? [];
    return { ...value, caveat: 'Inspect also scored samples that had an error, and counted them.' };
  });
  return { primary_metric: (all.find((measure) => !measure.group) ?? all[0])?.metric.id ?? null, reported };
}

function sampleNotes({ items, unknownWords }: SampleReader): string[] {
  const notes = [...unknownWords].map(
    ([scorer, words]) =>
      `The scorer ${scorer} gave values that are neither a grade nor a number (${listing([...words])}). Those samples are unscored.`,
  );
  if (items.reused.size === 0) return notes;
  const ids = listing([...items.reused]);
  return [...notes, `Several samples share an id (${ids}). Each is an item of its own, with a number after the id.`];
}

function notesOf({ header, faults }: Log, status: TaskStatus, hasRecords: boolean): string[] {
  const notes = [];
  const error = asText(asObject(header.error).message);
  if (faults.length > 0)
    notes.push(`${faults.length} of the log's records could not be read. The first: ${faults[0]}.`);
  if (status === 'running') notes.push('The log has no end: the eval is still running, or it was killed.');
  else if (!hasRecords) notes.push('The log holds no sample records.');
  if (error !== null) notes.push(`The eval stopped with an error: ${oneLine(error, 1000)}`);
  if ((asCount(header.version) ?? 0) > NEWEST_VERSION) {
    notes.push(`The log has format ${header.version} and was read as format ${NEWEST_VERSION}, the newest known.`);
  }
  if (header.invalidated) notes.push('Samples of this log were invalidated in Inspect, so it counts as unfinished.');
  return notes;
}
