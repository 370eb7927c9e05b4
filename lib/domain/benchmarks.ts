/** Which datasets are parts of one benchmark. A benchmark is named by a pattern, such as `hendrycksTest-*`. */
import { groupBy } from './group-by';

/**
 * The openings under which frameworks list one benchmark's subjects as datasets. A shared opening alone proves nothing:
 * `arc_easy` and `arc_challenge` are read apart, and `leaderboard_` spans six benchmarks.
 */
const OPENINGS = new RegExp(
  `^(${[
    'hendrycksTest',
    'leaderboard_(bbh|gpqa|math|musr)',
    '(lukaemon_)?mmlu(_pro_plus|_pro|_redux|_continuation|_flan_cot_(few|zero)shot|_flan_n_shot_(generative|loglikelihood))?',
    'bbh(_cot)?(_fewshot|_zeroshot)?',
    '(hendrycks|minerva)_math',
    'crows_pairs_(english|french)',
    'ceval(-valid|-test)?',
    'agieval|arithmetic|belebele|bigbench|blimp|cmmlu|kmmlu|tmmluplus|wmdp|xcopa|xnli|xstorycloze|xwinograd',
  ].join('|')})[-_](?=.)`,
);

/** These look like a subject of another benchmark, and are whole ones. */
const WHOLES = /^(mmlu_(pro|pro_plus|redux|continuation|generative)|bbh_(cot_)?(few|zero)shot|ceval-(valid|test))$/;

export const isPattern = (name: string) => name.length > 1 && name.endsWith('*');

export const matchesPattern = (pattern: string, dataset: string) =>
  pattern === dataset || (isPattern(pattern) && dataset.startsWith(pattern.slice(0, -1)));

function knownBenchmark(dataset: string): string | null {
  const opening = WHOLES.test(dataset) ? undefined : OPENINGS.exec(dataset)?.[0];
  return opening === undefined ? null : `${opening}*`;
}

/** The dataset that would hold all of a benchmark's parts: `mmlu` for `mmlu_*`. */
const wholeOf = (pattern: string) => pattern.replace(/[-_]?\*$/, '');

export interface Benchmark {
  /** A pattern, or the name of its only dataset. */
  name: string;
  datasets: string[];
}

/** Folds parts together, by one of `patterns` or else by a known opening. The order of first appearance is kept. */
export function foldParts(datasets: readonly string[], patterns: readonly string[] = []): Benchmark[] {
  const nameOf = (dataset: string) =>
    patterns.find((pattern) => matchesPattern(pattern, dataset)) ?? knownBenchmark(dataset) ?? dataset;
  return [...groupBy(datasets, nameOf)].map(([name, own]) => ({ name: own.length > 1 ? name : own[0], datasets: own }));
}

/** Parts are dropped where their whole is there too, so that no item counts twice. lighteval's `mmlu:_average` is the whole of `mmlu:*`. */
export function withoutPartsOfWholes(datasets: readonly string[]): string[] {
  const present = new Set(datasets);
  const isAveraged = (dataset: string) => {
    const average = dataset.replace(/:.*/s, ':_average');
    return average !== dataset && present.has(average);
  };
  return foldParts(datasets.filter((dataset) => !isAveraged(dataset))).flatMap((own) =>
    isPattern(own.name) && present.has(wholeOf(own.name)) ? [] : own.datasets,
  );
}

/** The datasets that these names and patterns stand for. One that matches nothing stands for itself. */
export function expandPatterns(names: readonly string[], known: readonly string[]): string[] {
  const expanded = names.flatMap((name) => {
    if (!isPattern(name) || known.includes(name)) return name;
    // `mmlu_*` means MMLU's subjects, and not MMLU-Pro.
    const parts = known.filter((dataset) => knownBenchmark(dataset) === name);
    const matching = parts.length > 0 ? parts : known.filter((dataset) => matchesPattern(name, dataset));
    return matching.length > 0 ? matching : name;
  });
  return [...new Set(expanded)];
}

/** Every name by which a suite of these names and patterns can be given a weight. */
export function weighable(names: readonly string[], known: readonly string[]): string[] {
  const datasets = expandPatterns(names, known);
  return [...names, ...datasets, ...foldParts(datasets).map(({ name }) => name)];
}
