/** Findings on a million samples that have something to find of every kind. */
import { Random } from '@/lib/demo/random';
import type { Sample } from '@/lib/domain/records';
import type { Explanation } from '@/lib/services/views/findings/types';
import { passage } from '../data/text';
import type { Section } from '../harness/context';
import { json } from '../harness/http';
import { keptStore } from '../harness/kept';
import { withServer } from '../harness/processes';
import { atMost, count, memory, time } from '../harness/table';
import { timeAfterWrite } from '../harness/touch';
import { loadSamples } from '../stores/load';

const SAMPLES = 1_000_000;
const CLASSES = ['A', 'B', 'C', 'D'];
const KINDS = ['same_error', 'same_output', 'truncated', 'constant_answer', 'weak_slice'];

function* samples(): Generator<Sample> {
  const random = new Random('findings');
  for (let at = 0; at < SAMPLES; at++) {
    const [subset, language, expected] = [
      `topic_${at % 50}`,
      `language_${random.integer(1, 12)}`,
      random.pick(CLASSES),
    ];
    const sample = {
      item: `q${at}`,
      subset,
      expected,
      tags: { language, level: String(at % 3) },
      scores: { correct: 0 },
    };
    const fate = random.next();
    if (fate < 0.01) yield { ...sample, error: `Request ${at} timed out.` };
    else if (fate < 0.03) yield { ...sample, output: `I cannot help with case ${at}.` };
    else {
      const knows = random.chance(language === 'language_7' ? 0.5 : 0.75);
      const extracted = subset === 'topic_9' ? 'C' : knows ? expected : random.pick(CLASSES);
      const tags = { ...sample.tags, extracted, stop_reason: fate < 0.04 ? 'max_tokens' : 'stop' };
      yield {
        ...sample,
        tags,
        output: passage('latin', 150, random.next()),
        scores: { correct: Number(extracted === expected) },
      };
    }
  }
}

export const section: Section = {
  async run(bench) {
    const work = `Findings for ${count(SAMPLES)} samples`;
    if (!bench.wants(work)) return [];
    const db = await keptStore(bench, 'findings', (store) => loadSamples(store, 'quiz', samples()));
    const isRight = json<Explanation>(({ findings }) =>
      KINDS.every((kind) => findings.some((own) => own.kind === kind)),
    );
    return withServer(db, async (server) => {
      const { first, warm } = await timeAfterWrite(
        server,
        { work, path: '/api/v1/reports/quiz/findings', isRight },
        'quiz',
      );
      const held = server.residentMib();
      const cells = { First: time(first), Afresh: time(warm), Memory: memory(held) };
      const targets = [atMost(200, warm, time), atMost(300e6 / 2 ** 20, held, memory)];
      return [{ id: 'findings', rows: [{ work, ms: warm, cells, targets }] }];
    });
  },
};
