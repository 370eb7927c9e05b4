import type { Json, JsonObject, Snapshot } from '@/lib/domain/records';
import { withoutSecrets } from '@/lib/domain/settings';
import { asArray, asObject, asText, compact } from '../parsing/json';
import { shortPath } from '../recording/model-arguments';
import { answerSettings, fingerprint, taskSettings } from '../recording/settings';
import { RUBRIC_PARAMS } from './judges';
import { type Measures, MODEL_PARAMS } from './measures';

/** Inspect's own names for how a run is carried out and logged. Those that bear on the test are read by `testOf`. */
const HOW_IT_RUNS =
  /^(?:sample_id|epochs(?:_reducer)?|(?:fail|score)_on_error|continue_on_fail|max_(?:dataset_memory|tasks|subprocesses|sandboxes)|sandbox_(?:cleanup|prebuilt)|log_\w+|score_display|acp_server|notification|trace|adaptive_connections|prompt_logprobs)$/;
const HOW_MANY = /^(?:limit|epochs|shuffle|(?:max|num|n)_samples|sample_limit|cache)$/;
/** A task's arguments are its author's to name. One that is not known to pick questions or to grade makes an arm. */
const PICKS_QUESTIONS =
  /^(?:(?:\w+_)?(?:splits?|subsets?|subjects?|categor(?:y|ies)|dataset)|(?:dataset|data)_\w+|data|lang(?:uage)?s?|difficult(?:y|ies)|levels?|domains?|topics?|years?|(?:sub)?tasks?|(?:sample|task|instance)_ids?|(?:start|end)(?:_index|_idx)?|offset|range|shard\w*|filters?)$/;
const GRADES = /(?:^|_)(?:grader|grading|judge|scorer|scoring|rubric|tolerance)s?(?:_|$)|^(?:pass_)?threshold$/;
/** The solvers that only build a prompt or ask once. */
const ONE_TURN =
  /(?:^|\/)(?:generate|(?:system|user|assistant)_message|prompt_template|chain_of_thought|multiple_choice)$/;

function partsOf(header: JsonObject) {
  const spec = asObject(header.eval);
  const plan = asObject(header.plan);
  const planned = [...asArray(plan.steps), plan.finish ?? []].flat().map(asObject);
  const named: JsonObject[] = spec.solver ? [compact({ solver: spec.solver, params: spec.solver_args })] : [];
  return {
    spec,
    config: asObject(spec.config),
    steps: planned.length > 0 ? planned : named,
    generate: { ...asObject(spec.model_generate_config), ...asObject(plan.config) },
  };
}

export const isAgent = (header: JsonObject) =>
  partsOf(header).steps.some(({ solver }) => !ONE_TURN.test(asText(solver) ?? ''));

export function snapshotOf(header: JsonObject): Snapshot {
  const { spec, config, steps, generate } = partsOf(header);
  const { name, location, shuffled } = asObject(spec.dataset);
  const scorers = asArray(spec.scorers).map(asObject);
  return compact({
    model: spec.model,
    framework_version: asText(asObject(spec.packages).inspect_ai),
    prompt: steps.map(({ solver, params }) => compact({ solver, params })),
    engine_args: compact({ ...generate, model_args: spec.model_args, base_url: spec.model_base_url }),
    model_roles: spec.model_roles,
    sandbox: spec.sandbox,
    task_version: spec.task_version,
    task_args: spec.task_args,
    task_repository: spec.revision,
    data: compact({ name, location, shuffled }),
    options: compact(config),
    scorers: scorers.map((scorer) => compact({ name: scorer.name, options: scorer.options })),
    metadata: spec.metadata,
    eval_id: spec.eval_id,
    tags: header.tags ?? spec.tags,
  });
}

/** The members whose names pass the test, and the others. */
function parted(members: Json | undefined, passes: (name: string) => boolean): [JsonObject, JsonObject] {
  const entries = Object.entries(asObject(members));
  const those = (wanted: boolean) => Object.fromEntries(entries.filter(([name]) => passes(name) === wanted));
  return [those(true), those(false)];
}

const taskArgsOf = (spec: JsonObject) =>
  parted(spec.task_args, (name) => PICKS_QUESTIONS.test(name) || GRADES.test(name));

/** The models that grade, and those that take part in answering, such as a critic or a simulated user. */
function rolesOf(spec: JsonObject, measures: Measures): [JsonObject, JsonObject] {
  const named = [...measures.params.values()].map((params) => params.model_role);
  const roles = Object.entries(asObject(spec.model_roles)).map(([role, given]) => {
    const { model = asText(given), config, args } = asObject(given);
    return [role, answerSettings({ ...asObject(args), ...asObject(config), model }, HOW_IT_RUNS)];
  });
  return parted(Object.fromEntries(roles), (role) => GRADES.test(role) || named.includes(role));
}

/** Leaves out what is new in every run: a tool's session, and the address in Python's text for an object. */
function steady(params: Json | undefined): JsonObject {
  const text = JSON.stringify(asObject(params), (_, part) =>
    asObject(part).type === 'tool' ? { ...part, params: { ...asObject(part.params), instance: undefined } } : part,
  );
  return JSON.parse(text.replace(/ at 0x[0-9a-f]+>/gi, '>'));
}

export function settingsOf(header: JsonObject, measures: Measures): JsonObject {
  const { spec, config, steps, generate } = partsOf(header);
  const [, taskArgs] = taskArgsOf(spec);
  // Later versions spell out the defaults of a plain `generate`, which must not make it another arm.
  const solvers = steps.map(({ solver = null, params }) => {
    const given = taskSettings(steady(params), /^cache$/);
    if (given.tool_calls === 'loop') delete given.tool_calls;
    return [solver, given];
  });
  const sections = {
    plan: compact({ prompt: solvers.length > 0 ? fingerprint([solvers, null]) : null }),
    generate: answerSettings(generate, HOW_IT_RUNS),
    model_args: answerSettings(asObject(spec.model_args)),
    options: answerSettings(config, HOW_IT_RUNS),
    task_args: taskSettings(steady(taskArgs), HOW_MANY),
    eval: compact({
      model_roles: rolesOf(spec, measures)[1],
      ...taskSettings(compact({ sandbox: spec.sandbox })),
      metadata: answerSettings(asObject(spec.metadata)),
    }),
  };
  // They read as one list, but one name with two values keeps both.
  const settings = new Map<string, Json>();
  for (const [section, members] of Object.entries(sections)) {
    for (const [name, value] of Object.entries(members))
      settings.set(settings.has(name) && settings.get(name) !== value ? `${section}.${name}` : name, value);
  }
  return Object.fromEntries(settings);
}

/**
 * What picked the questions and decided a pass. A judge's model and rubric set only its own metrics apart. Chosen
 * sample ids, like a limit, make a partial run of the same test.
 */
export function testOf(header: JsonObject, measures: Measures): JsonObject {
  const { spec, config } = partsOf(header);
  const scorers = [...measures.params].map(([scorer, params]) => {
    const isJudges = (name: string) =>
      measures.isJudge(scorer) &&
      [...MODEL_PARAMS, ...RUBRIC_PARAMS].includes(name) &&
      typeof params[name] === 'string';
    return [scorer, steady(parted(params, isJudges)[1])];
  });
  const [from, to] = asArray(config.limit);
  return compact({
    ...taskSettings(steady(taskArgsOf(spec)[0])),
    ...taskSettings(
      compact({
        task_version: spec.task_version || null,
        sample_range: from ? `${from}-${to}` : null,
        scorers: Object.fromEntries(scorers),
        metrics: steady(measures.options),
        model_roles: rolesOf(spec, measures)[0],
        score_on_error: config.score_on_error || null,
        // The best of ten attempts is an easier test than the best of two.
        epochs: asArray(config.epochs_reducer).some((reducer) => reducer !== 'mean') ? config.epochs : null,
      }),
    ),
    location: shortPath(withoutSecrets(compact({ location: asObject(spec.dataset).location })).location),
  });
}
