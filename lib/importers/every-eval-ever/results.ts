/** The entries of `evaluation_results`. The schema leaves open what a name means, so its converters' habits tell. */
import type { JsonObject, MetricInfo, ReportedValue } from '@/lib/domain/records';
import { asArray, asCount, asNumber, asObject, asText, compact } from '../parsing/json';
import { describedMetric } from '../recording/metrics';
import { oneLine } from '../recording/names';
import { beside, notNamedBy, splitByName } from '../recording/sections';
import { answerSettings, taskSettings } from '../recording/settings';

const UNNAMED = 'score';
const Z_95 = 1.959964;
/** Facts about a model or its entry, which are no choice of whoever ran it. */
const ABOUT_MODEL =
  /^(?:architecture|params_billions|size_\w+|raw_\w+|model_(?:availability|type)|deployment_type|leaderboard_\w+|display_name|licen[cs]e|rank|\w+_(?:url|date))$/;
/** HELM's leaderboards list a scenario's arguments among the generation settings. */
const OF_TEST = /^(?:subset|subject|eval_split|split|level|task|language_pair)$/;

export interface Result {
  id: string | null;
  /** As the file has it. */
  name: string;
  /** The names that a row of samples may know its dataset by. */
  aliases: string[];
  dataset: string;
  metric: MetricInfo;
  figure: ReportedValue;
  total: number | null;
  unit: string | null;
  judge: { model: string | null; rubric: string | null } | null;
  settings: JsonObject;
  test: JsonObject;
}

const stated = (value: unknown) => (value === 'unknown' ? null : asText(value));

/** The leaderboard that the figures were copied from. Null for a run of one's own. */
export function leaderboardOf(document: JsonObject): string | null {
  const kind =
    asObject(document.source_metadata).source_type ?? asObject(document.evaluation_source).evaluation_source_type;
  if (kind !== 'documentation' && kind !== 'leaderboard') return null;
  return asText(asText(document.evaluation_id)?.split('/')[0]);
}

function namesOf(name: string, config: JsonObject, dataName: string | null) {
  const [, metric, dataset, scorer] = /^(\S+(?: \S+){0,2}?) on (\S+)(?: for scorer (.+))?$/.exec(name) ?? [];
  if (metric && dataset && (scorer || dataset === dataName)) {
    // HELM's converter puts the split and the perturbation after the metric.
    const [own = metric, split, ...rest] = metric.split(' ');
    const variant = scorer ?? (rest.join(' ') || null);
    return { dataset: split && split !== 'test' ? `${dataset} (${split})` : dataset, metric: own, variant };
  }
  const description = asText(config.evaluation_description) ?? '';
  const [, benchmark, column] = /^(.+) - (.+)$/.exec(name) ?? [];
  if (benchmark && column && !config.metric_name) return { dataset: benchmark, metric: column, variant: null };
  const filter = dataName && name.startsWith(`${dataName}/`) ? name.slice(dataName.length + 1) : null;
  const named = config.metric_name === name ? config.metric_kind : (config.metric_name ?? config.metric_id);
  const described = /^([\w@.]+)(?: \(filter: .*\))?$|^(\S+(?: \S+)?) on /.exec(description);
  return {
    dataset: filter ? dataName! : name,
    metric: asText(named) ?? described?.[1] ?? described?.[2] ?? UNNAMED,
    variant: filter,
  };
}

function figureOf(metric: string, details: JsonObject, config: JsonObject, library: string | null): ReportedValue {
  const score = asNumber(details.score);
  const isUnknown = score === -1 && (config.has_unknown_level === true || (asNumber(config.min_score) ?? -1) > -1);
  const uncertainty = asObject(details.uncertainty);
  const { lower, upper, confidence_level } = asObject(uncertainty.confidence_interval);
  // Some files hold an interval's ends, and some their distances from the score. Its width is the same.
  const width = confidence_level === 0.95 ? (asNumber(upper) ?? Number.NaN) - (asNumber(lower) ?? Number.NaN) : 0;
  return {
    metric,
    value: isUnknown ? null : score,
    // HELM's converter counts trials, or the instances of all splits.
    n: library === 'helm' ? null : asCount(uncertainty.num_samples) || null,
    stderr: asNumber(asObject(uncertainty.standard_error).value) ?? (width > 0 ? width / (2 * Z_95) : null),
  };
}

function judgeOf({ llm_scoring }: JsonObject): Result['judge'] {
  if (!llm_scoring) return null;
  const { judges, input_prompt } = asObject(llm_scoring);
  const models = asArray(judges).map((judge) => asObject(asObject(judge).model_info));
  return {
    model: models.flatMap(({ id, name }) => asText(id ?? name) ?? []).join(', ') || null,
    rubric: asText(input_prompt),
  };
}

function modelSettings(model: JsonObject): JsonObject {
  return compact({
    ...notNamedBy(asObject(model.additional_details), ABOUT_MODEL),
    platform: stated(model.inference_platform),
    engine: stated(asObject(model.inference_engine).name ?? model.inference_engine),
  });
}

export function resultOf(entry: JsonObject, name: string, document: JsonObject): Result {
  const [config, data] = [asObject(entry.metric_config), asObject(entry.source_data ?? document.source_data)];
  const [dataName, leaderboard] = [asText(data.dataset_name), leaderboardOf(document)];
  const library = stated(asObject(document.eval_library).name);
  const names = namesOf(name, config, dataName);
  const isLower = config.lower_is_better === true;
  const parameters = Object.entries(asObject(config.metric_parameters)).map(([key, value]) => `${key}=${value}`);
  // One id has one direction, and any figure may be called a score.
  const variant = [names.variant ?? [], parameters, isLower && names.metric === UNNAMED ? 'lower' : []]
    .flat()
    .join(' ');
  const judge = judgeOf(config);
  const metric: MetricInfo = {
    ...describedMetric(
      'every-eval-ever',
      oneLine(names.metric).toLowerCase().replaceAll(' ', '_'),
      undefined,
      variant || null,
    ),
    direction: typeof config.lower_is_better === 'boolean' ? (isLower ? 'lower' : 'higher') : null,
    kind: judge ? 'llm_judge' : null,
    description:
      names.metric === UNNAMED
        ? "The figure that the source publishes. The report's snapshot has its own words for it."
        : null,
  };
  const { generation_args, additional_details, ...flat } = asObject(entry.generation_config);
  const generation = beside({ ...flat, ...asObject(generation_args) }, 'details', asObject(additional_details));
  const [picking, generating] = splitByName(compact(generation), OF_TEST);
  return {
    id: asText(entry.evaluation_result_id),
    name,
    aliases: [names.dataset, dataName ?? name],
    dataset: oneLine(leaderboard ? `${leaderboard}/${names.dataset}` : names.dataset),
    metric,
    figure: figureOf(metric.id, asObject(entry.score_details), config, library),
    total: asCount(data.samples_number) || null,
    unit: asText(config.metric_unit),
    judge,
    settings: answerSettings(beside(generating, 'model', modelSettings(asObject(document.model_info)))),
    // A leaderboard's address and library are the same for all its entries, but only later schemas state them.
    test: taskSettings(
      compact({
        ...picking,
        ...(!leaderboard && { library, data: data.hf_repo ?? data.url ?? dataName }),
        hf_split: data.hf_split,
      }),
    ),
  };
}
