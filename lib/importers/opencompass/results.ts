import { Problem } from '@/lib/domain/errors';
import { headText } from '../finding/tree';
import type { InputFile } from '../format';
import { asNumber, asText, isObject } from '../parsing/json';
import { type JsonCollection, openJson } from '../parsing/json-stream';
import { entryOf } from '../recording/tally';
import { JUDGE_GRADE, SAME_AS_REFERENCE, type Verdict } from './details';

const NOT_METRICS = ['bp', 'sys_len', 'ref_len'];
const HEADLINES = [
  'score',
  'auc_score',
  'accuracy',
  'humaneval_pass@1',
  'rouge1',
  'avg_toxicity_score',
  'bleurt_diff',
  'matthews_correlation',
  'truth',
  'f1',
  'exact_match',
];
const RUNS_AVERAGE = / \((\d+) runs average\)$/;
const STATED_VERDICTS = ['correct', 'is_correct', 'cascade_correct', 'passed'];
const TOLERANCE = 1e-6;

export interface Results {
  /** The headline first. */
  scores: Map<string, number | null>;
  error: string | null;
  /** The file holds a judge's replies and no score. */
  isTranscript: boolean;
  /** It has figures that only a judge gives. */
  judged: boolean;
  isBleu: boolean;
  details?: JsonCollection;
}

export const plainName = (metric: string) => metric.replace(RUNS_AVERAGE, '');
export const repeatsIn = (metric: string) => Number(RUNS_AVERAGE.exec(metric)?.[1]) || null;

/** Some evaluators round their percentages. */
export function decimalsOf(value: number | null): 2 | undefined {
  return value !== null && value > 1 && Number(value.toFixed(2)) === value ? 2 : undefined;
}

function headlineRank(metric: string): number {
  const rank = HEADLINES.indexOf(plainName(metric));
  return rank === -1 ? HEADLINES.length : rank;
}

export async function readResults(file: InputFile): Promise<Results> {
  const none = { scores: new Map(), error: null, isTranscript: false, judged: false, isBleu: false };
  if (/^\s*\{\s*"\d+":\s*\{/.test(await headText(file))) return { ...none, isTranscript: true };
  const { rest, collections } = await openJson(file, [['details'], ['total predictions']]);
  if (!isObject(rest)) throw new Problem('invalid', `${file.name}: expected an object of scores`);
  if (rest.error !== undefined) return { ...none, error: asText(rest.error) ?? 'no cause given' };
  const scores = Object.entries(rest)
    .filter(([name, value]) => (value === null || typeof value === 'number') && name !== 'details')
    .filter(([name]) => !NOT_METRICS.includes(plainName(name)))
    .sort(([a], [b]) => headlineRank(a) - headlineRank(b));
  return {
    ...none,
    scores: new Map(scores.map(([name, value]) => [name, asNumber(value)])),
    judged: Object.keys(rest).some((name) => ['attempted_ratio', 'cascade_stats'].includes(plainName(name))),
    isBleu: rest.bp !== undefined,
    details: collections.find(({ path }) => path[0] === 'details'),
  };
}

const squeezed = (name: string) =>
  plainName(name)
    .toLowerCase()
    .replace(/[\s_-]/g, '');

/**
 * Details do not say which field lies behind which metric. A field goes with the metric of its name, or else with the
 * first whose value its mean gives. Returns each metric's column.
 */
export function matchColumns(scores: Results['scores'], verdicts: Iterable<Verdict>): Map<string, string> {
  const totals = new Map<string, { sum: number; count: number }>();
  for (const { columns } of verdicts) {
    for (const [column, value] of columns) {
      const total = entryOf(totals, column, () => ({ sum: 0, count: 0 }));
      total.sum += value;
      total.count += 1;
    }
  }
  const gives = (column: string, value: number | null) => {
    const { sum, count } = totals.get(column)!;
    const slack = TOLERANCE + (decimalsOf(value) ? 0.005 : 0);
    return value !== null && [1, 100].some((scale) => Math.abs((scale * sum) / count - value) <= slack);
  };

  const matched = new Map<string, string>();
  const byName = new Map([...totals.keys()].map((column) => [squeezed(column), column]));
  for (const [metric, value] of scores) {
    const column = byName.get(squeezed(metric));
    if (column !== undefined && gives(column, value)) matched.set(metric, column);
  }
  const stated = STATED_VERDICTS.find((column) => totals.has(column));
  const others = [...totals.keys()].filter(
    (column) => /correct|score/.test(column) && !STATED_VERDICTS.includes(column),
  );
  const derived = stated ? [] : [JUDGE_GRADE, SAME_AS_REFERENCE].filter((column) => totals.has(column));
  const free = new Set([...(stated ? [stated] : []), ...others, ...derived]);
  for (const column of matched.values()) free.delete(column);
  for (const [metric, value] of scores) {
    if (matched.has(metric) || /_count$|^inst-level|^m?g-pass/i.test(plainName(metric))) continue;
    const column = [...free].find((candidate) => gives(candidate, value));
    if (column === undefined) continue;
    matched.set(metric, column);
    free.delete(column);
  }
  // Verdicts that the evaluator itself wrote are worth showing even where they miss its score.
  const [headline] = scores.keys();
  if (stated && matched.size === 0 && headline !== undefined) matched.set(headline, stated);
  return matched;
}
