/** What-if changes as an address holds them. Limits read `latency_ms:2000,false_alarm:baseline,cost_usd:none`. */

/** As a what-if's baseline, this removes the goal's own. The brackets leave `none` free to name a system. */
export const NO_BASELINE = '(none)';

/** `none` lifts the goal's own limit. */
export type WhatIfLimit = number | 'baseline' | 'none';

// Metric ids may hold colons and commas themselves, so an entry ends at the first thing that reads as a limit.
const ENTRY = /(.+?):(baseline|none|-?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)(?:,|$)/gy;

/** Null where the text is not a list of limits. */
export function parseLimits(text: string): Map<string, WhatIfLimit> | null {
  const limits = new Map<string, WhatIfLimit>();
  let read = 0;
  for (const [entry, metric, limit] of text.matchAll(ENTRY)) {
    if (limit === 'baseline' || limit === 'none') limits.set(metric!, limit);
    else if (Number.isFinite(Number(limit))) limits.set(metric!, Number(limit));
    else return null;
    read += entry.length;
  }
  return read === text.length ? limits : null;
}

export function writeLimits(limits: Map<string, WhatIfLimit>): string {
  return [...limits].map(([metric, limit]) => `${metric}:${limit}`).join(',');
}
