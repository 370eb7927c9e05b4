/** Invented judges and people, whose true agreement and true mean are known. */
import { Random } from '@/lib/demo/random';
import { measureAgreement } from '@/lib/domain/measure-agreement';
import { nextRound } from '@/lib/domain/validation';
import { cellsOf } from '@/lib/stats/agreement';
import { correctJudge } from '@/lib/stats/corrected-judge';

export interface Rater {
  /** The mean that people give. */
  truth: number;
  isGraded: boolean;
  pair(random: Random): [judge: number, human: number];
}

/** People pass `truth` of the samples. The judge passes `lenient` of those that they fail, and fails `harsh` of the rest. */
export function verdicts(truth: number, lenient: number, harsh: number): Rater {
  return {
    ...{ truth, isGraded: false },
    pair(random) {
      const human = random.chance(truth);
      return [Number(human ? !random.chance(harsh) : random.chance(lenient)), Number(human)];
    },
  };
}

const grades: Rater = {
  ...{ truth: 3, isGraded: true },
  pair(random) {
    const human = random.integer(1, 5);
    return [Math.min(5, Math.max(1, Math.round(human + 0.6 + random.noise(0.7)))), human];
  },
};

export const BIASED = {
  'Passes 40% of failures': verdicts(0.6, 0.4, 0.05),
  'Fails 25% of passes': verdicts(0.8, 0.02, 0.25),
  'Passes 10% of failures, and errs no other way': verdicts(0.6, 0.1, 0),
  'Grades 1 to 5, 0.6 too high': grades,
};

/** Its kappa with people is `kappa`: that often it copies them, and otherwise it guesses at their rate. */
export const withKappa = (kappa: number, rate: number) => verdicts(rate, (1 - kappa) * rate, (1 - kappa) * (1 - rate));

/** Grades whose rank correlation with people's is `correlation`, in the same way. Most of them are 5. */
export function withCorrelation(correlation: number): Rater {
  const grade = (random: Random) => (random.chance(0.5) ? 5 : random.integer(1, 5));
  return {
    ...{ truth: 4, isGraded: true },
    pair(random) {
      const human = grade(random);
      return [random.chance(correlation) ? human : grade(random), human];
    },
  };
}

function shareOf(trials: number, seed: string, happens: (random: Random) => boolean): number {
  const random = new Random(seed);
  return Array.from({ length: trials }, () => happens(random)).filter(Boolean).length / trials;
}

/** How often the corrected interval holds the truth, with `labels` of `total` samples labelled. */
export function coverage(rater: Rater, total: number, labels: number, trials: number): number {
  return shareOf(trials, `coverage ${total} ${labels}`, (random) => {
    const pairs = Array.from({ length: total }, () => rater.pair(random));
    const mean = pairs.reduce((sum, [judge]) => sum + judge, 0) / total;
    const { ci } = correctJudge(mean, total, cellsOf(pairs.slice(0, labels)), rater.isGraded ? undefined : 1);
    return ci !== null && ci[0] <= rater.truth && rater.truth <= ci[1];
  });
}

/** How often someone who labels up to `most` samples, and stops as soon as the judge passes the bar, sees it pass. */
export function everValidated(rater: Rater, bar: number, most: number, trials: number): number {
  return shareOf(trials, `validation ${most}`, (random) => {
    const pairs = Array.from({ length: most }, () => rater.pair(random));
    for (let n = nextRound(0); n <= most; n = nextRound(n))
      if ((measureAgreement(cellsOf(pairs.slice(0, n)), rater.isGraded)?.ci[0] ?? 0) > bar) return true;
    return false;
  });
}
