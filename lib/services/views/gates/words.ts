import { DEFAULT_MIN_COVERAGE } from '@/lib/domain/decision/strategies';
import type { GateCondition, GateDefinition } from '@/lib/domain/definitions';
import { formatPercent, formatValue, listed, plural } from '@/lib/view/format';
import type { Check, GateCheck } from './types';

export const minCoverageOf = (gate: GateDefinition) => gate.min_coverage ?? DEFAULT_MIN_COVERAGE;

/** `at least 0.85 and no worse than base-1 by more than 0.03`. */
function thresholdWords({ at_least, at_most, no_worse_than, margin }: GateCondition): string {
  return [
    at_least !== undefined && `at least ${at_least}`,
    at_most !== undefined && `at most ${at_most}`,
    no_worse_than !== undefined && `no worse than ${no_worse_than} by more than ${margin}`,
  ]
    .filter(Boolean)
    .join(' and ');
}

export function conditionWords(condition: GateCondition): string {
  const { metric, dataset, datasets, weights = {} } = condition;
  if (!datasets) return `${metric} on ${dataset} is ${thresholdWords(condition)}`;
  const weighted = Object.entries(weights).map(([name, weight]) => `${name} weighing ${weight}`);
  const terms = [...(metric === undefined ? [] : [`by ${metric} where it is recorded`]), ...weighted];
  return `The mean over ${listed(datasets)}${terms.length > 0 ? ` (${terms.join(', ')})` : ''} is ${thresholdWords(condition)}`;
}

export function coverageWords(gate: GateDefinition): string {
  const least = minCoverageOf(gate);
  return least === 0 ? 'Any coverage will do' : `Each metric covers at least ${formatPercent(least)} of its dataset`;
}

export const verdictWord = ({ passed }: { passed: boolean }) => (passed ? 'passed' : 'not passed');

export function verdictSentence({ passed, report_id, system, gate_id, checks }: GateCheck): string {
  const subject = `Report ${report_id} of ${system}`;
  if (passed) return `${subject} passed the gate ${gate_id}.`;
  const unmet = checks.filter((check) => !check.passed).length;
  return `${subject} did not pass the gate ${gate_id}: ${plural(unmet, 'requirement is', 'requirements are')} not met.`;
}

export const valueWords = ({ metric, value }: Check) => (metric === undefined ? '' : formatValue(value, metric));
