/** What a name suggests, where a table does not say what it is. */
import { builtInMetric } from '@/lib/domain/built-in-metrics';
import { isAmount } from '@/lib/domain/metric-id';
import { soundsLikeMetric } from '../names';

const anyOf = (names: string) => `(?:${names.trim().split(/\s+/).join('|')})`;

const MODEL = new RegExp(
  `(?<![a-z])${anyOf(`
    (?:chat)?gpt claude opus sonnet haiku gemini gemma palm (?:code|tiny)?llama mi[sx]tral qwen qwq deepseek grok falcon
    vicuna zephyr olmo pythia bloom (?:ro|de|distil)?berta? whisper kimi (?:chat)?glm internlm nemotron granite davinci
    command-[ar] phi-?\\d yi-\\d+b? t5 o[134](?!\\d) \\d+(?:\\.\\d+)?b
  `)}(?![a-z])`,
  'i',
);

const BENCHMARK = new RegExp(
  `(?<![a-z])${anyOf(`
    c?mmlu(?:[-_]pro)? gsm[-_]?8k mgsm math[-_]?500 aime(?:[-_]?\\d+)? hellaswag winogrande arc(?:[-_](?:c|e|challenge|easy))?
    human_?eval mbpp bbh musr ifeval gpqa mmmu boolq piqa siqa lambada squad(?:_?v2)? (?:super)?glue ceval agieval xnli
    (?:truthful|trivia|openbook|commonsense|hotpot|simple|med|pubmed|chart|docv)_?qa alpaca_?eval arena[-_]hard
    (?:swe|mt|big|live|livecode|long)[-_]?bench librispeech
  `)}(?![a-z])`,
  'i',
);

const GENERIC_WORD = new RegExp(
  `^${anyOf(`
    results? outputs? predictions? preds? responses? answers? generations? scores? scored metrics? samples? details?
    evals? evaluations? evaluated graded judged summary report data table final all ragas leaderboard
  `)}$`,
  'i',
);

export const looksLikeModel = (name: string) => MODEL.test(name);

/** The well-known benchmark that a name holds, as it is spelled there. */
export const benchmarkIn = (name: string) => BENCHMARK.exec(name)?.[0];

/** Without the words at its ends that any file could have, such as `results`. */
export function tellingPart(name: string): string {
  const words = name.split(/(?<=[-_. ])/);
  const tells = (word: string) => /[^-_. ]/.test(word) && !GENERIC_WORD.test(word.replace(/[-_. ]$/, ''));
  return words
    .slice(words.findIndex(tells), words.findLastIndex(tells) + 1)
    .join('')
    .replace(/[-_. ]$/, '');
}

/** A measure of how good an answer is, which no price list has. */
export function namesQuality(name: string): boolean {
  if (isAmount(name) || /latency|cost|tokens|loss/.test(name)) return false;
  const known = builtInMetric({ id: name, name, framework: null });
  return (
    soundsLikeMetric(name) || Boolean(known && (known.kind || known.better === 'higher')) || /win_?rate/.test(name)
  );
}
