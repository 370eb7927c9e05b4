import { numeric, PlainTable } from '@/components/table/plain-table';
import { Icon } from '@/components/ui/icon';
import { DirectionMark, JudgeMark, Value } from '@/components/ui/marks';
import { Pager } from '@/components/ui/pager';
import { Section } from '@/components/ui/section';
import type { ReportMetric } from '@/lib/services/reading/report/types';
import type { ReportPage } from '@/lib/services/views/report/page';
import type { ViewedMetric } from '@/lib/services/views/report/view';
import { columnFormat, formatCount, formatFraction, formatInterval, formatPercent, plural } from '@/lib/view/format';
import { metricHref } from '@/lib/view/links';
import type { Place } from './place';
import { SubsetRows } from './subset-rows';

/** The source's raw name, with the filter or scorer that sets it apart. */
export const metricLabel = ({ name, variant }: ReportMetric) => (variant === null ? name : `${name} (${variant})`);

interface RowProps {
  metric: ViewedMetric;
  /** Those of the metric that is open. */
  open: ReportPage['subsets'];
  /** The number of its footnote, or 0. */
  note: number;
  place: Place;
  showDataset: boolean;
  /** It is the first row of its dataset. */
  opensDataset: boolean;
}

function MetricRows({ metric, open, note, place, showDataset, opensDataset }: RowProps) {
  const { id, dataset, subsets, value_errors_as_wrong: withErrors = null } = metric;
  const isOpen = place.query.subsets === id && place.query.of === dataset;
  const format = columnFormat([metric.value, ...(isOpen ? open.rows.map(({ value }) => value) : [])], id);
  const toggled = { subsets: isOpen ? null : id, of: isOpen ? null : dataset, subset_page: null };
  return (
    <>
      <tr>
        {showDataset && (
          <td className={`min-w-32 wrap-anywhere ${opensDataset ? 'font-medium' : 'text-muted'}`}>{dataset}</td>
        )}
        <th scope="row" className="min-w-44 wrap-anywhere">
          <a className="link-quiet font-medium" href={metricHref(id, place.period)} title={metric.description ?? id}>
            {metricLabel(metric)}
          </a>{' '}
          {metric.kind === 'llm_judge' && <JudgeMark of={metric} />}
          {subsets > 0 && (
            <a
              className="link-quiet ml-2 inline-flex items-center whitespace-nowrap text-accent"
              href={place.here(toggled)}
              aria-expanded={isOpen}
              data-keep-scroll
            >
              {plural(subsets, 'subset')}
              <Icon name={isOpen ? 'down' : 'right'} />
            </a>
          )}
        </th>
        <td className="num font-medium">
          <Value value={metric.value} format={format} />
          {withErrors !== null && (
            <div className="text-xs font-normal text-muted">{format(withErrors)} with errors as wrong</div>
          )}
        </td>
        <td className="num text-muted">
          {formatInterval(metric.ci, format)}
          {note > 0 && <span className="pl-1 text-xs"> note {note}</span>}
        </td>
        <td className="num text-muted">{metric.fraction && formatFraction(...metric.fraction)}</td>
        <td className="num">{formatCount(metric.n)}</td>
        <td className="num">{formatPercent(metric.coverage)}</td>
        <td>
          <DirectionMark better={metric.direction} />
        </td>
        <td className="text-muted">{metric.aggregation}</td>
        <td className="whitespace-nowrap text-muted print:hidden">
          {[metric.plugin, metric.kind].filter(Boolean).join(' · ')}
        </td>
      </tr>
      {isOpen && <SubsetRows metric={metric} subsets={open} format={format} place={place} showDataset={showDataset} />}
    </>
  );
}

export function MetricsTable({ view, place }: { view: ReportPage; place: Place }) {
  const { metrics, subsets, datasets } = view;
  const { rows, pager } = metrics;
  if (rows.length === 0) return null;
  const several = datasets.pager.total > 1;
  const notes = [...new Set(rows.flatMap(({ note }) => note ?? []))];
  return (
    <Section id="metrics" title="Metrics">
      <PlainTable
        label="Metrics"
        headings={[
          several && 'Dataset',
          'Metric',
          numeric('Value'),
          numeric('95% CI', 'interval'),
          numeric('Fraction'),
          numeric('n', 'n'),
          numeric('Coverage', 'coverage'),
          'Better',
          'Aggregation',
          { label: 'Plugin and kind', className: 'print:hidden' },
        ]}
      >
        {rows.map((metric, at) => (
          <MetricRows
            key={`${metric.dataset}\n${metric.id}`}
            metric={metric}
            open={subsets}
            note={notes.indexOf(metric.note!) + 1}
            place={place}
            showDataset={several}
            opensDataset={metric.dataset !== rows[at - 1]?.dataset}
          />
        ))}
      </PlainTable>
      {notes.map((note, at) => (
        <p key={note} className="text-xs text-muted wrap-anywhere">
          Note {at + 1}: {note}
        </p>
      ))}
      <Pager {...pager} hrefOf={(page) => `${place.here({ page })}#metrics`} />
    </Section>
  );
}
