import { frameworkMetric } from '@/lib/domain/metric-id';
import type { JsonObject, MetricInfo, ReportedValue, Sample } from '@/lib/domain/records';
import { asCount, asObject, compact, readJson } from '../parsing/json';
import type { Judging } from '../recording/judges';
import type { Notes } from '../recording/notes';
import { sumOf } from '../recording/tally';
import { type JudgeConfig, judgeOf, type ModelConfig } from './config';
import { readDetails, type Verdict, verdictOf } from './details';
import type { DatasetPlan, ResultsFile } from './plan';
import { decimalsOf, matchColumns, plainName, type Results, readResults, repeatsIn } from './results';
import { readSamples, type Scoring } from './samples';
import { settingsOf, testOf } from './setup';
import type { SummaryRow } from './summary';

const UNKNOWN_JUDGE: JudgeConfig = { model: null, rubric: null, right: 'A', wrong: 'B' };
/** The usual scale, which settles a score of 0. Verdicts that give a score as a fraction override it. */
const PERCENT = 100;
const CAVEATS = {
  summary: 'Only the summary is here, which holds no per-sample verdicts.',
  noDetails: 'OpenCompass wrote no per-sample verdicts. It writes them when run with --dump-eval-details.',
  noColumn: "The results file's details hold no per-sample score that gives this value.",
  subjective:
    'Each subjective benchmark reads its grades in its own way, and leaves out the replies that it cannot read.',
};

/** One model's results on one of OpenCompass's datasets, which may be a subset of a group. */
export interface DatasetOutcome {
  name: string;
  finished: boolean;
  /** The headline first. */
  reported: ReportedValue[];
  metrics: MetricInfo[];
  judgings: Omit<Judging, 'dataset'>[];
  planned: number | null;
  total: number | null;
  limited: boolean;
  settings: JsonObject;
  test: JsonObject;
  unstable_ids: boolean;
}

/** A summary may list a row under more than one heading. */
export function summaryValues(rows: SummaryRow[]): Pick<DatasetOutcome, 'reported' | 'metrics'> {
  const scored = [...new Map(rows.filter((row) => !row.absent).map((row) => [row.metric!, row.value]))];
  const metrics = scored.map(([name]) => frameworkMetric('opencompass', name));
  const reported = scored.map(
    ([, value], at): ReportedValue => ({
      metric: metrics[at]!.id,
      value,
      scale: PERCENT,
      decimals: 2,
      caveat: CAVEATS.summary,
    }),
  );
  return { reported, metrics };
}

async function readScoring(results: Results, judge: JudgeConfig | null, stated: number, notes: Notes) {
  const { details } = results;
  if (!details) return null;
  const attempts: Map<number, Verdict>[] = [];
  for await (const batch of notes.whileReadable(readDetails(details))) {
    for (const { index, repeat, fields } of batch) {
      attempts[repeat] ??= new Map();
      attempts[repeat].set(index, verdictOf(fields, judge));
    }
  }
  const entries = attempts[0]?.size ?? 0;
  if (entries === 0) return null;
  // Without details from the evaluator, every attempt is an entry of its own and only the last repeat is scored.
  const lastRepeatOnly = !details.isArray && stated > 1 && entries % stated === 0;
  const items = lastRepeatOnly ? entries / stated : entries;
  const verdicts = new Map<number, Verdict>();
  for (const [repeat, own] of attempts.entries()) {
    for (const [index, verdict] of own) {
      if (lastRepeatOnly && index < entries - items) verdict.columns.clear();
      verdicts.set(repeat * entries + index, verdict);
    }
  }
  const matched = matchColumns(results.scores, verdicts.values());
  const columns = [...matched].map(([name, column]): [string, string] => [
    frameworkMetric('opencompass', name).id,
    column,
  ]);
  const [headline = 'accuracy'] = [...matched.keys(), ...results.scores.keys()];
  const explained = frameworkMetric('opencompass', headline).id;
  const scoring: Scoring = { details, verdicts, entries, items, columns, explained };
  return { scoring, matched, repeats: lastRepeatOnly ? stated : attempts.length };
}

function parseCounts({ scores }: Results, scoring: Scoring | undefined): Pick<Judging, 'parsed' | 'replies'> {
  const score = (name: string) => [...scores].find(([metric]) => plainName(metric) === name)?.[1];
  const graded = [...(scoring?.verdicts.values() ?? [])].filter((verdict) => verdict.parsed !== undefined);
  if (graded.length > 0) return { parsed: graded.filter((verdict) => verdict.parsed).length, replies: graded.length };
  const parsed = sumOf([score('correct_count'), score('incorrect_count')]);
  const replies = sumOf([parsed, score('not_attempted_count')]);
  return replies === null ? { parsed: score('attempted_ratio') ?? null, replies: 100 } : { parsed, replies };
}

/** Adds a results file's scores to `outcome`, and returns its per-sample verdicts. */
async function addResults(outcome: DatasetOutcome, from: ResultsFile, plan: DatasetPlan, context: Context) {
  const { config, notes } = context;
  const results = await readResults(from.file);
  if (results.error !== null) {
    notes.add(`OpenCompass could not score the predictions (${results.error}).`, plan.name);
    return null;
  }
  outcome.finished = true;
  const names = [...results.scores.keys()];
  const subjective = from.judge !== null || results.isTranscript;
  const judged = subjective || plan.transcribed || results.judged;
  const judge = judgeOf(config, plan.name, from.judge) ?? (judged ? UNKNOWN_JUDGE : null);
  const stated = repeatsIn(names[0] ?? '') ?? context.repeats;
  const read = subjective ? null : await readScoring(results, judge, stated, notes);

  const variant = [from.judge, from.against && `against ${from.against}`].filter(Boolean).join(', ') || null;
  const metrics = names.map((name): MetricInfo => {
    const metric = frameworkMetric('opencompass', name, variant);
    if (results.isBleu && plainName(name) === 'score') return { ...metric, kind: 'overlap', direction: 'higher' };
    const isVerdict = /^(?:is_|cascade_)?correct$|^passed$|^ /.test(read?.matched.get(name) ?? '');
    return isVerdict ? { ...metric, kind: 'rule', direction: 'higher' } : metric;
  });
  const caveat = subjective ? CAVEATS.subjective : read ? CAVEATS.noColumn : CAVEATS.noDetails;
  for (const metric of metrics) {
    if (outcome.metrics.some(({ id }) => id === metric.id)) continue;
    const value = results.scores.get(metric.name)!;
    outcome.metrics.push(metric);
    outcome.reported.push({ metric: metric.id, value, scale: PERCENT, decimals: decimalsOf(value), caveat });
  }
  if (names.length === 0 && plan.rows.every((row) => row.absent)) {
    notes.add("the results hold no single score, and this benchmark's own form of summary is not read.", plan.name);
  }
  if (judge) {
    const counts = parseCounts(results, read?.scoring);
    const ids = metrics.map(({ id }) => id);
    outcome.judgings.push({
      model: judge.model,
      rubric: judge.rubric,
      metrics: ids,
      ...counts,
      countsUnparsed: !subjective,
    });
  }
  if (stated > 1 && !subjective && names.length > 0 && !names.some(repeatsIn)) {
    notes.add(`OpenCompass scored only the last of the ${stated} repeats.`, plan.name);
  }
  return { scoring: read?.scoring, repeats: read?.repeats ?? stated };
}

interface Context {
  config: ModelConfig | undefined;
  repeats: number;
  notes: Notes;
}

/** The attempts that concurrent inference set out to make. */
async function plannedAttempts(plan: DatasetPlan, notes: Notes): Promise<number | null> {
  const totals = [];
  for (const file of plan.statuses) {
    const status = asObject(await notes.attempt('A progress file could not be read', () => readJson(file)));
    if (status.status === 'fail') notes.add('inference failed.', plan.name);
    totals.push(asCount(status.total));
  }
  return sumOf(totals);
}

/** Yields the dataset's samples, then returns what is known of it. */
export async function* readDataset(
  plan: DatasetPlan,
  config: ModelConfig | undefined,
  notes: Notes,
): AsyncGenerator<Sample[], DatasetOutcome> {
  const own = config?.datasets.get(plan.name);
  const row = plan.rows.find(({ version }) => version !== null);
  const range = asObject(own?.reader_cfg).test_range;
  const outcome: DatasetOutcome = {
    name: plan.name,
    finished: false,
    reported: [],
    metrics: [],
    judgings: [],
    planned: null,
    total: null,
    limited: range !== undefined && range !== null && range !== '[:]',
    settings: config && own ? settingsOf(config.model, own) : compact({ prompt: row?.version, mode: row?.mode }),
    test: own ? testOf(own) : {},
    unstable_ids: own?.shuffle === true,
  };
  let repeats = asCount(own?.n) || repeatsIn(row?.metric ?? '') || 1;
  let scoring: Scoring | undefined;
  for (const file of plan.results) {
    const read = await addResults(outcome, file, plan, { config, repeats, notes });
    scoring ??= read?.scoring;
    repeats = read?.repeats ?? repeats;
  }
  if (outcome.reported.length === 0 && plan.rows.some(({ absent }) => !absent)) {
    Object.assign(outcome, summaryValues(plan.rows), { finished: true });
  }

  const count = { items: 0, whole: false };
  yield* readSamples(plan, scoring, repeats, count, notes);
  if (outcome.finished) {
    outcome.planned = scoring || count.whole ? count.items || null : null;
    outcome.total = own && !outcome.limited ? outcome.planned : null;
    for (const value of outcome.reported) value.n = scoring?.items ?? outcome.planned;
    if (count.items === 0) notes.add('the folder holds no predictions, so there are no samples.', plan.name);
  } else {
    const attempts = await plannedAttempts(plan, notes);
    outcome.planned = attempts && Math.ceil(attempts / repeats);
    const state = count.whole
      ? 'the predictions were not scored.'
      : 'the predictions are incomplete and were not scored.';
    notes.add(count.items === 0 ? 'there are no predictions and no score.' : state, plan.name);
  }
  return outcome;
}
