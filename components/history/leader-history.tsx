import type { Period } from '@/lib/domain/periods';
import { ask } from '@/lib/http/ask';
import type { Group } from '@/lib/services/views/goals/types';
import { systemHref } from '@/lib/view/links';
import { HistoryCharts } from './history-charts';

const FEWEST_RUNS = 3;

/** How the first system of a ranking fared run by run. It stands in where the best so far would be one flat line. */
export async function LeaderHistory({ group, period }: { group: Group; period: Period }) {
  const first = group.arms.find(({ value }) => value !== null);
  if (!first || group.best_over_time.length > 1) return null;
  const subject = { ...period.query, dataset: group.dataset, metric: group.metric.id };
  const { series, system } = await ask('history', { system: first.system, ...subject });
  const long = series.filter(({ points }) => points.length >= FEWEST_RUNS);
  if (long.length === 0) return null;
  return (
    <section aria-label="History" className="flex flex-col gap-1">
      <HistoryCharts series={long} zone={period.zone} height={150} />
      <p className="text-muted">
        {long[0]!.summary}{' '}
        <a className="link" href={systemHref(system, subject)}>
          Open its history
        </a>
      </p>
    </section>
  );
}
