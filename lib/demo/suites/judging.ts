import { USAGE_METRICS } from '@/lib/domain/metric-id';
import type { Sample } from '@/lib/domain/records';
import { clamp, round, sum } from '../numbers';
import type { ScoringPass } from '../suite';
import type { DemoSystem } from '../systems';

/** By metric id: the invented model behind each judge, how generous it is, and how often its verdict is unreadable. */
const JUDGES = {
  judge_gemma_l: { model: 'assayer-open', bias: 0.2, unreadable: 0.005 },
  judge_qwen_s: { model: 'assayer-small', bias: 0.45, unreadable: 0.04 },
  judge_anthropic_l: { model: 'arbiter-one', bias: -0.15, unreadable: 0 },
  judge_openai_l: { model: 'arbiter-two', bias: 0, unreadable: 0 },
};
type JudgeId = keyof typeof JUDGES;

const RUBRIC = 'Grade the summary from 1 to 5 for how fully and faithfully it gives the main points of the article.';
/** By grade. */
const REASONS = [
  'It gives none of the main points.',
  'It gives one main point, among details that do not matter.',
  'It gives most of the main points, at some length.',
  'It gives the main points, with a few words to spare.',
  'It gives every main point, and nothing else.',
];
const CALL_METRICS = [...USAGE_METRICS, 'reasoning_tokens', 'truncated'];

/** A judged sample keeps the figures of the call that wrote it. */
function judged(sample: Sample, verdicts: Sample['scores']): Sample {
  for (const metric of CALL_METRICS) if (metric in sample.scores) verdicts[metric] = sample.scores[metric]!;
  return { ...sample, scores: verdicts };
}

export function gradingPanel(scoring: string, systems: DemoSystem[], panel: JudgeId[], validated = true): ScoringPass {
  const suffix = validated ? '' : '_unvalidated';
  const overall = `judge_score${suffix}`;
  const members = panel.map((id) => ({ model: JUDGES[id].model, rubric: RUBRIC, validated, metrics: [id + suffix] }));
  const mean = {
    model: `mean of ${members.map(({ model }) => model).join(', ')}`,
    rubric: 'The mean of the grades that could be read.',
    validated,
    metrics: [overall],
  };
  return {
    scoring,
    systems,
    primary: overall,
    judges: [...members, mean],
    rescore(sample, random) {
      const deserved = 1.2 + 2.6 * sample.scores.coverage! + sample.scores.concision!;
      const verdicts: Sample['scores'] = {};
      const grades = panel.flatMap((id) => {
        if (random.chance(JUDGES[id].unreadable)) return [];
        const grade = Math.round(clamp(deserved + JUDGES[id].bias + random.noise(0.35), 1, 5));
        verdicts[id + suffix] = grade;
        return grade;
      });
      verdicts[overall] = grades.length > 0 ? round(sum(grades) / grades.length) : null;
      const explanations = Object.entries(verdicts).flatMap(([id, grade]) =>
        grade ? [[id, REASONS[Math.round(grade) - 1]!]] : [],
      );
      return { ...judged(sample, verdicts), explanations: Object.fromEntries(explanations) };
    },
  };
}

export function headToHead(systems: DemoSystem[]): ScoringPass {
  const rubric = 'Of these two summaries, choose the one that gives the main points of the article better.';
  return {
    scoring: 'head-to-head',
    systems,
    primary: 'judge_won',
    judges: [{ model: JUDGES.judge_openai_l.model, rubric, validated: true, metrics: ['judge_won'] }],
    rescore: (sample, random) =>
      judged(sample, {
        judge_won: Math.round(8 * clamp(sample.scores.coverage! - 0.15 + random.noise(0.12), 0, 1)) / 8,
      }),
  };
}
