import { GoalButton } from '@/components/definitions/goal-button';
import { LeaderHistory } from '@/components/history/leader-history';
import { SetNotice } from '@/components/sets/set-progress';
import { FamilySelect } from '@/components/systems/family-select';
import { PriceOffer } from '@/components/systems/price-offer';
import { DownloadLink } from '@/components/ui/button';
import { NothingMatches, NotMeasured } from '@/components/ui/empty';
import { ListPager } from '@/components/ui/list-pager';
import { Notice } from '@/components/ui/notice';
import { QuerySelect, QuerySwitch } from '@/components/ui/query-controls';
import { Tabs } from '@/components/ui/tabs';
import { NO_SETTINGS } from '@/lib/domain/decision/settings-param';
import { systemsAmong } from '@/lib/services/reading/arms/checkpoints';
import { versioned } from '@/lib/services/upkeep/definitions/version';
import { FIRST_ARMS, withFirstArms, withNamedArms } from '@/lib/services/views/goals/first-arms';
import { listedArms, listingFields, runWords } from '@/lib/services/views/goals/listing';
import type { GoalPage } from '@/lib/services/views/goals/page';
import type { GoalView, Group } from '@/lib/services/views/goals/types';
import { formatCount } from '@/lib/view/format';
import { apiHref, cleared, hereHref, type Query, WHAT_IF_KEYS } from '@/lib/view/links';
import { type Paged, pageOf } from '@/lib/view/paged';
import { Answer } from './answer';
import { BreakdownTable, breakdownName } from './breakdown';
import { Charts } from './charts';
import { GroupSwitcher } from './group-switcher';
import { NothingInPeriod } from './nothing-in-period';
import { Ranking } from './ranking';
import { RunsUsed } from './runs-used';
import { WhatIf } from './what-if';

interface Props {
  view: GoalPage;
  query: Record<string, string | undefined>;
  canWrite: boolean;
}

const MOST_BREAKDOWN_TABS = 4;

/** A filter, a sort or an open row is about every arm, not only the first. */
const MOST_ARMS_AT_ONCE = 1000;
const SHOWS_ALL = ['all', 'q', 'status', 'sort', 'group', 'arm'];

/** On a dataset, a chosen metric decides only in the groups that record it, so one of those is shown. */
function chosenGroup({ groups }: GoalView, query: Props['query']): Group | undefined {
  const onMetric = groups.filter(({ metric }) => metric.id === query.metric);
  const candidates = onMetric.length > 0 ? onMetric : groups;
  return (
    candidates.find(({ title }) => title === query.ranking) ??
    candidates.find(({ arms }) => arms.some((arm) => arm.task_id === query.report)) ??
    candidates[0]
  );
}

export function SaveButton({ view, group }: Pick<Props, 'view'> & { group: Group }) {
  if (!view.effective) return null;
  // A goal may title this ranking otherwise than its dataset does, so one of its reports goes along.
  const opensOn = view.groups.length > 1 ? { ranking: group.title, report: group.arms[0]?.task_id } : {};
  if (view.kind === 'dataset')
    return (
      <GoalButton goal={{ ...view.effective, decides: group.metric.id }} opensOn={opensOn}>
        Save as goal
      </GoalButton>
    );
  return (
    view.what_if && (
      <GoalButton
        stored={{ id: view.id, ...versioned(view.defined) }}
        goal={view.effective}
        opensOn={opensOn}
        variant="primary"
      >
        Save changes
      </GoalButton>
    )
  );
}

function Evidence({ view, query, group, partial }: Omit<Props, 'canWrite'> & { group: Group; partial: boolean }) {
  const { zone } = view.period;
  const showing = group.breakdown?.by ?? (query.tab === 'runs' ? 'runs' : 'ranking');
  const tab = (id: string, label: string, change: Query) => ({
    label,
    href: hereHref({ ...query, by: null, tab: null, slice_page: null, arm_page: null, ...change }),
    current: showing === id,
  });
  const pages = view.breakdown_pages.get(group.title);
  const manyBreakdowns = view.breakdowns.length > MOST_BREAKDOWN_TABS;
  const chosenBreakdown = group.breakdown?.by ?? view.breakdowns[0]!;
  const { metric, strategy, margin, limits, baseline, settings, latest, family } = query;
  const source = {
    path: [`${view.kind}s`, view.id],
    query: {
      ...view.period.query,
      set: query.set,
      corrected: query.corrected,
      metric,
      strategy,
      margin,
      limits,
      baseline,
      settings,
      latest,
      family,
    },
  };
  return (
    <div id="evidence" className="flex scroll-mt-2 flex-col gap-2">
      <Tabs
        label="Evidence"
        links={[
          tab('ranking', 'Ranking', {}),
          ...(manyBreakdowns
            ? [tab(chosenBreakdown, 'Breakdown', { by: chosenBreakdown })]
            : view.breakdowns.map((by) => tab(by, `By ${breakdownName(by)}`, { by }))),
          tab('runs', 'Runs used', { tab: 'runs' }),
        ]}
      />
      {(latest || systemsAmong(group.arms.map(({ system }) => system)).size < group.arms.length) && (
        <QuerySwitch name="latest">Only each system's latest arm</QuerySwitch>
      )}
      {group.breakdown && manyBreakdowns && (
        <QuerySelect
          name="by"
          label="Break down by"
          prefix="tag:"
          clears={['slice_page', 'arm_page']}
          options={view.breakdowns.map((by) => ({ value: by, label: breakdownName(by) }))}
        />
      )}
      {group.breakdown && pages && (
        <>
          <BreakdownTable group={group} breakdown={group.breakdown} pages={pages} />
          <ListPager pager={pages.slices} name="slice_page" label="Parts" anchor="evidence" query={query} />
          <ListPager pager={pages.arms} name="arm_page" label="Arms" anchor="evidence" query={query} />
          <DownloadLink
            className="self-end"
            href={apiHref(source.path, { ...source.query, by: group.breakdown.by, format: 'csv' })}
          >
            CSV
          </DownloadLink>
        </>
      )}
      {showing === 'runs' && <RunsUsed group={group} zone={zone} partial={partial} />}
      {showing === 'ranking' && (
        <Ranking key={group.title} group={group} zone={zone} partial={partial} source={source} />
      )}
    </div>
  );
}

/** The arms that go to the browser. Past what it can filter and sort itself, they are a page of those that match. */
function armsShown(whole: Group, query: Props['query']): { group: Group; pager?: Paged<unknown>['pager'] } {
  if (!SHOWS_ALL.some((key) => query[key])) return { group: withFirstArms(whole) };
  if (whole.arms.length <= MOST_ARMS_AT_ONCE) return { group: whole };
  const listing = { q: query.q, sort: query.sort, status: listingFields.status.safeParse(query.status).data };
  const listed =
    query.tab === 'runs' ? listedArms(whole, { ...listing, status: undefined }, runWords) : listedArms(whole, listing);
  const { rows, pager } = pageOf(listed, query.page, FIRST_ARMS);
  return { group: withNamedArms(whole, rows, query.arm), pager };
}

/** The body of a goal's or a dataset's page: the answer, its terms, the trade-offs and the evidence. */
export function Decision({ view, query, canWrite }: Props) {
  const whole = chosenGroup(view, query);
  const hrefOf = ({ title, metric }: Group) =>
    hereHref({ ...query, ranking: title, metric: metric.id === query.metric ? metric.id : null, arm: null });
  const { group, pager } = whole ? armsShown(whole, query) : {};
  return (
    <div className="-mt-2 flex flex-col gap-3">
      <SetNotice set={view.set} />
      {(view.has_reviews || view.corrected) && (
        <QuerySwitch name="corrected">Use the values as corrected by reviewers</QuerySwitch>
      )}
      {!group && view.notes.length > 0 && <Notice tone="warn">{view.notes.join(' ')}</Notice>}
      {whole && group ? (
        <>
          <GroupSwitcher groups={view.groups} current={whole} hrefOf={hrefOf} />
          <Answer
            notes={view.notes}
            group={whole}
            period={view.period.query}
            canWrite={canWrite}
            statusHref={(status) => `${hereHref({ ...query, by: null, tab: null, q: null, status })}#evidence`}
          />
          <WhatIf
            effective={view.effective}
            strategy={view.strategy}
            metrics={view.metrics}
            reset={view.what_if ? hereHref({ ...query, ...cleared(WHAT_IF_KEYS) }) : null}
            group={group}
            query={query}
          >
            <FamilySelect families={view.families} clears={['arm', 'ranking']} />
            {canWrite && <SaveButton view={view} group={group} />}
          </WhatIf>
          <PriceOffer systems={whole.unpriced} canWrite={canWrite} />
          {group.axes.length === 0 &&
            whole.unpriced.length === 0 &&
            group.framework === null &&
            group.arms.length > 1 && (
              <p className="text-muted">
                Nothing is weighed here. With a column named <code>cost_usd</code> or <code>latency_ms</code>, the
                cheapest or fastest of the arms that are as good as the leader is recommended.
              </p>
            )}
          {group.arms.length < whole.arms.length && (
            <Notice>
              The decision, filters and downloads cover all {formatCount(whole.arms.length)} arms.{' '}
              {pager ? 'The charts show' : 'Below are'} the best {FIRST_ARMS}, with the recommended arm, the baseline
              and the frontiers.{' '}
              {pager ? (
                'The table lists every arm, a page at a time.'
              ) : (
                <a className="link" data-keep-scroll href={hereHref({ ...query, all: true })}>
                  Show every arm
                </a>
              )}
            </Notice>
          )}
          <div className="flex flex-wrap gap-3 *:min-w-0 *:flex-1 *:basis-[26rem] empty:hidden">
            <Charts group={pager ? withFirstArms(whole) : group} zone={view.period.zone} />
            <LeaderHistory group={whole} period={view.period} />
          </div>
          <Evidence view={view} query={query} group={group} partial={group.arms.length < whole.arms.length} />
          {pager && !group.breakdown && (
            <ListPager pager={pager} name="page" label="Arms" anchor="evidence" query={query} />
          )}
        </>
      ) : query.family || (query.settings && query.settings !== NO_SETTINGS) ? (
        <NothingMatches reset={hereHref({ ...query, settings: null, family: null })} />
      ) : (
        <NothingInPeriod period={view.period} query={query}>
          <NotMeasured>No results are imported for {view.effective?.datasets.join(', ') ?? view.id} yet.</NotMeasured>
        </NothingInPeriod>
      )}
    </div>
  );
}
