import type { Reader } from '@/db/executor';
import type { GateCondition } from '@/lib/domain/definitions';
import { COST } from '@/lib/domain/metric-id';
import { nearestName } from '@/lib/domain/nearest';
import type { OpenMetric, OpenTask } from '@/lib/services/reading/task/open-task';
import { columnFormat } from '@/lib/view/format';
import { ESTIMATE_WORDS } from '@/lib/view/score-text';
import { againstBaseline } from './baseline';
import { againstCoverage } from './coverage';
import { isPercentage, scaleFault } from './scale';
import type { Check, Finding } from './types';
import { conditionWords } from './words';

/** Drops floating-point residue: the mean of 0.7 and 0.1 is at least 0.4. */
const exact = (value: number) => Number(value.toPrecision(15));

function againstThreshold(metric: OpenMetric, side: 'at least' | 'at most', threshold: number): Finding {
  const { reading, summary } = metric;
  const value = exact(summary.value!);
  const passed = side === 'at least' ? value >= exact(threshold) : value <= exact(threshold);
  const format = columnFormat([value, threshold], reading.id);
  // A cost may be given for 1,000 items, and "0.850 is at most 0.8496" would read as a fault.
  const isRestated = reading.id === COST || Number(format(threshold).replace(/[^\d.E-]/g, '')) !== threshold;
  const scale = summary.scale === 100 || isPercentage(metric) ? ', on a scale of 0 to 100,' : '';
  return {
    passed,
    reason: `${format(value)}${scale} is ${passed ? '' : 'not '}${side} ${isRestated ? format(threshold) : threshold}.`,
  };
}

function absent(noun: string, name: string, known: string[]): string {
  const others =
    known.length > 3 ? `The nearest is ${nearestName(name, known)}` : `It has ${known.join(', ') || 'none'}`;
  return `The value is missing: the report has no ${noun} ${name}. ${others}.`;
}

/** A condition passes only on evidence: whatever is missing or unknown fails it. */
export async function checkCondition(
  db: Reader,
  task: OpenTask,
  condition: GateCondition,
  minCoverage: number,
): Promise<Check> {
  const { dataset, metric: id, at_least, at_most, no_worse_than } = condition;
  const subject = { requirement: conditionWords(condition), dataset, metric: id };
  const missing = (reason: string) => ({ passed: false, reason, ...subject, value: null, n: null, coverage: null });

  const open = task.runs.find(({ run }) => run.dataset === dataset);
  const datasets = task.runs.map(({ run }) => run.dataset);
  if (!open) return missing(absent('dataset', dataset, datasets));
  const metric = open.metrics.get(id);
  if (!metric) return missing(absent('metric', id, [...open.metrics.keys()]));
  const { value, n } = metric.summary;
  if (value === null) return missing('The value is missing: it was not measured.');

  const paired = no_worse_than === undefined ? null : await againstBaseline(db, open, metric, condition, minCoverage);
  const covered = await againstCoverage(db, open, n, minCoverage);
  const findings = [
    scaleFault(metric, condition),
    open.run.finished ? null : { passed: false, reason: `The run on ${dataset} is unfinished.` },
    at_least === undefined ? null : againstThreshold(metric, 'at least', at_least),
    at_most === undefined ? null : againstThreshold(metric, 'at most', at_most),
    id === COST && open.run.cost_estimated ? { passed: true, reason: `The cost is ${ESTIMATE_WORDS}.` } : null,
    paired,
    covered,
  ].filter((finding) => finding !== null);
  const { better, kind, validated } = metric.reading;
  return {
    passed: findings.every((finding) => finding.passed),
    reason: findings
      .sort((a, b) => Number(a.passed) - Number(b.passed))
      .map((finding) => finding.reason)
      .join(' '),
    ...subject,
    value,
    n,
    coverage: covered.share,
    reading: { better, kind, validated },
    ...(paired?.baseline && { baseline: paired.baseline }),
  };
}
