import type { Json, JsonObject, Snapshot } from '@/lib/domain/records';
import { asCount, asNumber, asObject, asText, compact, member } from '../parsing/json';
import { oneLine } from '../recording/names';
import { acrossParts, beside, notNamedBy } from '../recording/sections';
import { answerSettings, fingerprint } from '../recording/settings';
import { stepIn } from '../recording/step';
import { entryOf } from '../recording/tally';
import { type Definition, readDefinition } from './definition';
import type { HarnessTask } from './tasks';

/** The harness's own order of preference. */
const NAMING_ARGUMENTS = ['peft', 'delta', 'pretrained', 'model', 'path', 'engine'];
/** The parts of `config` that have a place of their own, or that only describe the model. */
const STATED_ELSEWHERE = /^(?:model|model_(?:args|name|sha|revision|num_parameters)|num_fewshot|limit)$/;
const OWN_OPERATIONAL = /^(?:model_dtype|gen_kwargs|batch_sizes|bootstrap_iters|no_cache)$/;
const HF_BACKEND = /^(?:huggingface|hf-auto|hf-causal(?:-experimental)?)$/;

const isFilled = (object: JsonObject) => Object.keys(object).length > 0;

/** What was evaluated, and how. */
export interface Setup {
  system: string;
  /** False where the file does not say which model it is about. */
  named: boolean;
  snapshot(tasks: HarnessTask[]): Snapshot;
  step: number | undefined;
  settings(tasks: HarnessTask[]): JsonObject;
  /** The settings by which a file that states no time is known. Stores hold keys made of these, so none may be added. */
  identifying(tasks: HarnessTask[]): JsonObject;
  test(tasks: HarnessTask[]): JsonObject;
}

export function readSetup(document: JsonObject, givenSystem: string | undefined): Setup {
  const config = asObject(document.config);
  const args = parseArguments(config.model_args);
  const namingKey = NAMING_ARGUMENTS.find((key) => asText(args[key]) !== null);
  const statedName = asText(document.model_name);
  // With nothing to go by, the harness makes up a name of eight random characters for every run.
  const madeUp = namingKey === undefined && /^[a-z0-9]{8}$/.test(statedName ?? '');
  const backend = asText(config.model);
  const model =
    (madeUp ? null : statedName) ??
    asText(args[namingKey ?? '']) ??
    asText(config.model_name) ??
    asText(document.model) ??
    // Given a loaded model, the Python API puts its name where the backend's would be.
    (backend?.includes('/') ? backend : givenSystem) ??
    null;
  const revision = asText(config.model_sha) ?? asText(config.model_revision) ?? asText(args.revision);
  const chatTemplate = asText(document.chat_template);
  const instruction = asText(document.system_instruction);
  const shotsOf = (task: HarnessTask) =>
    asCount(member(document['n-shot'], task.name)) ?? asCount(task.config.num_fewshot) ?? asCount(config.num_fewshot);
  const versionOf = (task: HarnessTask) => asText(member(document.versions, task.name));
  const generationOf = (task: HarnessTask) => asObject(task.config.generation_kwargs);
  const definitions = new Map<HarnessTask, Definition>();
  const definedAs = (task: HarnessTask) => entryOf(definitions, task, () => readDefinition(task, args));
  const templateOf = (task: HarnessTask) => definedAs(task).template;
  const definitionOf = (task: HarnessTask) => definedAs(task).rest;
  const across = (tasks: HarnessTask[], part: 'settings' | 'test') =>
    acrossParts(tasks.map((task) => [task.name, definedAs(task)[part]]));
  const engine = notNamedBy(config, STATED_ELSEWHERE);

  function snapshot(tasks: HarnessTask[]): Snapshot {
    const each = (read: (task: HarnessTask) => Json) =>
      compact(Object.fromEntries(tasks.map((task) => [task.name, read(task)])));
    return compact({
      model,
      model_revision: revision,
      framework_version: asText(document.lm_eval_version),
      prompt: compact({
        system_instruction: instruction,
        shots: shared(each(shotsOf), tasks),
        templates: shared(each(templateOf), tasks),
        fewshot_as_multiturn: chatTemplate === null ? null : document.fewshot_as_multiturn,
        chat_template: chatTemplate,
      }),
      engine_args: compact({
        backend,
        model_args: args,
        ...engine,
        generation_kwargs: shared(each(generationOf), tasks),
      }),
      limit: config.limit,
      task_versions: shared(each(versionOf), tasks),
      data: each(sourceOf),
      task_definitions: shared(each(definitionOf), tasks),
      task_metadata: shared(
        each((task) => definedAs(task).metadata),
        tasks,
      ),
      model_parameters: config.model_num_parameters,
      transformers_version: document.transformers_version,
    });
  }

  function readIdentifying(tasks: HarnessTask[]): JsonObject {
    const distinct = (read: (task: HarnessTask) => Json) => {
      const values = [...new Set(tasks.map(read))].filter((value) => value !== null).sort();
      return values.length > 1 ? values.join('/') : values[0];
    };
    const printOf = (read: (task: HarnessTask) => JsonObject) => {
      const prints = new Set(
        tasks
          .map(read)
          .filter(isFilled)
          .map((part) => fingerprint(part)),
      );
      return prints.size === 0 ? null : fingerprint([...prints].sort());
    };
    const generation = [
      ...new Map(
        tasks
          .map(generationOf)
          .filter(isFilled)
          .map((kwargs) => [fingerprint(kwargs), kwargs]),
      ),
    ];
    const shots = distinct(shotsOf);
    return compact({
      ...answerSettings({
        ...args,
        [namingKey ?? 'model']: null,
        dtype:
          asText(config.model_dtype)?.replace('torch.', '') ?? (args.dtype === 'auto' ? null : (args.dtype ?? null)),
        ...parseArguments(config.gen_kwargs),
        ...(generation.length > 1 ? { generation: generation.map(([print]) => print).sort() } : generation[0]?.[1]),
        system_instruction: instruction,
      }),
      revision: revision === 'main' ? null : revision?.replace(/^([0-9a-f]{8})[0-9a-f]{32}$/, '$1'),
      shots,
      prompt: printOf(templateOf),
      definition: printOf(definitionOf),
      chat_template: chatTemplate && fingerprint(chatTemplate),
      multiturn: chatTemplate !== null && shots && document.fewshot_as_multiturn === true ? true : null,
      task_version: distinct(versionOf),
    });
  }

  const identified = new Map<string, JsonObject>();
  const identifying = (tasks: HarnessTask[]) =>
    entryOf(identified, tasks.map((task) => task.name).join('\n'), () => readIdentifying(tasks));
  const run = compact({
    backend: backend?.includes('/') ? null : backend?.replace(HF_BACKEND, 'hf'),
    ...answerSettings(engine, OWN_OPERATIONAL),
  });

  function settings(tasks: HarnessTask[]): JsonObject {
    return beside(beside(identifying(tasks), 'run', run), 'metadata', across(tasks, 'settings'));
  }

  // Results that name no model may each be another's, so they are never pooled.
  const system =
    oneLine(model ?? '', 400) || `${oneLine(backend ?? '') || 'model'} ${fingerprint(document.results ?? null)}`;
  const step = stepIn(args.revision, config.model_revision, args.subfolder, model);
  return {
    system,
    named: model !== null,
    step,
    snapshot,
    settings,
    identifying,
    test: (tasks) => across(tasks, 'test'),
  };
}

/** `a=1,b=True` or an object, as an object. */
function parseArguments(given: Json | undefined): JsonObject {
  if (typeof given !== 'string') return asObject(given);
  // A value may be JSON with commas of its own, so only a comma before a name and = ends one.
  const pairs = given.split(/,(?=\s*[\w.-]+=)/).flatMap((pair) => {
    const [, key, text = ''] = /^\s*([\w.-]+)=(.*?),?$/s.exec(pair) ?? [];
    if (key === undefined || text === 'None') return [];
    const value = /^(?:true|false)$/i.test(text) ? text.toLowerCase() === 'true' : text;
    const isNumber =
      asNumber(text) !== null && /^-?\d{1,15}(?:\.\d+)?$/.test(text) && !/^(?:revision|model|pretrained)$/.test(key);
    return [[key, isNumber ? Number(text) : value]];
  });
  return Object.fromEntries(pairs);
}

function sourceOf({ config }: HarnessTask): string {
  return [config.dataset_path, config.dataset_name, config.test_split ?? config.validation_split]
    .flatMap((part) => asText(part) ?? [])
    .join(', ');
}

/** One value where every task has the same, else the value of each. */
function shared(byTask: JsonObject, tasks: HarnessTask[]): Json {
  const values = Object.values(byTask);
  const same = values.length === tasks.length && new Set(values.map((value) => JSON.stringify(value))).size === 1;
  return same ? values[0]! : byTask;
}
