/** A million samples as the flat JSON Lines that an analyst would load into a notebook. */
import { Random } from '@/lib/demo/random';
import { passage } from '../data/text';
import { appendJsonLines } from './write';

export const DATASET = 'articles';
export const TOPICS = 30;
/** In one input of 5,000. All of its letters are common, so an index of letters would not find it. */
export const RARE_WORD = 'lighthouse';
export const COMMON_WORD = 'ba';
/** The output of one failure in ten. */
export const REFUSAL = 'I cannot help with that.';

function* rowsOf(system: string, items: number, skill: number) {
  const [questions, answers] = [new Random('questions'), new Random('answers', system)];
  for (let at = 0; at < items; at++) {
    const [input, topic, difficulty] = [
      passage('latin', 200, questions.next()),
      questions.integer(1, TOPICS),
      questions.next(),
    ];
    const correct = (answers.chance(0.2) ? answers.next() : difficulty) < skill;
    yield {
      ...{ task: system, system, dataset: DATASET, item: `q${at}` },
      ...{ input: at % 5000 === 77 ? `${input} ${RARE_WORD}` : input, expected: 'ABCD'[at % 4], topic: `t${topic}` },
      output: !correct && answers.chance(0.1) ? REFUSAL : passage('latin', 150, answers.next()),
      ...{ correct: Number(correct), f1: answers.integer(0, 10_000) / 10_000 },
      cost_usd: Math.round(skill * answers.next() * 10_000) / 1e6,
      ...{ latency_ms: answers.integer(200, 3000), tokens_out: answers.integer(0, 400) },
    };
  }
}

/** The systems `s0` and up, each a little better than the last, on the same items. The last gets 80% right. */
export function writeSystems(path: string, systems: number, items: number): void {
  for (let at = 0; at < systems; at++)
    appendJsonLines(path, rowsOf(`s${at}`, items, 0.8 - (systems - 1 - at) / 100), (row) => row);
}
