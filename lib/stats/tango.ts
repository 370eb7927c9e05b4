import { bisect } from './bisect';
import { Z_975 } from './quantiles';
import type { Interval } from './summary';

/** Two arms' 0/1 scores on `n` shared items: those that only the second got, and those that only the first did. */
export interface Discordance {
  wins: number;
  losses: number;
  n: number;
}

/** Tango's score statistic: about standard normal if the true difference is `delta`, and falling as `delta` grows. */
export function tangoStatistic({ wins, losses, n }: Discordance, delta: number): number {
  const excess = wins - losses - n * delta;
  if (excess === 0) return 0;
  const b = -wins - losses + (2 * n - wins + losses) * delta;
  const c = -losses * delta * (1 - delta);
  // The most likely rate of losses, given that difference.
  const lossRate = (Math.sqrt(Math.max(0, b * b - 8 * n * c)) - b) / (4 * n);
  return excess / Math.sqrt(Math.max(0, n * (2 * lossRate + delta * (1 - delta))));
}

/** The 95% interval of a difference of shares: every `delta` that a score test does not reject. */
export function scoreInterval(observed: number, statistic: (delta: number) => number): Interval {
  const isRejected = (delta: number) => Math.abs(statistic(delta)) > Z_975;
  return [bisect(observed, -1, isRejected), bisect(observed, 1, isRejected)];
}

export function tangoInterval(counts: Discordance): Interval {
  return scoreInterval((counts.wins - counts.losses) / counts.n, (delta) => tangoStatistic(counts, delta));
}
