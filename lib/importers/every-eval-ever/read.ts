import { Problem } from '@/lib/domain/errors';
import { groupBy } from '@/lib/domain/group-by';
import type { Json, JsonObject, RunRecord, TaskRecord } from '@/lib/domain/records';
import type { ImportEvent, InputFile } from '../format';
import { asArray, asCount, asNumber, asObject, asText, compact } from '../parsing/json';
import { openJson } from '../parsing/json-stream';
import { judgeRecords } from '../recording/judges';
import { distinctMetrics } from '../recording/metrics';
import { fingerprint, taskSettings } from '../recording/settings';
import { stepIn } from '../recording/step';
import { entryOf } from '../recording/tally';
import { parseTime } from '../recording/time';
import { leaderboardOf, type Result, resultOf } from './results';
import { type Placed, ROW_SCORE, type RowCounts, readSamples } from './samples';

/** Schemas before 0.2 could hold samples here, without scores. */
const EMBEDDED = ['evaluation_results', '*', 'detailed_evaluation_results_per_samples'];

/** A report has one value of a metric on a dataset, so results that cannot share one go to a further report. */
function place(results: Result[]): Placed[] {
  const byDataset = new Map<string, Placed[]>();
  const setupOf = ({ settings, test }: Result) => fingerprint([settings, test], 16);
  for (const result of results) {
    const ways = entryOf(byDataset, result.dataset, () => []);
    const fitting = ways.find(
      (way) =>
        setupOf(way.results[0]!) === setupOf(result) &&
        way.results.every(({ metric }) => metric.id !== result.metric.id),
    );
    if (fitting) fitting.results.push(result);
    else ways.push({ task: String(ways.length), results: [result] });
  }
  return [...byDataset.values()].flat();
}

function runOf({ results }: Placed): RunRecord {
  const { dataset, total, settings, test, figure } = results[0]!;
  const distinct = (values: (string | null)[]) => [...new Set(values.filter(Boolean))].sort().join(', ');
  const scoring = {
    judge: distinct(results.map(({ judge }) => judge && `${judge.model} ${fingerprint(judge.rubric)}`)),
    unit: distinct(results.map(({ unit }) => (unit === 'percent' ? unit : null))),
  };
  return {
    dataset,
    total,
    planned: figure.n,
    settings,
    test: { ...test, ...taskSettings(compact(scoring)) },
    primary_metric: results.find((result) => result.figure.value !== null)?.metric.id,
    reported: results.map((result) => result.figure),
  };
}

/** Epoch seconds, or ISO text. */
function timeOf(value: Json | undefined, tz: string): number | null {
  const seconds = asNumber(value);
  return seconds === null ? parseTime(value, tz) : Math.round(seconds < 1e11 ? seconds * 1000 : seconds);
}

function notesOf(document: JsonObject, hasSamples: boolean, counts: RowCounts): string[] {
  const leaderboard = leaderboardOf(document);
  const stated = asCount(asObject(document.detailed_evaluation_results).total_rows) ?? 0;
  return [
    leaderboard && `These figures were copied from ${leaderboard}, and are ranked only with others from there.`,
    !hasSamples && !leaderboard && 'No file of samples was found beside the results.',
    hasSamples && counts.rows < stated && `The samples file has ${counts.rows} of its ${stated} rows.`,
    counts.unplaced > 0 && `${counts.unplaced} rows of samples belong to no single result, and are left out.`,
    counts.hasRowScores && `Some samples do not say which metric they score, so that is ${ROW_SCORE.name}.`,
  ].filter((note) => typeof note === 'string');
}

function recordOf(system: string, document: JsonObject, own: Placed[]): TaskRecord {
  const results = own.flatMap((placed) => placed.results);
  const { evaluation_results, model_info, source_metadata, eval_library, source_data, schema_version } = document;
  const judgings = results.flatMap(({ judge, dataset, metric }) =>
    judge ? { ...judge, dataset, metrics: [metric.id], parsed: null, replies: null, countsUnparsed: false } : [],
  );
  const described = asArray(evaluation_results).map((entry) => compact({ ...asObject(entry), score_details: null }));
  const { generation_args } = asObject(described[0]!.generation_config);
  return {
    system,
    framework: 'every-eval-ever',
    status: 'completed',
    step: stepIn(system),
    snapshot: compact({
      model: system,
      framework_version: schema_version,
      prompt: asObject(generation_args).prompt_template,
      engine_args: asObject(generation_args),
      ...{ model_info, source_metadata, eval_library, source_data, evaluations: described },
    }),
    runs: own.map(runOf),
    metrics: distinctMetrics(results.map(({ metric }) => metric)),
    judges: judgeRecords(judgings),
  };
}

export async function* readEvaluation(
  file: InputFile,
  samples: InputFile | undefined,
  tz: string,
): AsyncGenerator<ImportEvent> {
  const document = asObject((await openJson(file, [EMBEDDED])).rest);
  const model = asObject(document.model_info);
  const system = asText(model.id) ?? asText(model.name);
  if (!system) throw new Problem('invalid', `${file.name}: it has no model_info.id`);
  const entries = asArray(document.evaluation_results).map(asObject);
  if (entries.length === 0) throw new Problem('invalid', `${file.name}: "evaluation_results" holds no result`);
  const results = entries.map((entry, at) => {
    const [name, { score }] = [asText(entry.evaluation_name), asObject(entry.score_details)];
    if (name && (score === null || asNumber(score) !== null)) return resultOf(entry, name, document);
    const lacking = name ? 'number in score_details.score' : 'evaluation_name';
    throw new Problem('invalid', `${file.name}: result ${at + 1} has no ${lacking}`);
  });

  const all = place(results);
  const counts: RowCounts = { rows: 0, unplaced: 0, hasRowScores: false };
  for await (const batch of samples ? readSamples(samples, all, counts) : []) {
    for (const [{ task, results }, own] of groupBy(batch, ({ placed }) => placed))
      yield { type: 'samples', task, dataset: results[0]!.dataset, samples: own.map(({ sample }) => sample) };
  }

  const started = timeOf(document.evaluation_timestamp ?? entries[0]!.evaluation_timestamp, tz);
  const id = asText(document.evaluation_id) ?? '';
  // An id ends in the time of copying. A second copy of a leaderboard, or of a dated run, is no second measurement.
  const origin = leaderboardOf(document) || started ? [id.replace(/\/\d{10}[\d.]*$/, ''), started] : id;
  for (const [task, own] of groupBy(all, (placed) => placed.task)) {
    const record = recordOf(system, document, own);
    if (counts.hasRowScores) record.metrics!.push(ROW_SCORE);
    const key = fingerprint([origin, task, record.runs.map((run) => [run.dataset, run.settings!, run.test!])], 16);
    yield {
      type: 'task',
      task,
      identity: { sourceKey: `every-eval-ever:${key}:${system}` },
      record: { ...record, started_at: started, notes: notesOf(document, samples !== undefined, counts) },
      fallbackTime: timeOf(document.retrieved_timestamp, tz) ?? undefined,
    };
  }
}
