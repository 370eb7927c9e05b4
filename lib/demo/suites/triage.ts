import type { Sample } from '@/lib/domain/records';
import { flag, times } from '../numbers';
import { Random } from '../random';
import { itemId, type ScoringPass, type Suite } from '../suite';
import { HOSTED, levelOn, usage, withInstruction } from '../systems';
import { agentTurns } from './triage-agent';

const DATASET = 'orrery_triage_v1_labelled';
const SERVICES = ['billing', 'search', 'uploads', 'scheduler', 'mailer'];
const SIGNALS = {
  file: ['NullReference in the invoice formatter', 'the retry queue grows without draining'],
  escalate: ['writes are failing in two regions', 'checksums differ between replicas'],
  dismiss: ['one timeout during a planned restart', 'a health probe was slow once'],
  cleanup: ['alerts from a retired test host', 'a stale monitor for a removed job'],
};
type Action = keyof typeof SIGNALS;
type Decision = Action | 'none';
const MISTAKEN: Record<Action, Action> = { file: 'dismiss', escalate: 'cleanup', dismiss: 'file', cleanup: 'escalate' };
const isReal = (decision: Decision) => decision === 'file' || decision === 'escalate';

/** The team added metrics as it went, so each is recorded from some system onwards. */
const FIRST_WITH = { prices: 19, no_decision: 23, deferred: 51 };
/** Ran through a gateway that sent no bill. */
const UNBILLED = [24, 30];

function signals() {
  const random = new Random(DATASET);
  return times(240, (index) => {
    const label = random.pick<Action>(['file', 'file', 'escalate', 'dismiss', 'dismiss', 'dismiss', 'cleanup']);
    const service = random.pick(SERVICES);
    const text = `[${service}] ${random.pick(SIGNALS[label])} (events in the last hour: ${random.integer(1, 400)})`;
    const tags = { service, kind: isReal(label) ? 'real problem' : 'noise' };
    return { item: itemId(index), label, text, difficulty: random.next(), tags };
  });
}

function outcome(decision: Decision, label: Action) {
  const missed = flag(isReal(label) && !isReal(decision));
  const alarmed = flag(!isReal(label) && (isReal(decision) || decision === 'none'));
  return { correct: flag(decision === label), missed, alarmed, escalated: flag(decision === 'escalate') };
}

/** `proposed` is the model's own answer, and `final` what the safety rules made of it. */
function decisionScores(proposed: Decision, final: Decision, label: Action, priced: boolean): Sample['scores'] {
  const [own, ruled] = [outcome(proposed, label), outcome(final, label)];
  const scores = {
    correct: ruled.correct,
    false_dismiss: ruled.missed,
    false_alarm: ruled.alarmed,
    escalated: ruled.escalated,
    model_correct: own.correct,
    model_false_dismiss: own.missed,
    model_false_alarm: own.alarmed,
    model_escalated: own.escalated,
  };
  if (!priced) return scores;
  return Object.assign(scores, {
    triage_cost: 5 * ruled.missed + ruled.alarmed,
    triage_cost_p3: 3 * ruled.missed + ruled.alarmed,
    triage_cost_p10: 10 * ruled.missed + ruled.alarmed,
    model_triage_cost: 5 * own.missed + own.alarmed,
  });
}

const SYSTEMS = [
  ...HOSTED.map((system) => ({ ...system, skill: system.skill - 0.2 })),
  ...HOSTED.map((system) => withInstruction(system, 'runbook', 'Follow the on-call runbook.', -0.12)),
  ...HOSTED.slice(4).map((system) => withInstruction(system, 'probes', 'Ask for probes before you decide.', -0.05)),
  ...HOSTED.slice(9).map((system) => withInstruction(system, 'examples', 'Eight worked examples follow.')),
];

/** Each revision of the labels corrects a few more of them. */
function relabelled(revision: number, from: number, to: number): ScoringPass {
  return {
    scoring: `labels-r${revision}`,
    systems: SYSTEMS.slice(from, to),
    rescore(sample) {
      const { proposed, final } = sample.output as { proposed: Decision; final: Decision };
      const label = sample.expected as Action;
      const expected = Number(sample.item) % 60 < revision - 1 ? MISTAKEN[label] : label;
      return {
        ...sample,
        turns: undefined,
        expected,
        scores: { ...sample.scores, ...decisionScores(proposed, final, expected, true) },
      };
    },
  };
}

export function alertTriage(): Suite {
  const items = signals();
  return {
    code: 'triage',
    dataset: DATASET,
    primary: 'triage_cost',
    prompt: 'Decide what to do with this error signal: file, escalate, dismiss or cleanup.\n\n{{signal}}',
    daysAgo: [33, 2],
    systems: SYSTEMS,
    attempt(system, random) {
      const position = SYSTEMS.indexOf(system);
      const level = levelOn(DATASET, system, [0.62, 0.93]);
      return items.map(({ item, label, text, difficulty, tags }) => {
        const room = level + random.noise(0.01 + (0.93 - level) * 0.3) - difficulty;
        const silent = position >= FIRST_WITH.no_decision && room < 0 && random.chance(0.06);
        const answer = room > 0 ? label : MISTAKEN[label];
        const proposed = silent ? 'none' : answer;
        const final = label === 'escalate' && !silent && room > -0.1 ? label : proposed;
        const probes = random.integer(0, system.name.endsWith('+probes') ? 5 : 2);
        const promptTokens = 700 + probes * 380 + (system.instruction?.length ?? 0) * 20;
        const { reasoning_tokens: _, truncated: __, ...scores } = usage(system, random, promptTokens, 45 + probes * 30);
        Object.assign(scores, decisionScores(proposed, final, label, position >= FIRST_WITH.prices));
        scores.n_probes = probes;
        scores.table_miss = flag(random.chance(probes * 0.02));
        if (position >= FIRST_WITH.no_decision) scores.no_decision = flag(silent);
        if (position >= FIRST_WITH.deferred) scores.deferred = flag(silent && probes > 1);
        if (UNBILLED.includes(position)) delete scores.cost_usd;
        const turns = system.name.endsWith('+probes')
          ? agentTurns(system.name + item, tags.service, probes, proposed)
          : undefined;
        return { item, input: text, expected: label, output: { proposed, final }, turns, scores, tags };
      });
    },
    passes: [relabelled(2, 9, 34), relabelled(3, 0, 69), relabelled(4, 0, 76), relabelled(5, 0, 83)],
  };
}
