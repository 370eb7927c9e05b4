import path from 'node:path';
import { Problem } from '@/lib/domain/errors';
import { LATENCY, TOKENS_IN, TOKENS_OUT } from '@/lib/domain/metric-id';
import type { Json, JsonObject, ReportedValue } from '@/lib/domain/records';
import type { InputFile } from '../format';
import { asArray, asCount, asNumber, asObject, asText, isObject, readJson } from '../parsing/json';
import { identifiedMetric, type Metric, namedMetric } from './metrics';

export interface Score {
  value: number | null;
  /** Generations, for most metrics. */
  num: number | null;
}

export interface SubsetScore extends Score {
  name: string;
  /** Derived from other subsets, so it has no samples of its own. */
  derived: boolean;
}

export interface CategoryScore extends Score {
  name: string;
  subsets: SubsetScore[];
}

export interface MetricScore extends Score {
  metric: Metric;
  categories: CategoryScore[];
}

export interface Report {
  dataset: string;
  /** Every name that a configuration or a file may know the dataset by. */
  aliases: string[];
  model: string | null;
  /** The folder under `reports`, which the model's rows share. */
  modelFolder: string | null;
  /** The file is not named after its dataset. */
  renamed: boolean;
  scores: MetricScore[];
  primary: string | null;
  /** Mean latency and tokens, which stand in for absent predictions. */
  usage: ReportedValue[];
  execution: JsonObject;
  judge: JsonObject | null;
}

/** EvalScope writes 0 for a score of no samples. */
function scoreOf({ score, num, total_num }: JsonObject): Score {
  const count = asCount(num ?? total_num);
  return { value: count === 0 ? null : asNumber(score), num: count };
}

function categoriesOf(categories: Json | undefined): CategoryScore[] {
  return asArray(categories)
    .filter(isObject)
    .map((category) => {
      const name = [category.name]
        .flat()
        .flatMap((level) => asText(level) ?? [])
        .join('/');
      const subsets = asArray(category.subsets ?? category.subset).filter(isObject);
      return {
        ...scoreOf(category),
        name,
        // Before `is_aggregate`, benchmarks put such subsets in a category named with a dash.
        subsets: subsets.map((subset) => ({
          ...scoreOf(subset),
          name: asText(subset.name) ?? 'default',
          derived: subset.is_aggregate === true || name === '-',
        })),
      };
    });
}

function scoresOf(report: JsonObject): MetricScore[] {
  const early = { ...report, name: report.metric ?? null, categories: report.category ?? null };
  return asArray(report.metrics ?? [early])
    .filter(isObject)
    .map((entry) => ({
      ...scoreOf(entry),
      metric: isObject(entry.identity)
        ? identifiedMetric(entry.identity, asObject(entry.semantics))
        : namedMetric(asText(entry.name) ?? 'score'),
      categories: categoriesOf(entry.categories),
    }));
}

function usageIn({ latency, usage }: JsonObject): ReportedValue[] {
  const { input_tokens, output_tokens } = asObject(usage);
  const figures = [
    [LATENCY, latency, 1000],
    [TOKENS_IN, input_tokens, 1],
    [TOKENS_OUT, output_tokens, 1],
  ] as const;
  return figures.flatMap(([metric, figure, factor]) => {
    const mean = asNumber(asObject(figure).mean);
    return mean ? { metric, value: mean * factor } : [];
  });
}

/** Null for the other JSON files that some benchmarks leave among the reports. */
export async function readReport(file: InputFile): Promise<Report | null> {
  const report = asObject(await readJson(file));
  const isEarly = report.category !== undefined && report.metric !== undefined;
  if (!isEarly && report.dataset_name === undefined) return null;
  if (!isEarly && !Array.isArray(report.metrics))
    throw new Problem('invalid', `${file.name}: metrics: expected a list`);
  const stem = path.parse(file.path).name;
  const folder = path.dirname(file.path);
  const dataset = asText(report.dataset_name) ?? (isEarly ? asText(report.name) : null) ?? stem;
  const scores = scoresOf(report);
  const { primary_metric_identity: primary } = report;
  const headline = scores.find(({ metric }) => metric.direction !== 'neutral') ?? scores[0];
  return {
    dataset,
    aliases: [dataset, stem, asText(report.name) ?? dataset],
    renamed: stem !== dataset,
    model: asText(report.model_name),
    modelFolder: path.basename(path.dirname(folder)) === 'reports' ? path.basename(folder) : null,
    scores,
    primary: isObject(primary) ? identifiedMetric(primary).id : (headline?.metric.id ?? null),
    usage: usageIn(asObject(asObject(report.perf_metrics).summary)),
    execution: asObject(report.execution_summary),
    judge: isObject(report.judge_summary) ? report.judge_summary : null,
  };
}
