import { ScoringsSwitch } from '@/components/metrics/scorings-switch';
import { numeric, PlainTable } from '@/components/table/plain-table';
import { NothingMatches } from '@/components/ui/empty';
import { Difference } from '@/components/ui/marks';
import { Section } from '@/components/ui/section';
import { Segmented } from '@/components/ui/tabs';
import { Term } from '@/components/ui/term';
import { GROUPINGS } from '@/lib/services/views/catalogue/query';
import type { Activity } from '@/lib/services/views/overview/activity';
import { formatCount, formatDays, plural } from '@/lib/view/format';
import { armsHref, datasetHref, datasetsHref, goalHref, overviewHref, type Query } from '@/lib/view/links';
import { shortNames } from '@/lib/view/short-names';
import { ActivityChart } from './activity-chart';
import { seriesSwatch } from './swatch';

const capitalised = (word: string) => word[0]!.toUpperCase() + word.slice(1);

/** The overview's first sentence. */
export function ActivityAnswer({
  activity: { arms, datasets, period, previous, scorings, family },
}: {
  activity: Activity;
}) {
  const count = (number: number, query: Query) => (
    <a href={armsHref({ ...query, family, scorings: scorings || null })} className="link">
      {plural(number, 'arm')}
    </a>
  );
  const change = previous && arms - previous.arms;
  return (
    <>
      <strong className="font-semibold">{count(arms, period.query)}</strong>
      {`${family ? ` of the ${family} family` : ''} ${arms === 1 ? 'was' : 'were'} measured${scorings ? ' or scored' : ''}`}
      {arms > 0 && (
        <>
          {' on '}
          <a href={datasetsHref({ ...period.query, tab: 'list' })} className="link">
            {plural(datasets, 'dataset')}
          </a>
        </>
      )}
      {previous && (
        <>
          {change
            ? `, ${formatCount(Math.abs(change))} ${change > 0 ? 'more' : 'fewer'} than the `
            : ', the same as the '}
          {count(previous.arms, previous.period.query)} of {formatDays(previous.period.from, previous.period.to)}
        </>
      )}
      .{' '}
      <span className="text-muted">
        An <Term name="arm">arm</Term> is one system on one dataset.
      </span>
    </>
  );
}

function Legend({
  activity: { series, cut_short, group, period, previous, scorings, family },
}: {
  activity: Activity;
}) {
  const pageOf = group === 'dataset' ? datasetHref : group === 'goal' ? goalHref : null;
  const short = shortNames(group === 'goal' ? [] : series.map(({ label }) => label));
  return (
    <PlainTable
      label={`Arms by ${group}`}
      bare
      className="[&_td]:border-b-0 [&_td]:py-0.5"
      headings={[
        cut_short ? `The ${series.length} ${group}s with most arms` : capitalised(group),
        numeric('Arms'),
        previous !== null && numeric('Change'),
      ]}
    >
      {series.map(({ id, label, arms, previous_arms }, place) => (
        <tr key={id ?? ''}>
          <td className="w-full max-w-0 truncate" title={label}>
            <span className="mr-2 inline-block size-2.5 rounded-xs" style={{ background: seriesSwatch(place) }} />
            {id !== null && pageOf ? (
              <a className="link-quiet" href={pageOf(id, period.query)}>
                {short(label)}
              </a>
            ) : (
              short(label)
            )}
          </td>
          <td className="num">
            <a
              href={armsHref({
                family,
                ...(id === null ? { without: group } : { [group]: id }),
                ...period.query,
                scorings: scorings || null,
              })}
              className="link"
            >
              {formatCount(arms)}
            </a>
          </td>
          {previous_arms !== null && (
            <td className="num">
              <Difference value={arms - previous_arms} format={formatCount} better="neutral" />
            </td>
          )}
        </tr>
      ))}
    </PlainTable>
  );
}

export function ActivitySection({ activity, query }: { activity: Activity; query: Query }) {
  const { arms, buckets, series, group, unit, units, period, scorings, family, families } = activity;
  const groupings = GROUPINGS.filter((by) => by !== 'family' || families.length > 0 || group === by);
  const choices = (key: string, values: readonly string[], current: string) =>
    values.map((value) => ({
      label: capitalised(value),
      href: overviewHref({ ...query, [key]: value }),
      current: value === current,
    }));
  const overlaps = group === 'goal' && series.reduce((sum, goal) => sum + goal.arms, 0) > arms;
  return (
    <Section
      title={`Arms per ${unit}`}
      note={overlaps && 'An arm counts under every goal on its dataset.'}
      actions={
        <>
          <span className="pr-2">
            <ScoringsSwitch />
          </span>
          <Segmented label="Group by" links={choices('group', groupings, group)} />
          <Segmented label="One bar per" links={choices('unit', units, unit)} />
        </>
      }
    >
      {arms === 0 ? (
        <NothingMatches
          title="No arm was measured in this period"
          action="Show all time, with later scorings"
          reset={overviewHref({ tz: period.query.tz, scorings: true })}
        />
      ) : (
        <div className="grid overflow-hidden rounded-lg border bg-surface lg:grid-cols-[minmax(0,1fr)_24rem]">
          <div className="min-w-0 p-3">
            <ActivityChart
              label={`Arms per ${unit}, by ${group}. The table beside it has the totals.`}
              height={252}
              buckets={buckets}
              unit={unit}
              labels={series.slice(0, buckets[0]?.series.length).map(({ label }) => label)}
              query={{ tz: period.query.tz, family, scorings: scorings || null }}
            />
          </div>
          <div className="max-h-69 overflow-y-auto border-t pb-1 lg:border-t-0 lg:border-l">
            <Legend activity={activity} />
          </div>
        </div>
      )}
    </Section>
  );
}
