'use client';

import { DirectionControl } from '@/components/definitions/direction-control';
import { ReviewProgress } from '@/components/reviews/review-progress';
import { SaveSet } from '@/components/sets/save-set';
import { Empty, NothingMatches } from '@/components/ui/empty';
import { FilterChips } from '@/components/ui/filter-chips';
import { JudgeMark } from '@/components/ui/marks';
import { Pager } from '@/components/ui/pager';
import { QuerySelect } from '@/components/ui/query-controls';
import { QueryFilter } from '@/components/ui/query-filter';
import { Segmented } from '@/components/ui/tabs';
import type { PeriodQuery } from '@/lib/domain/periods';
import type { SampleChoices } from '@/lib/services/reading/samples/choices';
import type { SamplePage } from '@/lib/services/reading/samples/page';
import type { SamplePageQuery, Shown } from '@/lib/services/reading/samples/query';
import { DASH, formatCount, plural, UNCOUNTED } from '@/lib/view/format';
import { apiHref, type Query, taskHref } from '@/lib/view/links';
import { FailureDownloads } from './failure-downloads';
import { SampleList } from './sample-list';
import { ThresholdControl } from './threshold-control';
import { useCounted } from './use-counted';

const NOTES_SHOWN = 3;
const LABELS = {
  all: 'All',
  failures: 'Failed or errored',
  failed: 'Failed',
  errored: 'Errored',
  passed: 'Passed',
  unscored: 'Unscored',
};
const ORDERS = [
  { value: '', label: 'Lowest first' },
  { value: 'desc', label: 'Highest first' },
];
const FOLDS = [
  { value: '', label: 'Each a row' },
  { value: 'repeats', label: 'Under their item' },
];

interface Props {
  id: string;
  running: boolean;
  filter: SamplePageQuery;
  found: SamplePage;
  choices: SampleChoices;
  period: PeriodQuery;
  canWrite: boolean;
}

function Choice({
  name,
  label,
  any,
  values,
  clears,
}: {
  name: string;
  label: string;
  any: string;
  values: string[];
  clears: string[];
}) {
  const options = [{ value: '', label: any }, ...values.map((value) => ({ value, label: value }))];
  return <QuerySelect {...{ name, label, options, clears }} />;
}

function Outcomes({
  found: { counts, counted, judged_on },
  show,
  hrefOf,
}: {
  found: SamplePage;
  show: Shown;
  hrefOf: (show: Shown) => string;
}) {
  const totals = { ...counts, failures: counts.failed + counts.errored };
  const canFail = judged_on.some(({ rule }) => rule !== null);
  const offered = new Set<Shown>([
    'all',
    ...(canFail ? (['passed'] as const) : []),
    'failed',
    'errored',
    ...(canFail ? (['failures'] as const) : []),
    ...(counts.unscored > 0 ? (['unscored'] as const) : []),
    show,
  ]);
  const links = [...offered].map((choice) => ({
    label: (
      <>
        {LABELS[choice]}{' '}
        <span className="font-normal tabular-nums">
          {choice === 'failed' && !canFail ? DASH : counted ? formatCount(totals[choice]) : UNCOUNTED}
        </span>
      </>
    ),
    href: hrefOf(choice),
    current: choice === show,
  }));
  return <Segmented label="Outcomes" links={links} />;
}

function Judgement({ found, choices: { metric, needs }, canWrite }: Pick<Props, 'found' | 'choices' | 'canWrite'>) {
  if (!metric) return <p className="text-muted">Each dataset's samples are judged on its primary metric.</p>;
  if (!metric.scored) return <p className="text-muted wrap-anywhere">No sample has a score on {metric.id}.</p>;
  const rules = found.judged_on.filter((run) => run.metric === metric.id).map(({ rule }) => rule);
  const rule = rules.find((rule) => rule !== null) ?? null;
  const isVerdict = rule?.by === 'verdict';
  const limits = rule?.by === 'threshold' ? rule : { fails_below: null, fails_above: null };
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
      <p className="text-muted wrap-anywhere">
        Judged on <code className="text-ink">{metric.id}</code>
        {isVerdict ? `: a score of ${rule.failing} fails.` : rule ? '.' : `, which has no ${needs ?? 'threshold'} yet.`}{' '}
        {metric.judged && <JudgeMark of={metric} />}
      </p>
      {needs === 'direction' && canWrite && <DirectionControl metric={metric.id} />}
      {!isVerdict && !(needs === 'direction' && canWrite) && (
        <ThresholdControl
          key={`${metric.id} ${limits.fails_below} ${limits.fails_above}`}
          below={limits.fails_below}
          above={limits.fails_above}
          scale={metric.scale}
        />
      )}
    </div>
  );
}

function Notes({ notes }: { notes: string[] }) {
  const lines = notes.map((note) => <p key={note}>{note}</p>);
  return (
    <div className="text-muted wrap-anywhere empty:hidden">
      {notes.length <= NOTES_SHOWN ? (
        lines
      ) : (
        <details>
          <summary>{plural(notes.length, 'note')} on these samples</summary>
          {lines}
        </details>
      )}
    </div>
  );
}

export function SamplesTab({ id, running, filter, found: shown, choices, period, canWrite }: Props) {
  const { page, per_page, count, show = 'all', ...rest } = filter;
  const found = useCounted(shown, apiHref(['reports', id, 'samples'], { ...rest, show, per_page: 1 }));
  const { counted, countError } = found;
  if (choices.datasets.length === 0) {
    return running ? (
      <Empty title="No sample has arrived yet">They appear here as they do.</Empty>
    ) : (
      <Empty title="This task has no samples">
        Its source recorded only summary values. In lm-evaluation-harness, <code>--log_samples</code> keeps them.
      </Empty>
    );
  }
  const hrefOf = (changes: Query) =>
    taskHref(id, {
      tab: 'samples',
      ...rest,
      show: filter.show,
      per_page: per_page === 50 ? null : per_page,
      ...changes,
      ...period,
    });
  const { dataset, metric, fails_below, fails_above } = filter;
  const { sort, order, fold, ...narrowing } = rest;
  const thresholds = ['fails_below', 'fails_above'];
  const lastPage = Math.ceil(found.total / per_page);
  const pager = (
    <Pager page={page} pageSize={per_page} total={found.total} counted={counted} hrefOf={(page) => hrefOf({ page })} />
  );
  return (
    <div className="flex flex-col gap-3">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2 print:hidden">
        {/* First, so that it stays put when the counts beside it change. */}
        <QueryFilter name="q" label="Search the samples" />
        <Outcomes found={found} show={show} hrefOf={(show) => hrefOf({ show: show === 'all' ? null : show })} />
        {(choices.datasets.length > 1 || (dataset && !choices.datasets.includes(dataset))) && (
          <Choice
            name="dataset"
            label="Dataset"
            any="All"
            values={choices.datasets}
            clears={['subset', 'tag', 'tag_value', 'sort', 'metric', ...thresholds]}
          />
        )}
        {(choices.subsets.length > 0 || filter.subset) && (
          <Choice name="subset" label="Subset" any="All" values={choices.subsets} clears={[]} />
        )}
        {choices.metrics.length > 1 && (
          <Choice name="metric" label="Metric" any="Primary" values={choices.metrics} clears={thresholds} />
        )}
        {choices.tags.length > 0 && (
          <Choice name="tag" label="Tag" any="Any" values={choices.tags} clears={['tag_value']} />
        )}
        {choices.tag_values.length > 0 ? (
          <Choice name="tag_value" label="Value" any="Any" values={choices.tag_values} clears={[]} />
        ) : (
          filter.tag && <QueryFilter name="tag_value" label={`The value of ${filter.tag}`} />
        )}
        {choices.metrics.length > 0 && (
          <Choice name="sort" label="Sort by" any="Arrival" values={choices.metrics} clears={[]} />
        )}
        {sort && <QuerySelect name="order" label="Order" options={ORDERS} />}
        {choices.has_repeats && <QuerySelect name="fold" label="Repeats" options={FOLDS} />}
        <FilterChips
          query={{ tab: 'samples', ...rest, show: filter.show, ...period }}
          keys={['expected', 'answer', 'pattern']}
        />
      </div>
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <Judgement found={found} choices={choices} canWrite={canWrite} />
        {found.total > 0 && (
          <div className="flex flex-wrap gap-2">
            {canWrite && (
              <SaveSet
                selection={{ samples: { id, ...narrowing, show } }}
                holds={`The items of the ${counted ? plural(found.total, 'row') : 'rows'} listed`}
              />
            )}
            <FailureDownloads
              id={id}
              name={`${counted ? plural(found.total, fold ? 'item' : 'row') : 'All matches'} as`}
              filter={{ ...narrowing, show }}
              partial={running}
            />
          </div>
        )}
      </div>
      <ReviewProgress
        progress={found.review}
        counted={counted}
        state={filter.review}
        hrefOf={(review) => hrefOf({ review })}
      />
      <Notes notes={countError ? [`The matches could not be counted. ${countError}`, ...found.notes] : found.notes} />
      <SampleList
        id={id}
        rows={found.samples}
        paging={{ page, lastPage, before: (page - 1) * per_page, total: counted ? found.total : null }}
        judgedOn={{ metric, fails_below, fails_above }}
        judgedMetrics={choices.judged_metrics}
        sort={sort}
        folded={fold !== undefined}
        showDataset={!dataset && choices.datasets.length > 1}
      />
      {found.total === 0 && (
        <NothingMatches title="No sample matches" reset={taskHref(id, { tab: 'samples', ...period })} />
      )}
      {found.total > 0 && pager}
    </div>
  );
}
