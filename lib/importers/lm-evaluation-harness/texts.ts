import type { Json, JsonObject, Sample } from '@/lib/domain/records';
import { asArray, asCount, asNumber, asObject, asScore, isObject, tryParseJson } from '../parsing/json';
import { contentText } from '../recording/parts';
import { toTurns, turnsOrText } from '../recording/turns';

export type Texts = Pick<Sample, 'input' | 'expected' | 'output' | 'tags'>;

/** What the model was asked and what it said, from a sample record of any version. */
export function textsOf(record: JsonObject): Texts {
  if (!('resps' in record) && 'logit_0' in record) return writeOutTexts(record);
  const requests = requestsOf(record.arguments);
  const replies = asArray(record.resps).map((reply) => (Array.isArray(reply) ? reply : [reply]));
  const [context, continuation] = requests[0] ?? [];
  const input = context === undefined ? record.doc : promptOf(context);

  if (typeof continuation !== 'string') {
    const all = replies.flat();
    if (requests[0]?.length === 1) return { input, output: { log_likelihood: asNumber(all[0]) } };
    const blank = typeof record.target === 'string' && record.target.trim() === '';
    return { input, expected: blank ? undefined : record.target, output: all.length > 1 ? all : all[0] };
  }
  const likelihoods = replies.map(([reply]) => asNumber(Array.isArray(reply) ? reply[0] : reply));
  if (requests.length === 1) {
    const greedy = asScore(asArray(replies[0]?.[0])[1]) === 1;
    return {
      input,
      expected: continuation.trim(),
      output: { log_likelihood: likelihoods[0] ?? null, most_likely: greedy },
    };
  }
  // `acc_mutual_info` asks for every option a second time, without the question.
  const options = context === '' ? requests : requests.filter(([other]) => other !== '');
  if (options.every(([other]) => other === context)) {
    return {
      input,
      ...choose(
        options.map(([, option]) => contentText(option).trim()),
        likelihoods,
        record.target,
        record,
      ),
    };
  }
  // Here the options are different beginnings for one ending, as in WinoGrande.
  const { start, endings } = splitOptions(options.map(([beginning]) => contentText(beginning)));
  return {
    input: `${start}___${continuation}`,
    ...choose(endings, likelihoods, undefined, { acc: record.acc ?? null }),
  };
}

function requestsOf(given: Json | undefined): Json[][] {
  const requests = isObject(given) ? Object.values(given) : asArray(given);
  // The first 0.4 builds logged a generation's only request without a list around it.
  if (typeof requests[0] === 'string') return [requests];
  return requests.map((request) => (Array.isArray(request) ? request : Object.values(asObject(request))));
}

/** A chat API's prompt is a list that holds the messages as JSON text. */
function promptOf(context: Json): Json {
  const prompt =
    Array.isArray(context) && context.length === 1 && typeof context[0] === 'string' ? context[0] : context;
  return typeof prompt === 'string' ? turnsOrText(prompt) : (toTurns(prompt) ?? prompt);
}

/** 0.3 joins context and option in `prompt_<i>`, with a likelihood or a generated text in `logit_<i>`. */
function writeOutTexts(record: JsonObject): Texts {
  const prompts: string[] = [];
  while (`prompt_${prompts.length}` in record) prompts.push(contentText(record[`prompt_${prompts.length}`]));
  if (prompts.length < 2 || typeof record.logit_0 !== 'number') {
    return { input: prompts[0], expected: record.truth, output: record.logit_0 };
  }
  const { start, endings } = splitOptions(prompts);
  const likelihoods = prompts.map((_, index) => asNumber(record[`logit_${index}`]));
  return { input: start.trimEnd(), ...choose(endings, likelihoods, record.truth, record) };
}

/** The whole words that all texts begin with, and what follows in each. */
function splitOptions(texts: string[]): { start: string; endings: string[] } {
  const [first = ''] = texts;
  let length = 0;
  while (length < first.length && texts.every((text) => text[length] === first[length])) length += 1;
  length = first.slice(0, length).lastIndexOf(' ') + 1;
  return { start: first.slice(0, length), endings: texts.map((text) => text.slice(length).trim()) };
}

function indexOfMost(values: (number | null)[]): number {
  return values.reduce<number>(
    (best, value, index) => (value !== null && value > (values[best] ?? -Infinity) ? index : best),
    -1,
  );
}

/** `acc` takes the likeliest option, and `acc_norm` the likeliest per character. */
function choose(options: string[], given: (number | null)[], target: Json | undefined, record: JsonObject): Texts {
  const likelihoods = given.slice(0, options.length);
  const likeliest = indexOfMost(likelihoods);
  const byLength = likelihoods.map(
    (value, index) => value && value / options[index]!.replace(/[\uDC00-\uDFFF]/g, '').length,
  );
  const normalised = 'acc_norm' in record ? indexOfMost(byLength) : likeliest;
  const chosen = 'acc' in record ? likeliest : normalised;
  const correct = asScore('acc' in record ? record.acc : record.acc_norm);
  return {
    expected: expectedOption(options, target, chosen, correct),
    output: options[chosen],
    tags: normalised === chosen ? undefined : { 'answer (acc_norm)': options[normalised] ?? '' },
  };
}

function expectedOption(
  options: string[],
  target: Json | undefined,
  chosen: number,
  correct: number | null,
): Json | undefined {
  if (target === undefined) {
    if (correct === 1) return options[chosen];
    return correct === 0 && options.length === 2 ? options[1 - chosen] : undefined;
  }
  const listed = typeof target === 'string' && /^\[[\d, ]+\]$/.test(target) ? tryParseJson(target) : { value: target };
  if ('value' in listed && Array.isArray(listed.value))
    return listed.value.map((one) => options[asCount(one) ?? -1] ?? one);
  const text = typeof target === 'string' ? target.trim() : target;
  const index = asCount(target) ?? -1;
  // Targets are written as text, so "2" may be the third option or the option "2". The score settles which.
  const contradicted = correct !== null && (index === chosen) !== (correct === 1);
  return contradicted && options.includes(text as string) ? text : (options[index] ?? text);
}
