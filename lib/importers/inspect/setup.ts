import type { Json, JsonObject, JudgeRecord, Snapshot } from '@/lib/domain/records';
import { asArray, asObject, asText, compact, member } from '../parsing/json';
import { answerSettings, fingerprint, taskSettings } from '../recording/settings';
import { type Measures, modelParam } from './measures';
import type { Verdicts } from './samples';

/** A sample that reaches one of these is scored as it stands. */
const SAMPLE_LIMITS = ['message_limit', 'max_messages', 'token_limit', 'time_limit', 'working_limit', 'cost_limit'];
const HOW_MANY = /^(?:limit|epochs|shuffle|seed|max_samples|num_samples|n_samples|sample_limit)$/;

function partsOf(header: JsonObject) {
  const spec = asObject(header.eval);
  const plan = asObject(header.plan);
  return {
    spec,
    config: asObject(spec.config),
    steps: asArray(plan.steps).map(asObject),
    generate: { ...asObject(spec.model_generate_config), ...asObject(plan.config) },
  };
}

export function snapshotOf(header: JsonObject): Snapshot {
  const { spec, config, steps, generate } = partsOf(header);
  const { name, location, shuffled } = asObject(spec.dataset);
  return compact({
    model: spec.model,
    framework_version: asText(asObject(spec.packages).inspect_ai),
    prompt: steps.map(({ solver, params }) => compact({ solver, params })),
    engine_args: compact({ ...generate, model_args: spec.model_args, base_url: spec.model_base_url }),
    task_version: spec.task_version,
    task_args: spec.task_args,
    task_repository: spec.revision,
    data: compact({ name, location, shuffled }),
    options: compact(
      Object.fromEntries(['limit', 'epochs', 'epochs_reducer', ...SAMPLE_LIMITS].map((key) => [key, config[key]])),
    ),
    eval_id: spec.eval_id,
    tags: header.tags ?? spec.tags,
  });
}

export function settingsOf(header: JsonObject): JsonObject {
  const { spec, config, steps, generate } = partsOf(header);
  const taskArgs = Object.entries(asObject(spec.task_args)).filter(([key]) => !HOW_MANY.test(key));
  // Later versions spell out the defaults of a plain `generate`, which must not make it another arm.
  const solvers = steps.map(({ solver = null, params }) => {
    const given = taskSettings(asObject(params));
    if (given.tool_calls === 'loop') delete given.tool_calls;
    return [solver, given];
  });
  return compact({
    ...answerSettings({ ...asObject(spec.model_args), ...generate }),
    ...taskSettings(Object.fromEntries(taskArgs)),
    ...Object.fromEntries(SAMPLE_LIMITS.map((key) => [key, config[key]])),
    prompt: solvers.length > 0 ? fingerprint([solvers, taskArgs.find(([key]) => key === 'prompt') ?? null]) : null,
    task_version: spec.task_version === 0 ? null : spec.task_version,
  });
}

/** A name, a model's configuration, or a list of either. */
function modelName(given: Json | undefined): string | null {
  const names = [given ?? []].flat().flatMap((model) => asText(model) ?? asText(asObject(model).model) ?? []);
  return names.join(', ') || null;
}

export function judgesOf(header: JsonObject, measures: Measures, verdicts: Map<string, Verdicts>): JudgeRecord[] {
  const { spec } = partsOf(header);
  const judged = [...measures.all.values()].filter((measure) => measure.metric.kind === 'llm_judge');
  return [...new Set(judged.map((measure) => measure.scorer))].map((scorer) => {
    const params = measures.params.get(scorer) ?? {};
    const role = member(spec.model_roles, asText(params.model_role) ?? 'grader');
    // The built-in graders fall back on the evaluated model itself.
    const itself = /^model_graded_(?:qa|fact)/.test(scorer) ? asText(spec.model) : null;
    const [, namedByVitals] = /\) \(([^()]+)\)$/.exec(scorer) ?? [];
    const counts = verdicts.get(scorer);
    return {
      model: modelName(modelParam(params)) ?? modelName(role) ?? namedByVitals ?? itself,
      rubric:
        [params.template, params.instructions, params.rubric].flatMap((part) => asText(part) ?? []).join('\n\n') ||
        null,
      metrics: judged.filter((measure) => measure.scorer === scorer).map((measure) => measure.metric.id),
      parse_success_rate: counts ? 1 - counts.unparsed / counts.given : null,
      counts_unparsed: (counts?.counted ?? 0) > 0,
    };
  });
}
