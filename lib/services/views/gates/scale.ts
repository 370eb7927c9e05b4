import { builtInMetric } from '@/lib/domain/built-in-metrics';
import type { GateCondition } from '@/lib/domain/definitions';
import { isNamedAsRate, percentageTest } from '@/lib/domain/scale';
import { scaleSigns } from '@/lib/services/reading/arms/scale';
import type { OpenMetric } from '@/lib/services/reading/task/open-task';
import type { Finding } from './types';

export const isPercentage = ({ reading, summary }: OpenMetric) => percentageTest(reading.id)(scaleSigns(summary));

/** A share read as a percentage, or the reverse, makes a condition that nearly any result meets. */
export function scaleFault(metric: OpenMetric, condition: GateCondition): Finding | null {
  const { reading, summary, detail } = metric;
  const { at_least = 0, at_most = 0, margin = 0 } = condition;
  const fault = (field: string, scale: string, meant: number) => ({
    passed: false,
    reason: `${reading.id} is on a scale of 0 to ${scale}, and ${field} seems to be on another. Did you mean ${Number(meant.toPrecision(12))}?`,
  });
  if (isPercentage(metric) && at_least > 0 && at_least <= 1) return fault('at_least', '100', at_least * 100);

  // A project's own count may be 0 or 1 on every item by chance.
  const isKnownRate = isNamedAsRate(reading.id) || (detail.ones !== undefined && builtInMetric(reading));
  const isRate = summary.usable === 1 && summary.scale === 1 && scaleSigns(summary).most <= 1 && isKnownRate;
  if (isRate && at_most > 1) return fault('at_most', '1', at_most / 100);
  return isRate && margin > 1 ? fault('margin', '1', margin / 100) : null;
}
