import { numeric, PlainTable } from '@/components/table/plain-table';
import { Badge } from '@/components/ui/badge';
import { JudgeMark, Value } from '@/components/ui/marks';
import { Hint } from '@/components/ui/term';
import { bestFirst } from '@/lib/domain/decision/order';
import type { MetricView, Spread } from '@/lib/services/views/catalogue/metric';
import { figureHref } from '@/lib/view/figure-links';
import { columnFormat, formatCount, type ValueFormat } from '@/lib/view/format';
import { datasetHref } from '@/lib/view/links';
import { ESTIMATE_WORDS } from '@/lib/view/score-text';
import { shortNames } from '@/lib/view/short-names';

const STEPS = 400;

/** A tick for each arm over the middle half, from the group's own lowest value to its highest. */
function Strip({ spread: { values, quartiles, lowest, highest }, format }: { spread: Spread; format: ValueFormat }) {
  const range = highest.value - lowest.value;
  const at = (value: number) => Math.round((range > 0 ? (value - lowest.value) / range : 0.5) * STEPS);
  const [low, median, high] = quartiles;
  return (
    <svg
      role="img"
      aria-label={`The middle half is from ${format(low)} to ${format(high)}`}
      viewBox={`0 0 ${STEPS} 20`}
      preserveAspectRatio="none"
      className="block h-5 w-full overflow-visible *:[vector-effect:non-scaling-stroke]"
    >
      <rect x={at(low)} width={at(high) - at(low)} height="20" className="fill-accent-soft" />
      <path d={`M0 10H${STEPS}`} className="stroke-line" />
      <path
        d={[...new Set(values.map(at))].map((x) => `M${x} 5v10`).join('')}
        strokeWidth="1.5"
        className="stroke-series-1"
      />
      <path d={`M${at(median)} 0v20`} strokeWidth="2.5" className="stroke-brass" />
    </svg>
  );
}

export function SpreadTable({ view: { id, spread, period } }: { view: MetricView }) {
  const format = columnFormat(
    spread.flatMap(({ lowest, quartiles, highest }) => [lowest.value, quartiles[1], highest.value]),
    id,
    'cell',
  );
  const short = shortNames(spread.flatMap(({ lowest, highest }) => [lowest.system, highest.system]));
  const end = ({ values, dataset, title }: Spread, arm: Spread['lowest']) => {
    const { label, system, value } = arm;
    const tied = values.filter((other) => bestFirst(other, value, null) === 0).length;
    return (
      <>
        <Value value={value} format={format} note={tied > 1 ? `(${formatCount(tied)} tie)` : null} />
        <a
          href={figureHref({ ...arm, dataset, ranking: title, metric: id }, period.query, true)}
          title={label}
          className="link-quiet line-clamp-2 text-xs whitespace-normal text-muted wrap-anywhere"
        >
          {short(system, label)}
        </a>
      </>
    );
  };
  return (
    <PlainTable
      label="Spread across arms"
      headings={[
        'Dataset',
        numeric('Arms'),
        numeric('Median', 'median'),
        numeric('Lowest'),
        { label: 'Each arm, with the middle half shaded', className: 'w-[34%] min-w-52' },
        'Highest',
      ]}
    >
      {spread.map((group) => {
        const ranking = datasetHref(group.dataset, {
          ...period.query,
          metric: id,
          ranking: group.title === group.dataset ? null : group.title,
        });
        return (
          <tr key={group.title}>
            <td className="min-w-48 wrap-anywhere">
              <a href={ranking} className="link-quiet font-medium">
                {group.title}
              </a>
              {group.separate_because && <Hint text={group.separate_because} about="why this group stands apart" />}{' '}
              {group.estimated && <Badge title={`Some costs are ${ESTIMATE_WORDS}`}>estimated</Badge>}
              {group.judge_validated !== null && (
                <JudgeMark of={{ validated: group.judge_validated, agreement: group.judge_agreement }} />
              )}
            </td>
            <td className="num">
              <a href={ranking} className="link">
                {formatCount(group.values.length)}
              </a>
            </td>
            <td className="num">
              <Value value={group.quartiles[1]} format={format} />
            </td>
            <td className="num max-w-52">{end(group, group.lowest)}</td>
            <td className="align-middle">
              <Strip spread={group} format={format} />
            </td>
            <td className="max-w-52">{end(group, group.highest)}</td>
          </tr>
        );
      })}
    </PlainTable>
  );
}
