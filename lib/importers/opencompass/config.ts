import type { Json, JsonObject } from '@/lib/domain/records';
import type { InputFile } from '../format';
import { readWholeText } from '../parsing/bytes';
import { asArray, asObject, asText, isObject, objectsIn } from '../parsing/json';
import { readAssignments } from '../parsing/python-literal';

/** Other variables, such as `mmlu_datasets`, were imported but did not necessarily run. */
const WANTED = ['models', 'datasets', 'model_dataset_combinations', 'summarizer', 'judge_models', 'work_dir'];

export interface ModelConfig {
  model: JsonObject;
  datasets: Map<string, JsonObject>;
  /** Each summary group's members, which are datasets or other groups. */
  groups: Map<string, string[]>;
  judges: JsonObject[];
  workDir: string | null;
}

function modelName(model: JsonObject): string {
  const location = (asText(model.path) ?? '').split('/').slice(-2);
  return asText(model.abbr) ?? [asText(model.type), ...location].join('_');
}

function datasetName({ abbr, path, name }: JsonObject): string {
  return (
    asText(abbr) ??
    [path, name]
      .flatMap((part) => asText(part) ?? [])
      .join('_')
      .replaceAll('/', '_')
  );
}

/** What a configuration dump says of each model, by the name of the model's folders. */
export async function readConfig(file: InputFile): Promise<Map<string, ModelConfig>> {
  const config = readAssignments(await readWholeText(file), WANTED, file.name);
  const groups = new Map(
    objectsIn(asObject(config.summarizer).summary_groups).map((group) => [
      asText(group.name) ?? '',
      asArray(group.subsets).flatMap((member) => asText(Array.isArray(member) ? member[0] : member) ?? []),
    ]),
  );
  const combinations = objectsIn(config.model_dataset_combinations);
  const models = new Map<string, ModelConfig>();
  for (const combination of combinations.length > 0 ? combinations : [config]) {
    const datasets = objectsIn(combination.datasets).map((dataset) => [datasetName(dataset), dataset] as const);
    for (const model of objectsIn(combination.models)) {
      const earlier = models.get(modelName(model))?.datasets ?? [];
      models.set(modelName(model), {
        model,
        datasets: new Map([...earlier, ...datasets].filter(([name]) => name !== '')),
        groups,
        judges: objectsIn(config.judge_models),
        workDir: asText(config.work_dir),
      });
    }
  }
  return models;
}

function templateText(template: Json | undefined): string[] {
  if (typeof template === 'string') return [template];
  if (Array.isArray(template)) return template.flatMap(templateText);
  if (!isObject(template)) return [];
  return ['template', 'messages', 'begin', 'round', 'prompt', 'content', 'end'].flatMap((key) =>
    templateText(template[key]),
  );
}

export interface JudgeConfig {
  model: string | null;
  rubric: string | null;
  /** The letters by which the judge says right and wrong. */
  right: string;
  wrong: string;
}

/** Null where the dataset's evaluator is no judge. `named` is the judge that a results folder's name gives. */
export function judgeOf(config: ModelConfig | undefined, dataset: string, named: string | null): JudgeConfig | null {
  const outer = asObject(asObject(config?.datasets.get(dataset)?.eval_cfg).evaluator);
  const evaluator = isObject(outer.llm_evaluator) ? outer.llm_evaluator : outer;
  const subjective = /\bLMEvaluator$/.test(asText(evaluator.type) ?? '');
  if (named === null && !subjective && evaluator.judge_cfg === undefined) return null;
  const listed = config?.judges.find((judge) => (named === null ? subjective : judge.abbr === named));
  const judge = listed ?? asObject(evaluator.judge_cfg);
  const { true_tag, false_tag } = asObject(evaluator.dict_postprocessor);
  return {
    model: asText(judge.path) ?? asText(judge.abbr) ?? named,
    rubric: templateText(evaluator.prompt_template).join('\n\n') || null,
    right: asText(true_tag) ?? 'A',
    wrong: asText(false_tag) ?? 'B',
  };
}
