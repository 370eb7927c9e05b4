import type { Sample } from '@/lib/domain/records';
import { clamp, flag, round, times, wordsOf } from '../numbers';
import { Random } from '../random';
import { itemId, type ScoringPass, type Suite } from '../suite';
import { type DemoSystem, HOSTED, levelOn, local, rule, usage } from '../systems';
import { FIRMS, TOWNS, WEEKDAYS } from '../vocabulary';

type Writer = (town: string, firm: string, count: number) => string;
type Labels = Record<string, { subset?: string; write: Writer }>;

const NEWS: Labels = {
  World: { write: (town, _, n) => `Envoys from ${n} countries met in ${town} to reopen talks on the border treaty.` },
  Sports: { write: (town, _, n) => `${town} won the cup tie with a header ${n} minutes into the second half.` },
  Business: { write: (town, firm, n) => `${firm} raised its forecast by ${n}% after a strong quarter in ${town}.` },
  Science: { write: (town, _, n) => `A team in ${town} built a battery that keeps its charge for ${n} months.` },
};

const ENTRIES: Labels = {
  Company: { subset: 'institutions', write: (town, firm, n) => `${firm} employs ${n}0 people at its seat in ${town}.` },
  School: { subset: 'institutions', write: (town, _, n) => `${town} Academy teaches ${n}0 pupils aged 11 to 18.` },
  Village: { subset: 'places', write: (town, _, n) => `Little ${town} is a settlement of ${n}0 households.` },
  Building: { subset: 'places', write: (town, _, n) => `${town} Hall is a brick manor with ${n} rooms.` },
  Animal: { subset: 'nature', write: (town, _, n) => `The ${town} moth has a wingspan of about ${n} mm.` },
  Plant: { subset: 'nature', write: (town, _, n) => `${town} sedge grows to ${n} cm on wet ground.` },
  Film: { subset: 'works', write: (town, _, n) => `"Last Train to ${town}" is a drama shot in ${n} days.` },
  Album: { subset: 'works', write: (town, _, n) => `"Live at ${town}" is a folk record with ${n} tracks.` },
};

/** By dataset, an item whose label is wrong on purpose: every system reads it rightly, and is marked wrong. */
const MISLABELLED = new Map([['dbpedia_280', itemId(4)]]);

function topicItems(dataset: string, labels: Labels, count: number) {
  const random = new Random(dataset);
  const names = Object.keys(labels);
  const write = (label: string) => labels[label]!.write(random.pick(TOWNS), random.pick(FIRMS), random.integer(3, 44));
  return times(count, (index) => {
    const label = names[index % names.length]!;
    const decoy = random.pick(names.filter((name) => name !== label));
    const isMislabelled = MISLABELLED.get(dataset) === itemId(index);
    const difficulty = random.next() * Number(!isMislabelled);
    // Hard items mention a second topic, which is the one that a wrong answer names.
    const mixed = difficulty > 0.7;
    const text = mixed ? `${write(label)} Also on ${random.pick(WEEKDAYS)}: ${write(decoy)}` : write(label);
    const tags = { topic: label, difficulty: mixed ? 'hard: names a second topic' : 'easy: one topic' };
    const expected = isMislabelled ? decoy : label;
    return { item: itemId(index), subset: labels[label]!.subset, label, expected, decoy, difficulty, text, tags };
  });
}

function classify(dataset: string, labels: Labels, count: number, range: [number, number]): Suite['attempt'] {
  const items = topicItems(dataset, labels, count);
  return (system, random) => {
    const level = levelOn(dataset, system, range);
    const wobble = 0.008 + (range[1] - level) * 0.35;
    return items.map(({ item, subset, label, expected, decoy, difficulty, text, tags }) => {
      const room = level + random.noise(wobble) - difficulty;
      const answer = room > 0 ? label : decoy;
      const isRight = answer === expected;
      const dressed = random.chance(system.chatty ?? 0) && expected === label;
      const output = dressed ? random.pick([`**${answer}**`, `The topic of this text is ${answer}.`]) : answer;
      const words = wordsOf(output).length;
      const scores: Sample['scores'] = {
        correct: flag(isRight),
        correct_after_repair: flag(isRight && dressed),
        parsed: 1,
        answer_words: words,
        fmt_markdown: flag(output.startsWith('*')),
        fmt_verbose: flag(words > 2),
        ...usage(system, random, 60 + Math.round(text.length / 4), words + 1),
      };
      if (system.kind === 'local') scores.confidence = round(clamp(0.62 + room * 0.6 + random.noise(0.05), 0.3, 0.99));
      return { item, subset, input: text, expected, output, scores, tags };
    });
  };
}

/** Accepts the bare label alone, so answers that needed repair now count as wrong. */
function strictParser(systems: DemoSystem[]): ScoringPass {
  return {
    scoring: 'strict-parser',
    systems,
    rescore(sample) {
      const { confidence: _, ...scores } = sample.scores;
      const strict = { correct: flag(sample.output === sample.expected), parsed: flag(String(sample.output) in NEWS) };
      return { ...sample, scores: { ...scores, ...strict, correct_after_repair: 0 } };
    },
  };
}

const promptFor = (labels: Labels) =>
  `Name the main topic of the text. Reply with one of: ${Object.keys(labels).join(', ')}.\n\n{{text}}`;

const RULES = [rule('keyword-rules', 0.02), rule('word-counts', 0.15)];
const CLASSIFIERS = [
  local('pebble-zero-shot', 0.1, 45),
  local('pebble-tuned', 0.45, 14),
  local('cobble-tuned', 0.56, 38),
  local('cobble-zero-shot', 0.25, 120),
  local('grit-tuned', 0.32, 6),
  local('pebble-distilled', 0.36, 8),
  local('cobble-distilled', 0.5, 21),
];

export function newsTopics(): Suite {
  return {
    code: 'news',
    dataset: 'ag_news_200',
    primary: 'correct',
    prompt: promptFor(NEWS),
    daysAgo: [37, 9],
    systems: [...RULES, ...CLASSIFIERS, ...HOSTED],
    attempt: classify('ag_news_200', NEWS, 200, [0.64, 0.93]),
    passes: [strictParser([...RULES, ...CLASSIFIERS.slice(0, 4), ...HOSTED])],
  };
}

export function encyclopediaTopics(): Suite {
  return {
    code: 'entries',
    dataset: 'dbpedia_280',
    primary: 'correct',
    prompt: promptFor(ENTRIES),
    daysAgo: [24, 0],
    systems: [...RULES, ...CLASSIFIERS.slice(0, 3), ...HOSTED],
    attempt: classify('dbpedia_280', ENTRIES, 280, [0.76, 0.98]),
  };
}
