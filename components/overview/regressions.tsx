import { Cause, TrendBadge } from '@/components/history/answer';
import { numeric, PlainTable } from '@/components/table/plain-table';
import { Section } from '@/components/ui/section';
import type { Overview } from '@/lib/services/views/overview/overview';
import { columnFormat, formatCount, formatP, formatTime, plural } from '@/lib/view/format';
import { systemHref } from '@/lib/view/links';

const FIRST_SHOWN = 5;

function RegressionTable({
  label,
  found,
  period,
}: {
  label: string;
  found: Overview['regressions']['found'];
  period: Overview['period'];
}) {
  return (
    <PlainTable
      label={label}
      headings={['System', `At (${period.zone})`, numeric('Before → after'), numeric('p', 'change'), 'What differed']}
    >
      {found.map((own) => {
        const { system, dataset, metric, change } = own;
        const format = columnFormat([change.before, change.after], metric);
        return (
          <tr key={`${dataset} ${change.to}`}>
            <td className="min-w-40 wrap-anywhere">
              <a className="link font-medium" href={systemHref(system, { dataset })}>
                {system}
              </a>
              <div className="text-xs text-muted">{`${metric} on ${dataset}`}</div>
            </td>
            <td className="whitespace-nowrap tabular-nums">
              {formatTime(own.started_at, period.zone)} <TrendBadge trend={own.recovered ? 'recovered' : 'worse'} />
            </td>
            <td className="num">{`${format(change.before)} → ${format(change.after)}`}</td>
            <td className="num">{formatP(change.p)}</td>
            <td className="min-w-64 wrap-anywhere">
              <Cause change={change} subject={own} />
            </td>
          </tr>
        );
      })}
    </PlainTable>
  );
}

export function Regressions({ regressions, period }: Pick<Overview, 'regressions' | 'period'>) {
  const { found, searched, cut_short } = regressions;
  if (found.length === 0) return null;
  const note = `Among ${plural(searched, 'series', 'series')}${cut_short ? ' of the latest runs; a shorter period reaches earlier ones' : ''}.`;
  return (
    <Section title={plural(found.length, 'regression')} note={note}>
      <RegressionTable label="Regressions" found={found.slice(0, FIRST_SHOWN)} period={period} />
      {found.length > FIRST_SHOWN && (
        <details>
          <summary className="link w-fit cursor-pointer">{formatCount(found.length - FIRST_SHOWN)} more</summary>
          <RegressionTable label="More regressions" found={found.slice(FIRST_SHOWN)} period={period} />
        </details>
      )}
    </Section>
  );
}
