/** Joins `per_instance_stats.json`, which has the scores, with `scenario_state.json`, which has the texts. */
import { Problem } from '@/lib/domain/errors';
import type { Json, JsonObject, Sample } from '@/lib/domain/records';
import type { InputFile } from '../format';
import { asArray, asCount, asNumber, asObject, asText, isObject, member, oneOrAll } from '../parsing/json';
import type { JsonPath } from '../parsing/json-scanner';
import { openJson } from '../parsing/json-stream';
import { choiceKey } from '../recording/question';
import { entryOf } from '../recording/tally';
import { reasonedReply, splitThinking } from '../recording/thinking';
import { stopReasonTag, toTurns } from '../recording/turns';
import { metricOf, USAGE } from './metrics';
import { datasetOf, type Spec } from './spec';

export interface Scored {
  dataset: string;
  sample: Sample;
  /** The option that was chosen by likelihood. */
  chosen?: number;
}

/** What the requests tell of the run as a whole. */
export interface Requests {
  /** Epoch seconds. */
  first: number;
  verdicts: number;
  parsed: number;
}

const keyOf = (id: Json | undefined, trial: Json | undefined) => `${trial ?? 0} ${id}`;

async function* recordsOf(file: InputFile, at: JsonPath): AsyncGenerator<JsonObject[]> {
  const [list] = (await openJson(file, [at])).collections;
  if (!list?.isArray) throw new Problem('invalid', `${file.name}: expected a list of ${at[0] ?? 'instances'}`);
  for await (const entries of list.entries()) yield entries.map(({ value }) => asObject(value));
}

/** Each metric class lists every instance anew, so an instance's scores are known only at the file's end. */
export async function readScores(file: InputFile, spec: Spec): Promise<Map<string, Scored>> {
  const scored = new Map<string, Scored>();
  const ids = new Map<string, [id: string, factor: number] | undefined>();
  const datasets = new Map<string, string>();
  const idOf = (name: string): [string, number] | undefined => {
    const metric = metricOf(spec, name);
    return metric ? [metric.id, 1] : USAGE.get(name);
  };
  for await (const records of recordsOf(file, [])) {
    for (const { instance_id, train_trial_index, perturbation, stats } of records) {
      const [item, all] = [asText(instance_id), asArray(stats)];
      if (item === null) throw new Problem('invalid', `${file.name}: an entry has no instance_id`);
      if (perturbation || all.length === 0) continue;
      const context = asObject(asObject(all[0]).name);
      const own = entryOf(scored, keyOf(item, train_trial_index), () => ({
        dataset: entryOf(datasets, `${context.split} ${context.sub_split}`, () => datasetOf(spec, context)),
        sample: { item, repeat: asCount(train_trial_index) ?? 0, scores: {} },
      }));
      for (const stat of all) {
        const { name: label, mean } = asObject(stat);
        const { name } = asObject(label);
        if (typeof mean !== 'number' || typeof name !== 'string') continue;
        if (name === 'predicted_index') own.chosen = mean;
        const target = entryOf(ids, name, () => idOf(name));
        if (target) own.sample.scores[target[0]] = mean * target[1];
      }
    }
  }
  return scored;
}

/** Early releases hold an input or a reference as bare text. */
const textOf = (value: Json | undefined) => (isObject(value) ? (asText(value.text) ?? value) : (value ?? null));

/** The reasons in the annotations, whatever their depth. An annotator leaves a score that it could not parse empty. */
function reasonsIn(annotations: Json | undefined, requests: Requests, under = ''): string[] {
  return Object.entries(asObject(annotations)).flatMap(([name, value]) => {
    if (isObject(value)) return reasonsIn(value, requests, name);
    if (/(?:^|_)score$/.test(name)) {
      requests.verdicts += 1;
      requests.parsed += Number(value !== null);
    }
    return /reasoning|explanation/.test(name) && asText(value) ? `${under} ${name}: ${value}`.trim() : [];
  });
}

function addTexts(sample: Sample, state: JsonObject, chosen: number | undefined): void {
  const [instance, request, result] = [asObject(state.instance), asObject(state.request), asObject(state.result)];
  const references = asArray(instance.references).map(asObject);
  const options = references.map(({ output }) => textOf(output));
  const right = options.filter((_, at) => asArray(references[at]!.tags).includes('correct'));
  // Where the prompt letters the options, the model answers with a letter.
  const letters = Object.entries(asObject(state.output_mapping)).filter(([, option]) => right.includes(option));
  const expected = letters.length > 0 ? letters.map(([letter]) => letter) : right;
  const asked = textOf(instance.input);
  sample.question = choiceKey(asked, options);
  sample.expected = oneOrAll(expected);
  // Such a request holds one option, and its completion only echoes the prompt.
  if (typeof state.reference_index === 'number') {
    Object.assign(sample, { input: asked, output: options[chosen ?? -1] });
    return;
  }
  const completion = asObject(asArray(result.completions)[0]);
  const reply = typeof completion.text === 'string' ? completion.text.trim() : undefined;
  const thought = asText(asObject(completion.thinking).text);
  sample.input = toTurns(request.messages) ?? asText(request.prompt) ?? asked;
  // HELM allows one token for a letter, so a reply that names an option is whole however it ended.
  const isWhole = reply !== undefined && member(state.output_mapping, reply) !== undefined;
  sample.tags = stopReasonTag(isWhole ? 'stop' : asObject(completion.finish_reason).reason);
  Object.assign(sample, thought ? reasonedReply(thought, reply ?? '') : splitThinking(reply));
}

/** Takes each instance out of `scored` as it gets its texts. `explained` is the metric that a judge's reasons go under. */
export async function* withTexts(
  file: InputFile,
  spec: Spec,
  { scored, requests, explained }: { scored: Map<string, Scored>; requests: Requests; explained?: string },
): AsyncGenerator<Scored[]> {
  const done = new Set<string>();
  for await (const states of recordsOf(file, ['request_states'])) {
    yield states.flatMap((state) => {
      const [instance, result] = [asObject(state.instance), asObject(state.result)];
      requests.first = Math.min(requests.first, asNumber(result.request_datetime) || Infinity);
      const [item, key] = [asText(instance.id), keyOf(instance.id, state.train_trial_index)];
      if (item === null || instance.perturbation || done.has(key)) return [];
      done.add(key);
      const own = scored.get(key);
      scored.delete(key);
      const sample: Sample = own?.sample ?? { item, repeat: asCount(state.train_trial_index) ?? 0, scores: {} };
      addTexts(sample, state, own?.chosen);
      // HELM scores a request that a provider refused as an empty answer, and so it counts here.
      const error = asText(result.error);
      if (error && own) sample.tags = { ...sample.tags, stop_reason: 'error' };
      else if (error) sample.error = error;
      const reasons = reasonsIn(state.annotations, requests);
      if (explained && reasons.length > 0) sample.explanations = { [explained]: reasons.join('\n\n') };
      return { dataset: own?.dataset ?? datasetOf(spec, instance), sample };
    });
  }
}
