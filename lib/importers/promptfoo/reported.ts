import type { JsonObject, MetricInfo, ReportedValue } from '@/lib/domain/records';
import { asArray, asCount, asNumber, asObject, member } from '../parsing/json';
import { type Column, namedMetric, SUCCESS } from './column';

/** The figures that promptfoo's viewer shows for a column, from the sums in its `metrics`. */
export function reportedOf(column: Column, sums: JsonObject, config: JsonObject) {
  const reported: ReportedValue[] = [];
  const derived: MetricInfo[] = [];
  const notes: string[] = [];
  const passed = asCount(sums.testPassCount) ?? 0;
  const graded = passed + (asCount(sums.testFailCount) ?? 0);
  const stated = graded + (asCount(sums.testErrorCount) ?? 0);
  const trimmed = column.results < stated;
  if (trimmed) {
    notes.push(`The file holds ${column.results} of this column's ${stated} results.`);
    reported.push({ metric: SUCCESS.id, value: graded > 0 ? passed / graded : null, n: graded });
  }

  const derivedNames = asArray(config.derivedMetrics).map((definition) => asObject(definition).name);
  for (const [name, given] of Object.entries(asObject(sums.namedScores))) {
    if (name === '') continue;
    const sum = asNumber(given);
    const metric = namedMetric(name);
    const weight = asNumber(member(sums.namedScoreWeights, name) ?? member(sums.namedScoresCount, name));
    const seen = column.named.get(name);
    if (!seen && (derivedNames.includes(name) || (weight === null && !trimmed))) {
      derived.push({ ...metric, aggregation: 'derived' });
      reported.push({
        metric: metric.id,
        value: sum,
        caveat: 'It is derived from the sums of other metrics, so no item has it.',
      });
    } else if (weight) {
      const weighted = !trimmed && weight !== seen?.results;
      reported.push({
        metric: metric.id,
        value: sum === null ? null : sum / weight,
        n: trimmed ? null : seen?.items.size,
        caveat: weighted
          ? 'promptfoo averages over assertions by their weights, so some tests count more than others.'
          : undefined,
      });
    }
  }
  return { reported, derived, notes };
}
