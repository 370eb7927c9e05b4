import { Problem } from '@/lib/domain/errors';
import { groupBy } from '@/lib/domain/group-by';
import type { Json, MetricInfo, ReportedValue, RunRecord } from '@/lib/domain/records';
import type { ImportEvent, InputFile } from '../format';
import { asArray, asCount, asNumber, asObject, asText, compact, isObject, readJson } from '../parsing/json';
import { judgeRecords } from '../recording/judges';
import { distinctMetrics } from '../recording/metrics';
import { namedBy } from '../recording/sections';
import { fingerprint } from '../recording/settings';
import { stepIn } from '../recording/step';
import { entryOf, sumOf } from '../recording/tally';
import { headlineOf, metricOf, USAGE } from './metrics';
import { type Requests, readScores, type Scored, withTexts } from './samples';
import { datasetOf, readSpec, type Spec } from './spec';

const HANDLE = 'run';
const BATCH_SAMPLES = 1000;
const OF_PROMPT = /^instructions$|_(?:prefix|suffix)$/;

interface RunFiles {
  spec: InputFile;
  stats: InputFile;
  state?: InputFile;
  instances?: InputFile;
}

interface Split {
  n: number | null;
  metrics: MetricInfo[];
  reported: Map<string, ReportedValue>;
}

/** A statistic's count and deviation are over trials, not items, so they give neither n nor a standard error. */
function readSplits(stats: Json, spec: Spec): Map<string, Split> {
  const splits = new Map<string, Split>();
  for (const stat of asArray(stats).map(asObject)) {
    const context = asObject(stat.name);
    const [name, value] = [asText(context.name), asNumber(stat.mean)];
    const perturbation = isObject(context.perturbation) ? context.perturbation : undefined;
    // With no perturbation, the worst cases of robustness and fairness only repeat the plain figures.
    if (name === null || value === null || (perturbation && !spec.isPerturbed)) continue;
    const split = entryOf(splits, datasetOf(spec, context), () => ({ n: null, metrics: [], reported: new Map() }));
    if (name === 'num_instances' && !perturbation) split.n = asCount(value);
    const metric = metricOf(spec, name, perturbation);
    const [id, factor = 1] = metric ? [metric.id] : (!perturbation && USAGE.get(name)) || [];
    if (metric) split.metrics.push(metric);
    if (id) split.reported.set(id, { metric: id, value: value * factor });
  }
  return new Map([...splits].filter(([, { reported }]) => reported.size > 0));
}

function runsOf(splits: Map<string, Split>, spec: Spec): RunRecord[] {
  // The limit is on all splits together.
  const asked = sumOf([...splits.values()].map(({ n }) => n));
  const limited = spec.limit !== null && (asked === null || asked >= spec.limit);
  const runs = [...splits].map(([dataset, { n, metrics, reported }]) => {
    const perturbed = new Set(metrics.flatMap(({ id, variant }) => (variant === null ? [] : id)));
    return {
      ...{ dataset, total: limited ? null : n, planned: n, limited },
      ...{ settings: spec.settings, test: spec.test, primary_metric: headlineOf(spec, metrics) },
      reported: [...reported.values()].map((figure) => ({ ...figure, n: perturbed.has(figure.metric) ? null : n })),
    };
  });
  return runs.sort((a, b) => (b.planned ?? 0) - (a.planned ?? 0));
}

function* eventsOf(batch: Scored[]): Generator<ImportEvent> {
  for (const [dataset, own] of groupBy(batch, ({ dataset }) => dataset))
    yield { type: 'samples', task: HANDLE, dataset, samples: own.map(({ sample }) => sample) };
}

export async function* readRun(files: RunFiles): AsyncGenerator<ImportEvent> {
  const spec = readSpec(asObject(await readJson(files.spec)), files.spec.name);
  const splits = readSplits(await readJson(files.stats), spec);
  if (splits.size === 0) throw new Problem('invalid', `${files.stats.name}: it holds no statistic with a value`);
  const runs = runsOf(splits, spec);
  const metrics = distinctMetrics([...splits.values()].flatMap((split) => split.metrics));
  const judged = metrics.filter(({ kind }) => kind === 'llm_judge').map(({ id }) => id);

  const scored = files.instances ? await readScores(files.instances, spec) : new Map<string, Scored>();
  const requests: Requests = { first: Infinity, verdicts: 0, parsed: 0 };
  const explained = judged.find((id) => id === runs[0]!.primary_metric) ?? judged[0];
  if (files.state)
    for await (const batch of withTexts(files.state, spec, { scored, requests, explained })) yield* eventsOf(batch);
  const textless = [...scored.values()];
  while (textless.length > 0) yield* eventsOf(textless.splice(0, BATCH_SAMPLES));

  const { model, adapter, document } = spec;
  const first = Number.isFinite(requests.first) ? requests.first : null;
  const judgings = runs.map(({ dataset }) => ({
    dataset,
    model: spec.judges.flatMap((judge) => judge.model ?? []).join(', ') || null,
    rubric: spec.judges.map(({ name }) => name).join(', ') || null,
    ...{ metrics: judged, parsed: requests.parsed, replies: requests.verdicts, countsUnparsed: false },
  }));
  // A run that is answered from HELM's cache has the first one's times, and is no new measurement.
  const key = fingerprint([document.name ?? null, spec.scenario, spec.settings, spec.test, first], 16);
  yield {
    type: 'task',
    task: HANDLE,
    identity: { sourceKey: `helm:${key}:${model}` },
    record: {
      system: model,
      framework: 'helm',
      status: 'completed',
      started_at: first && Math.round(first * 1000),
      step: stepIn(model),
      snapshot: { ...document, model, prompt: compact(namedBy(adapter, OF_PROMPT)) },
      runs,
      metrics,
      judges: judged.length > 0 ? judgeRecords(judgings) : [],
      notes: [
        !files.instances && 'There is no per_instance_stats.json, so no sample has a score.',
        !files.state && 'There is no scenario_state.json, so no sample has a prompt or an answer.',
        spec.isPerturbed && "The samples are the unchanged instances. Figures on perturbed ones are HELM's own.",
        runs.length > 1 && 'HELM scores each split apart, so each is a dataset here.',
      ].filter((note) => typeof note === 'string'),
    },
  };
}
