import { numeric, PlainTable } from '@/components/table/plain-table';
import { Badge } from '@/components/ui/badge';
import { Difference, Missing, Value } from '@/components/ui/marks';
import { BROKEN } from '@/lib/domain/broken';
import { namerOf } from '@/lib/services/views/history/text';
import type { HistorySeries } from '@/lib/services/views/history/types';
import { formatOf, mainChange, placeOf, pointOf } from '@/lib/services/views/history/verdict';
import { formatCount, formatInterval, formatP, listedFew } from '@/lib/view/format';
import { taskHref } from '@/lib/view/links';
import { Cause, TrendBadge } from './answer';
import { Sparkline } from './sparkline';

interface Props {
  series: HistorySeries[];
  zone: string;
}
type OfDataset = Props & { isSuite: boolean };

export function ChangesTable({ series, zone, isSuite }: OfDataset) {
  const name = namerOf(series);
  return (
    <PlainTable
      label="Changes"
      headings={[
        'At',
        series.length > 1 && 'Series',
        numeric('Before'),
        numeric('After'),
        numeric('Change'),
        numeric('p', 'change'),
        'What differed',
      ]}
    >
      {series.flatMap((own) =>
        own.changes.toReversed().map((change) => {
          const format = formatOf(own);
          return (
            <tr key={change.to}>
              <td className="whitespace-nowrap tabular-nums">{placeOf(own, pointOf(own, change.to), zone)}</td>
              {series.length > 1 && <td className="min-w-32 wrap-anywhere">{name(own)}</td>}
              <td className="num">{format(change.before)}</td>
              <td className="num">{format(change.after)}</td>
              <td className="num">
                <Difference value={change.difference} format={format} better={own.better} />
              </td>
              <td className="num">{formatP(change.p)}</td>
              <td className="min-w-72 wrap-anywhere">
                <Cause change={change} subject={isSuite ? {} : own} />
              </td>
            </tr>
          );
        }),
      )}
    </PlainTable>
  );
}

/** The latest `most` runs of each series. */
export function RunsTable({ series, zone, isSuite, most }: OfDataset & { most: number }) {
  const name = namerOf(series);
  return (
    <PlainTable
      label="Runs"
      headings={[
        'Run',
        series.length > 1 && 'Series',
        numeric('Value'),
        numeric('95% interval', 'interval'),
        numeric('n', 'n'),
        'Notes',
      ]}
    >
      {series.flatMap((own) => {
        const format = formatOf(own);
        return own.points
          .slice(-most)
          .reverse()
          .map((point) => (
            <tr key={point.task_id}>
              <td className="whitespace-nowrap tabular-nums">
                <a className="link" href={taskHref(point.task_id, { dataset: isSuite ? null : own.dataset })}>
                  {placeOf(own, point, zone)}
                </a>
              </td>
              {series.length > 1 && <td className="min-w-32 wrap-anywhere">{name(own)}</td>}
              <td className="num">{format(point.value)}</td>
              <td className="num text-muted">{formatInterval(point.ci, format)}</td>
              <td className="num">{formatCount(point.n)}</td>
              <td className="min-w-48 space-x-1.5">
                {own.peak?.best === point.task_id && <Badge tone="good">best</Badge>}
                {point.partial && <Badge>unfinished or small</Badge>}
                {point.broken && (
                  <Badge tone="warn" title={BROKEN[point.broken]}>
                    looks broken
                  </Badge>
                )}
                {point.changed.length > 0 && <span className="text-muted">changed {listedFew(point.changed, 8)}</span>}
              </td>
            </tr>
          ));
      })}
    </PlainTable>
  );
}

function Turn({ series, zone }: { series: HistorySeries; zone: string }) {
  const { peak, better } = series;
  const change = mainChange(series);
  const [task, difference] = peak ? [peak.best, peak.difference] : [change?.to, change?.difference];
  if (task === undefined) return <Missing reason="No change" />;
  if (peak && peak.best === peak.last) return <span className="text-muted">the last is best</span>;
  return (
    <>
      <Difference value={difference} format={formatOf(series)} better={better} conclusive={peak?.behind ?? true} />{' '}
      <span className="text-muted">
        {peak ? 'from the best,' : 'at'} {placeOf(series, pointOf(series, task), zone)}
      </span>
    </>
  );
}

export function SeriesTable({ series, zone, hrefOf }: Props & { hrefOf: (dataset: string) => string }) {
  return (
    <PlainTable
      label="Datasets"
      headings={['Dataset', 'History', numeric('Runs'), numeric('Latest'), 'Verdict', 'Change']}
    >
      {series.map((own) => {
        const latest = own.points.findLast(({ partial }) => !partial);
        const format = formatOf(own);
        return (
          <tr key={`${own.dataset} ${own.points[0]!.task_id}`}>
            <td className="min-w-40 wrap-anywhere">
              <a className="link font-medium" href={hrefOf(own.dataset)}>
                {own.dataset}
              </a>{' '}
              <span className="text-xs text-muted">{[own.metric, own.label].filter(Boolean).join(', ')}</span>
            </td>
            <td>
              <Sparkline series={own} />
            </td>
            <td className="num">{formatCount(own.points.length)}</td>
            <td className="num">
              <Value value={latest?.value} format={format} note={latest?.ci && formatInterval(latest.ci, format)} />
            </td>
            <td>
              <TrendBadge trend={own.trend} />
            </td>
            <td className="whitespace-nowrap">
              <Turn series={own} zone={zone} />
            </td>
          </tr>
        );
      })}
    </PlainTable>
  );
}
