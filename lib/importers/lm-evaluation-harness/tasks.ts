import { frameworkMetric } from '@/lib/domain/metric-id';
import type { Direction, Json, JsonObject, MetricInfo } from '@/lib/domain/records';
import { asArray, asCount, asNumber, asObject, asScore, asText, isObject, member } from '../parsing/json';
import { kindByName } from '../recording/names';

const NOT_METRICS = new Set(['alias', ' ', 'name', 'samples', 'sample_len', 'sample_count']);
export const NO_FILTER = 'none';

/** How the harness aggregates these when the file does not say. */
const USUAL_AGGREGATIONS = new Map([
  ['ppl', 'perplexity'],
  ['perplexity', 'perplexity'],
  ['word_perplexity', 'weighted_perplexity'],
  ['byte_perplexity', 'weighted_perplexity'],
  ['mcc', 'matthews_corrcoef'],
  ...['bits_per_byte', 'bleu', 'chrf', 'ter', 'brier_score'].map((name) => [name, name] as const),
]);

/** RULER has a metric for each length of context, and writes -1 under the lengths that a document does not have. */
export const isLength = (metric: string) => /^\d+$/.test(metric);
export const isPlaceholder = (metric: string, value: number | null) => value !== null && value < 0 && isLength(metric);

export interface Score {
  metric: MetricInfo;
  filter: string;
  value: number | null;
  /** The file holds a placeholder for its value. */
  notRun: boolean;
  stderr: number | null;
  /** The documents behind a group's value, where the file says. */
  count: number | null;
}

/** An entry of `results`: a task, or a group of them. */
export interface HarnessTask {
  name: string;
  config: JsonObject;
  /** In the order of the task's definition, so the first is its headline. */
  scores: Score[];
  /** Run with `--predict_only`, which writes 999 in place of a score. */
  unscored: boolean;
  total: number | null;
  planned: number | null;
  children: HarnessTask[];
}

/** The tasks and scored groups that no scored group contains. A group without a score gives way to its members. */
export function readTasks(document: JsonObject): HarnessTask[] {
  const results = { ...asObject(document.results), ...asObject(document.groups) };
  const members = isObject(document.group_subtasks)
    ? statedMembers(document.group_subtasks)
    : indentedMembers(document);

  function visit(name: string, seen: Set<string>): HarnessTask[] {
    if (seen.has(name)) return [];
    seen.add(name);
    const task = readTask(document, name, asObject(member(results, name)));
    const names = members.get(name) ?? [];
    if (names.length > 0 && task.scores.length === 0) return names.flatMap((child) => visit(child, seen));
    // Two benchmarks may share a task, and each then has it; within one, it counts once.
    const within = seen === top ? new Set([name]) : seen;
    task.children = names.flatMap((child) => visit(child, within));
    return isObject(member(results, name)) && (task.scores.length > 0 || task.unscored) ? [task] : [];
  }

  const top = new Set<string>();
  const contained = new Set([...members.values()].flat());
  const names = new Set([...Object.keys(results), ...members.keys()]);
  return [...names].filter((name) => !contained.has(name)).flatMap((name) => visit(name, top));
}

export function leavesOf(task: HarnessTask): HarnessTask[] {
  return task.children.length === 0 ? [task] : task.children.flatMap(leavesOf);
}

function statedMembers(groups: JsonObject): Map<string, string[]> {
  return new Map(
    Object.entries(groups).map(([group, names]) => [
      group,
      asArray(names).flatMap((name) => (typeof name === 'string' && name !== group ? name : [])),
    ]),
  );
}

/** Before 0.4.2, the tree shows only in the tasks' own `group` and in how far their aliases are indented. */
function indentedMembers(document: JsonObject): Map<string, string[]> {
  const members = new Map(Object.keys(asObject(document.groups)).map((group) => [group, [] as string[]]));
  const above: string[] = [];
  for (const [name, result] of Object.entries(asObject(document.results))) {
    const depth = /^( +)- /.exec(asText(asObject(result).alias) ?? '')?.[1]?.length ?? 0;
    const stated = [asObject(member(document.configs, name)).group].flat().map(asText);
    const parent = stated.find((group) => group !== null && group !== name && members.has(group)) ?? above[depth - 1];
    if (parent) members.get(parent)?.push(name);
    above[depth] = name;
  }
  return members;
}

function readTask(document: JsonObject, name: string, result: JsonObject): HarnessTask {
  const config = asObject(member(document.configs, name));
  const definitions = asArray(config.metric_list).map(asObject);
  const keys = Object.keys(result).filter((key) => !NOT_METRICS.has(key) && !/_stderr(?:[,_]|$)/.test(key));
  // Before 0.4.2, a group's standard error was pooled wrongly, and can be thirty times too large.
  const inflated = !isObject(document.group_subtasks) && member(document.groups, name) !== undefined;
  const scores = keys.flatMap((key): Score[] => {
    const [metricName = '', ...rest] = key.split(',');
    const given = result[key];
    if (metricName === 'bypass' || (typeof given === 'object' && given !== null)) return [];
    const filter = rest.join(',') || NO_FILTER;
    const definition = definitions.find((entry) => entry.metric === metricName) ?? {};
    const higherIsBetter = member(member(document.higher_is_better, name), metricName) ?? definition.higher_is_better;
    const metric: MetricInfo = {
      ...frameworkMetric('lm-evaluation-harness', metricName, filter === NO_FILTER ? null : filter),
      kind: kindByName(metricName),
      direction: directionOf(metricName, asScore(higherIsBetter)),
      aggregation: aggregationOf(metricName, asText(definition.aggregation)),
    };
    const notRun = isPlaceholder(metricName, asScore(given));
    const value = notRun ? null : asScore(given);
    const stated = asNumber(member(result, [`${metricName}_stderr`, ...rest].join(',')));
    const stderr = value === null || inflated || stated === null || stated < 0 ? null : stated;
    return [{ metric, filter, value, notRun, stderr, count: asCount(member(result.sample_count, key)) }];
  });

  const filters = filtersOf(config);
  const place = (index: number) => (index === -1 ? Number.MAX_SAFE_INTEGER : index);
  const byFilter = (score: Score) => place(filters.indexOf(score.filter));
  const byMetric = (score: Score) => place(definitions.findIndex((entry) => entry.metric === score.metric.name));
  const counts = asObject(member(document['n-samples'], name));
  return {
    name,
    config,
    scores: scores.sort(
      (a, b) => Number(a.notRun) - Number(b.notRun) || byFilter(a) - byFilter(b) || byMetric(a) - byMetric(b),
    ),
    unscored: keys.some((key) => key.split(',')[0] === 'bypass'),
    total: asCount(counts.original),
    planned: asCount(result.sample_len) ?? asCount(counts.effective) ?? asCount(result.samples),
    children: [],
  };
}

export function filtersOf(config: JsonObject): string[] {
  return asArray(config.filter_list).flatMap((filter) => asText(asObject(filter).name) ?? []);
}

function directionOf(metric: string, higherIsBetter: number | null): Direction | null {
  // The harness registers this error rate as higher-is-better.
  if (metric === 'ter') return 'lower';
  if (higherIsBetter === null) return null;
  return higherIsBetter ? 'higher' : 'lower';
}

export const isUsualAggregation = (metric: Json, aggregation: Json | undefined) =>
  aggregation === 'mean' || aggregation === metric || aggregation === USUAL_AGGREGATIONS.get(asText(metric) ?? '');

/** The file holds a name, a function's source or a function's repr. */
function aggregationOf(metric: string, stated: string | null): string {
  if (stated === null) return USUAL_AGGREGATIONS.get(metric) ?? 'mean';
  return /^[\w@.-]{1,100}$/.exec(stated)?.[0] ?? /(?:\bdef|<function) (\w{1,100})/.exec(stated)?.[1] ?? 'custom';
}
