import { DirectionMark } from '@/components/ui/marks';
import { parseMetricId } from '@/lib/domain/metric-id';
import type { SuiteColumnView } from '@/lib/services/views/goals/suite-types';
import { datasetHref, type Query, suiteHref } from '@/lib/view/links';
import { validationMark } from '@/lib/view/validation-text';

/** A suite's column, with its metric. A folded one leads to the suite of its parts. */
export function ColumnName({ column, period }: { column: SuiteColumnView; period: Query }) {
  const { name, datasets, metric, ranking, share } = column;
  const query = { ...period, metric: metric.id };
  const isFolded = datasets.length > 1;
  return (
    <>
      <a
        className="link-quiet font-medium"
        href={
          isFolded
            ? suiteHref({ ...query, datasets: name })
            : datasetHref(name, { ...query, ranking: ranking === name ? null : ranking })
        }
      >
        {name}
      </a>{' '}
      <span className="pl-1 text-xs font-normal whitespace-nowrap text-muted" title={metric.id}>
        {isFolded && `${datasets.length} parts, `}
        {parseMetricId(metric.id).name} <DirectionMark better={metric.better} compact />
        {metric.judged && `, a judge's opinion (${validationMark(metric)})`}
        {share === 0 && ', not in the mean'}
      </span>
    </>
  );
}
