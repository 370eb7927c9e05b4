/** A share of 0/1 scores, from 0 to 1, and how many there were. */
export interface Rate {
  share: number;
  n: number;
}

/** Farrington and Manning's score statistic for two independent rates: about standard normal if B minus A is truly `delta`. */
export function ratesStatistic(a: Rate, b: Rate, delta: number): number {
  const excess = b.share - a.share - delta;
  if (excess === 0) return 0;
  const ofB = likeliestShareOfB(a, b, delta);
  const ofA = ofB - delta;
  return excess / Math.sqrt(Math.max(0, (ofA * (1 - ofA)) / a.n + (ofB * (1 - ofB)) / b.n));
}

/** Given the difference, the likelihood peaks at the middle root of a cubic. */
function likeliestShareOfB(a: Rate, b: Rate, delta: number): number {
  const ratio = a.n / b.n;
  const cubic = 1 + ratio;
  const square = -(cubic + b.share + ratio * a.share + delta * (ratio + 2)) / cubic;
  const linear = (delta * delta + delta * (2 * b.share + cubic) + b.share + ratio * a.share) / cubic;
  const constant = (-b.share * delta * (1 + delta)) / cubic;
  const v = (square / 3) ** 3 - (square * linear) / 6 + constant / 2;
  const u = Math.sqrt(Math.max(0, (square / 3) ** 2 - linear / 3));
  const angle = u === 0 ? 0 : Math.acos(Math.max(-1, Math.min(1, v / u ** 3)));
  const root = 2 * u * Math.cos((Math.PI + angle) / 3) - square / 3;
  return Math.max(0, delta, Math.min(1, 1 + delta, root));
}
