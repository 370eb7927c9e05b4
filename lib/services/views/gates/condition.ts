import type { Reader } from '@/db/executor';
import type { GateCondition } from '@/lib/domain/definitions';
import { COST } from '@/lib/domain/metric-id';
import { nearestName } from '@/lib/domain/nearest';
import { validationOf } from '@/lib/domain/validation';
import type { OpenTask } from '@/lib/services/reading/task/open-task';
import { columnFormat } from '@/lib/view/format';
import { ESTIMATE_WORDS } from '@/lib/view/score-text';
import { againstBaseline } from './baseline';
import { againstCoverage } from './coverage';
import { isPercentage, scaleFault } from './scale';
import type { Check, Finding } from './types';
import { conditionWords } from './words';

/** Drops floating-point residue: the mean of 0.7 and 0.1 is at least 0.4. */
const exact = (value: number) => Number(value.toPrecision(15));

function againstThreshold(
  stated: number,
  metric: string,
  side: 'at least' | 'at most',
  threshold: number,
  scale: string,
): Finding {
  const value = exact(stated);
  const passed = side === 'at least' ? value >= exact(threshold) : value <= exact(threshold);
  const format = columnFormat([value, threshold], metric);
  // A cost may be given for 1,000 items, and "0.850 is at most 0.8496" would read as a fault.
  const isRestated = metric === COST || Number(format(threshold).replace(/[^\d.E-]/g, '')) !== threshold;
  return {
    passed,
    reason: `${format(value)}${scale} is ${passed ? '' : 'not '}${side} ${isRestated ? format(threshold) : threshold}.`,
  };
}

/** `scale` follows the value in the sentence. */
export function againstThresholds(value: number, metric: string, { at_least, at_most }: GateCondition, scale = '') {
  return [
    at_least === undefined ? null : againstThreshold(value, metric, 'at least', at_least, scale),
    at_most === undefined ? null : againstThreshold(value, metric, 'at most', at_most, scale),
  ];
}

/** All must pass. The reasons of those that do not come first. */
export function summedUp(all: (Finding | null)[]): Finding {
  const findings = all.filter((finding) => finding !== null).sort((a, b) => Number(a.passed) - Number(b.passed));
  return { passed: findings.every(({ passed }) => passed), reason: findings.map(({ reason }) => reason).join(' ') };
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
  const { dataset = '', metric: id = '', no_worse_than } = condition;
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
  const scale = metric.summary.scale === 100 || isPercentage(metric) ? ', on a scale of 0 to 100,' : '';
  const findings = [
    scaleFault(metric, condition),
    open.run.finished ? null : { passed: false, reason: `The run on ${dataset} is unfinished.` },
    ...againstThresholds(value, id, condition, scale),
    id === COST && open.run.cost_estimated ? { passed: true, reason: `The cost is ${ESTIMATE_WORDS}.` } : null,
    paired,
    covered,
  ];
  const { better, kind } = metric.reading;
  return {
    ...summedUp(findings),
    ...subject,
    value,
    n,
    coverage: covered.share,
    reading: { better, kind, ...validationOf(metric.reading) },
    ...(paired?.baseline && { baseline: paired.baseline }),
  };
}
