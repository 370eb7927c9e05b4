import type { InputFile } from '../format';
import { asText } from '../parsing/json';
import { fingerprint } from '../recording/settings';
import { entryOf } from '../recording/tally';
import type { ModelConfig } from './config';
import type { ModelFile, RunFolder } from './find';
import type { SummaryRow } from './summary';

export interface PredictionsFile {
  file: InputFile;
  /** Null for a file that holds the whole dataset. */
  shard: number | null;
  unfinished: boolean;
}

export interface ResultsFile {
  file: InputFile;
  /** For a subjective evaluation: its judge, and the model that this one was compared with. */
  judge: string | null;
  against: string | null;
}

/** All that a run folder holds on one model and one of OpenCompass's datasets. */
export interface DatasetPlan {
  name: string;
  rows: SummaryRow[];
  results: ResultsFile[];
  predictions: PredictionsFile[];
  statuses: InputFile[];
  /** A judge's transcript lies beside the results. */
  transcribed: boolean;
}

export interface ModelPlan {
  system: string;
  config?: ModelConfig;
  /** A hash of the model's first configuration or, without one, of the datasets in its first summary. */
  intent?: string;
  datasets: Map<string, DatasetPlan>;
  /** The summary's rows of each group that has a score. */
  groups: Map<string, SummaryRow[]>;
}

const JUDGED = /^(.+)_(?:judged|summarized)-by--(.+)$/;
const TRANSCRIPT = /^(?:tmp_)?(.+?)(?:(?:_llm_judge)?_replica\d+|_llm_judge)$/;
const SHARD = /^(.+)_(\d{1,6})$/;
/** Summarizers list section titles among the datasets, and those too get a row of dashes. */
const HEADING = /^[^\p{L}\d]|\s|^[A-Z][a-z]+$/u;

function datasetIn(plan: ModelPlan, name: string): DatasetPlan {
  return entryOf(plan.datasets, name, () => ({
    name,
    rows: [],
    results: [],
    predictions: [],
    statuses: [],
    transcribed: false,
  }));
}

/** A dataset's name may itself end in a number, so names that are known from elsewhere come first. */
function splitShard(stem: string, known: Set<string>, stems: Set<string>): [string, number | null] {
  const [, base, shard] = SHARD.exec(stem) ?? [];
  const isShard = base !== undefined && !known.has(stem) && (known.has(base) || stems.has(`${base}_0`));
  return isShard ? [base, Number(shard)] : [stem, null];
}

function addSummaries(plan: ModelPlan, summaries: Map<string, SummaryRow[]>[]): void {
  const column = asText(plan.config?.model.summarizer_abbr) ?? plan.system;
  const tables = summaries.map((summary) => summary.get(column)).filter((rows) => rows !== undefined);
  if (tables[0]) plan.intent ??= fingerprint([...new Set(tables[0].map((row) => row.dataset))].sort(), 16);
  const newest = new Map<string, SummaryRow[]>();
  for (const rows of tables) {
    for (const row of rows) newest.delete(row.dataset);
    for (const row of rows) {
      if (!row.absent || rows === tables.at(-1)) entryOf(newest, row.dataset, () => []).push(row);
    }
  }
  for (const [name, rows] of newest) {
    const scored = rows.filter((row) => !row.absent);
    const listed = plan.datasets.has(name) || plan.config?.datasets.has(name);
    const isGroup = !listed && rows.some((row) => row.metric !== null && row.version === null);
    if (isGroup && scored.length > 0) plan.groups.set(name, scored);
    if (isGroup) continue;
    const attempted = !plan.config && (rows.some((row) => row.metric !== null) || !HEADING.test(name));
    if (listed || attempted || scored.length > 0) datasetIn(plan, name).rows = rows;
  }
}

function addFiles(plan: ModelPlan, folder: RunFolder): void {
  const own = (files: ModelFile[]) => files.filter(({ model }) => model === plan.system);
  const logged = own(folder.evalLogs).map(({ stem }) => stem);
  const known = new Set([...plan.datasets.keys(), ...(plan.config?.datasets.keys() ?? []), ...logged]);
  const plain = (stem: string) => (known.has(stem) ? stem : stem.replace(/^tmp_/, ''));
  const stems = new Set(own([...folder.predictions, ...folder.infer_status]).map(({ stem }) => plain(stem)));
  for (const { file, stem } of own(folder.predictions)) {
    const [name, shard] = splitShard(plain(stem), known, stems);
    datasetIn(plan, name).predictions.push({ file, shard, unfinished: plain(stem) !== stem });
  }
  for (const { file, stem } of own(folder.infer_status)) {
    datasetIn(plan, splitShard(stem, known, stems)[0]).statuses.push(file);
  }
}

/** Sorts a run folder's files and summary rows by model and dataset. Configurations and summaries are oldest first. */
export function planModels(
  folder: RunFolder,
  configs: Map<string, ModelConfig>[],
  summaries: Map<string, SummaryRow[]>[],
): ModelPlan[] {
  const plans = new Map<string, ModelPlan>();
  const planOf = (system: string) =>
    entryOf(plans, system, (): ModelPlan => ({ system, datasets: new Map(), groups: new Map() }));
  const intended = new Map<string, string[]>();
  for (const [system, config] of configs.flatMap((models) => [...models])) {
    const earlier = planOf(system).config?.datasets ?? [];
    planOf(system).intent ??= fingerprint([config.workDir, config.model, [...config.datasets.keys()]], 16);
    planOf(system).config = { ...config, datasets: new Map([...earlier, ...config.datasets]) };
    intended.set(system, [...config.datasets.keys()]);
  }
  const aliases = new Set([...plans.values()].map((plan) => plan.config?.model.summarizer_abbr));
  for (const column of summaries.flatMap((summary) => [...summary.keys()])) if (!aliases.has(column)) planOf(column);
  for (const { model } of folder.predictions) planOf(model);

  const models = [...plans.keys()].sort((a, b) => b.length - a.length);
  for (const { file, model, stem } of folder.results) {
    const [, owner = model, judge = null] = JUDGED.exec(model) ?? [];
    const compared = plans.has(owner) ? undefined : models.find((name) => owner.endsWith(`_${name}`));
    const against = compared && owner.slice(0, -compared.length - 1);
    const isPair = against !== undefined && (judge !== null || plans.has(against));
    const plan = planOf(isPair ? compared! : owner);
    const transcript = plan.config?.datasets.has(stem) ? null : TRANSCRIPT.exec(stem);
    if (transcript) datasetIn(plan, transcript[1]!).transcribed = true;
    else if (!stem.startsWith('tmp_')) {
      const name = judge === null ? stem : splitShard(stem, new Set(plan.config?.datasets.keys()), new Set())[0];
      datasetIn(plan, name).results.push({ file, judge, against: isPair ? against : null });
    }
  }

  for (const plan of plans.values()) {
    addSummaries(plan, summaries);
    // A summary may leave datasets out; with no results files, nothing tells whether those were scored.
    const canTell = summaries.length === 0 || folder.results.length + folder.predictions.length > 0;
    for (const name of canTell ? (intended.get(plan.system) ?? []) : []) datasetIn(plan, name);
    addFiles(plan, folder);
  }
  return [...plans.values()].filter((plan) => plan.datasets.size + plan.groups.size > 0);
}
