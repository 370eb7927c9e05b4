import type { MetricInfo, ReportedValue, RunRecord } from '@/lib/domain/records';
import type { ImportEvent } from '../format';
import { asArray, asCount, asNumber, asObject, asText, isObject, member } from '../parsing/json';
import type { Judging } from '../recording/judges';
import type { Notes } from '../recording/notes';
import { sumOf } from '../recording/tally';
import { benchmarkArgs, type JudgeConfig, judgeConfigOf } from './config';
import type { Metric } from './metrics';
import { type DatasetPlan, statedSubsets } from './plan';
import type { MetricScore, Score } from './report';
import { SubsetReader, type Tally } from './samples';
import { Scorer } from './scorer';
import { settingsOf, testOf } from './setup';

const DECIMALS = 4;
const AGENT_TAGS: unknown[] = ['Agent', 'FunctionCalling', 'MultiTurn'];

export interface DatasetOutcome {
  run: RunRecord;
  metrics: MetricInfo[];
  judgings: Judging[];
}

/** What reading the rows found out, which the report's figures are read against. */
interface Rows {
  tallies: Map<string, Tally>;
  scorer: Scorer;
  /** The 1.x `repeats`, by which `num` exceeds the questions. */
  repeats: number;
  /** The dataset's only subset says nothing that its name does not. */
  undivided: boolean;
}

function itemsBehind(
  { num }: Score,
  metric: Metric,
  subsets: string[],
  { tallies, scorer, repeats }: Rows,
): number | null {
  if (num === null || metric.countsQuestions) return num;
  const own = subsets.map((name) => tallies.get(name));
  const items = sumOf(own.map((tally) => tally?.reviewedItems.size));
  const reviews = sumOf(own.map((tally) => tally?.reviews));
  if (items && (num === reviews || (scorer.listValued.has(metric.id) && num > items))) return items;
  return Math.ceil(num / repeats);
}

function caveatOf(metric: Metric, { tallies, scorer }: Rows): string | undefined {
  const all = [...tallies.values()];
  const errors = sumOf(all.map((tally) => tally.scoredErrors));
  if (all.every((tally) => tally.reviews === 0)) return 'The reviews, which hold the per-sample scores, are not here.';
  if (metric.rowKey === null)
    return "EvalScope works this out over an item's repeats or a part of the items, and keeps no per-sample score.";
  if (scorer.listValued.has(metric.id))
    return "EvalScope pools the samples' lists of scores, so a sample with a longer list counts for more.";
  if (errors)
    return `EvalScope scored ${errors} failed model ${errors === 1 ? 'call' : 'calls'} as answers. Here they are errors, outside the mean.`;
  const sizes = new Set(all.flatMap((tally) => [...tally.items.values()].map((repeats) => repeats.size)));
  const uneven = sizes.size > 1 || all.some((tally) => tally.reviews % tally.reviewedItems.size > 0);
  return uneven
    ? 'Items have unequal numbers of scored repeats, and EvalScope counts each generation equally.'
    : undefined;
}

/** Categories are worth a level of their own where there are several, under names that no subset has. */
function namedCategories({ categories }: MetricScore) {
  const real = categories.filter(({ subsets }) => subsets.some((subset) => !subset.derived));
  const taken = new Set(['', 'default', ...categories.flatMap(({ subsets }) => subsets.map((subset) => subset.name))]);
  return real.length > 1 ? real.filter(({ name }) => !taken.has(name)) : [];
}

function reportedValues(score: MetricScore, rows: Rows): ReportedValue[] {
  const { metric, categories } = score;
  const caveat = caveatOf(metric, rows);
  const realIn = (part: MetricScore['categories']) =>
    part.flatMap(({ subsets }) => subsets.filter((subset) => !subset.derived).map((subset) => subset.name));
  const figureOf = (part: Score, subset: string | undefined, leaves: string[]): ReportedValue => {
    return {
      metric: metric.id,
      subset,
      value: part.value,
      n: itemsBehind(part, metric, leaves, rows),
      decimals: DECIMALS,
      caveat,
    };
  };
  const leaves = categories.flatMap(({ subsets }) => subsets).filter((subset) => subset.derived || !rows.undivided);
  return [
    figureOf(score, undefined, realIn(categories)),
    ...namedCategories(score).map((category) => figureOf(category, category.name, realIn([category]))),
    ...leaves.map((subset) => figureOf(subset, subset.name, [subset.name])),
  ];
}

function subsetTree(scores: MetricScore[]): RunRecord['subsets'] {
  const parents = new Map<string, string | null>();
  for (const { name, subsets } of scores.flatMap(namedCategories)) {
    parents.set(name, null);
    for (const subset of subsets) parents.set(subset.name, name);
  }
  return parents.size > 0 ? [...parents].map(([name, parent]) => ({ name, parent })) : undefined;
}

function coverageOf(
  plan: DatasetPlan,
  reported: ReportedValue[],
  rows: Rows,
): Pick<RunRecord, 'planned' | 'total' | 'limited'> {
  const limit = asNumber(plan.config.limit) || null;
  if (!plan.report) return { limited: limit !== null };
  const { execution } = plan.report;
  const questions = (count: number | null) => (count ? Math.ceil(count / rows.repeats) : 0);
  const stated = (subset?: string) =>
    Math.max(0, ...reported.filter((value) => value.subset === subset).map(({ n }) => n ?? 0));
  const sizes = statedSubsets(plan).map((name) => {
    const tally = rows.tallies.get(name);
    const requested = questions(asCount(asObject(member(execution.subsets, name)).requested));
    return requested || Math.max(tally?.span ?? 0, tally?.items.size ?? 0, stated(rows.undivided ? undefined : name));
  });
  const planned = questions(asCount(execution.requested)) || Math.max(sumOf(sizes) ?? 0, stated()) || null;
  // The limit applies to each subset, and cuts nothing from one that is smaller. Below 1 it is a share.
  const limited =
    limit !== null &&
    (limit < 1 || sizes.some((size) => size >= limit || size === 0) || plan.config.ignore_errors === true);
  return { planned, limited, total: limited || !('limit' in plan.config) ? null : planned };
}

/** A run that is resumed with a lower limit leaves the earlier rows in its files. Null unless the report leaves them out. */
function endOf({ config, report }: DatasetPlan, subset: string, scored: number | null): number | null {
  const limit = asNumber(config.limit);
  if (!limit || scored === null) return null;
  const requested = asCount(asObject(member(report?.execution.subsets, subset)).requested);
  const ofShare = config.ignore_errors === true ? null : scored;
  const end = requested || (limit < 1 ? ofShare : limit * (asCount(config.repeats) || 1));
  return end !== null && scored <= end ? end : null;
}

function judgingsOf(plan: DatasetPlan, config: JudgeConfig, { judged, metrics }: Scorer): Judging[] {
  const summary = plan.report?.judge;
  const rowsTell = plan.subsets.size > 0 && plan.config.repeats !== undefined;
  if (!summary && judged.replies === 0 && !judged.excludesUnparsed && (rowsTell || !config.certain)) return [];
  const named = [...asArray(summary?.judge_models).flatMap((name) => asText(name) ?? []), ...judged.models];
  const models = [...new Set(named.length > 0 ? named : config.models)];
  // The judges of a panel give one score together, and their failures are counted together.
  return (models.length > 0 ? models : [null]).map((model) => ({
    dataset: plan.name,
    model,
    rubric: config.rubric,
    metrics: metrics.map(({ id }) => id),
    parsed: asCount(summary?.valid_observations) ?? (judged.replies > 0 ? judged.parsed : null),
    replies: asCount(summary?.total_observations) ?? (judged.replies || null),
    countsUnparsed: !summary && !judged.excludesUnparsed,
  }));
}

/** Yields the dataset's samples, then returns what is known of it. */
export async function* readDataset(
  task: string,
  plan: DatasetPlan,
  notes: Notes,
): AsyncGenerator<ImportEvent, DatasetOutcome> {
  const { name: dataset, key, config, report } = plan;
  const subsets = [...new Set([...statedSubsets(plan), ...(report?.scores.length ? [] : plan.subsets.keys())])];
  const undivided =
    subsets.length === 1 && (/^(?:default(?:_subset)?|main)$/.test(subsets[0]!) || subsets[0]!.includes(key));
  const args = benchmarkArgs(config, key);
  const isAgent = isObject(config.agent_config) || asArray(args.tags).some((tag) => AGENT_TAGS.includes(tag));
  const judge = judgeConfigOf(config, key);
  const scorer = new Scorer(plan, judge);
  const repeats = asCount(config.repeats) || null;
  const tallies = new Map<string, Tally>();
  const scoredIn = report?.scores[0]?.categories.flatMap((category) => category.subsets) ?? [];
  for (const [name, files] of plan.subsets) {
    if (!subsets.includes(name)) {
      notes.add('the rows of subsets that the report leaves out are not imported.', dataset);
      continue;
    }
    const scored = scoredIn.find((subset) => subset.name === name)?.num ?? null;
    const subset = undivided ? undefined : name;
    const reader = new SubsetReader(files, {
      subset,
      repeats,
      finished: report !== undefined,
      scored,
      end: endOf(plan, name, scored),
      isAgent,
      scorer,
      notes,
    });
    for await (const samples of reader.samples())
      if (samples.length > 0) yield { type: 'samples', task, dataset, samples };
    tallies.set(name, reader.tally);
  }

  const seenRepeats = Math.max(1, ...[...tallies.values()].map((tally) => tally.repeats));
  const rows: Rows = { tallies, scorer, repeats: repeats ?? seenRepeats, undivided };
  const scores = report?.scores ?? [];
  const reported = scores.flatMap((score) => reportedValues(score, rows));
  if (judge.verdict === null && scorer.judged.replies > 0 && !scorer.judged.excludesUnparsed) {
    notes.add(
      "the judge's replies were read with a custom pattern, so only empty replies and errors count as unparsed here.",
      dataset,
    );
  }
  const errored = asCount(report?.execution.errored);
  if (errored) notes.add(`${errored} of the samples failed, and EvalScope left them out of the scores.`, dataset);
  if (!report) notes.add('there is no report. Any values are means of the samples reviewed so far.', dataset);
  else if (scores.length === 0) notes.add('the report has no score.', dataset);
  else if (tallies.size === 0)
    notes.add('the folder holds no predictions or reviews, so there are no samples.', dataset);
  const judgings = judgingsOf(plan, judge, scorer);
  const run: RunRecord = {
    dataset,
    revision: asText(args.dataset_revision)?.replace(/^(?:master|main)$/, '') || null,
    ...coverageOf(plan, reported, rows),
    finished: scores.length > 0,
    settings: settingsOf(config, key),
    test: testOf(config, key, subsets, judgings.length > 0 || (!report && judge.certain)),
    unstable_ids: args.shuffle === true,
    subsets: subsetTree(scores),
    primary_metric: report?.primary ?? scorer.metrics[0]?.id,
    reported: report && tallies.size === 0 ? [...reported, ...report.usage] : reported,
  };
  const metrics = scorer.metrics.map(({ rowKey: _key, countsQuestions: _counts, ...info }) => info);
  return { run, metrics, judgings };
}
