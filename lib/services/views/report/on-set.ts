import type { ReportOnSet } from '@/lib/services/reading/sets/task-within';
import { columnFormat, formatCount, formatInterval } from '@/lib/view/format';

/** A report's values on a set, as a table whose first row is its header. */
export function onSetRows({ metrics }: ReportOnSet): string[][] {
  const rows = metrics.map(({ dataset, id, on_set: { value, ci, n }, whole }) => {
    const format = columnFormat([value, whole], id);
    return [dataset, id, format(value), formatInterval(ci, format), formatCount(n), format(whole)];
  });
  return [['Dataset', 'Metric', 'On the set', '95% interval', 'n', 'Whole run'], ...rows];
}
