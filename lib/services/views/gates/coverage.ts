import type { Reader } from '@/db/executor';
import { readLargestRun } from '@/db/queries/gate-checks';
import { fullSize } from '@/lib/services/reading/report/coverage';
import type { OpenRun } from '@/lib/services/reading/task/open-task';
import { formatCount, formatPercent } from '@/lib/view/format';
import type { Finding } from './types';

/** A smoke run that states no full size looks complete by itself, so the dataset's other runs are asked too. */
export async function againstCoverage(
  db: Reader,
  open: OpenRun,
  n: number | null,
  least: number,
): Promise<Finding & { share: number | null }> {
  const own = fullSize(open);
  if (n === null || own === null) {
    const unknown = open.run.limited
      ? 'The run was limited and the size of the dataset is not recorded'
      : 'The number of items behind the value is not recorded';
    return { passed: least === 0, reason: `${unknown}, so its coverage is unknown.`, share: null };
  }
  const largest = open.run.total === null ? await readLargestRun(db, open.run) : undefined;
  const size = Math.max(own, largest?.size ?? 0);
  const share = n / size;
  const passed = share >= least;
  const covered = `${formatCount(n)} of ${formatCount(size)} items (${formatPercent(share)})`;
  const shortfall = passed ? '' : `, under the ${formatPercent(least)} required`;
  const source = size > own ? ` That is the dataset's size in task ${largest!.task_id}.` : '';
  return { passed, reason: `Its coverage is ${covered}${shortfall}.${source}`, share };
}
