import { QuerySelect } from '@/components/ui/query-controls';
import { Segmented } from '@/components/ui/tabs';
import { ITEM_FILTERS, type Items, type ItemsShown } from '@/lib/services/views/items/types';
import { formatCount } from '@/lib/view/format';
import { hereHref } from '@/lib/view/links';

const LABELS: Record<ItemsShown, string> = {
  all: 'All',
  'all-fail': 'All fail',
  'same-wrong': 'Same wrong answer',
  'only-fails': 'Only this arm fails',
  disputed: 'Disputed',
  flaky: 'Flaky',
};

export const FILTER_MEANINGS: Record<ItemsShown, string> = {
  all: 'The hardest come first. Choose an arm to see what only it fails.',
  'all-fail': 'Every arm that scored these failed every attempt.',
  'same-wrong': 'Every arm gave one and the same wrong answer, so the label may be what is wrong.',
  'only-fails': 'The chosen arm fails these, and every other arm that scored them passes.',
  disputed: 'Some arm passes these and some arm fails them.',
  flaky: 'Some arm passes these on one attempt and fails them on another.',
};

const optionsOf = (values: string[], none?: string) => [
  ...(none ? [{ value: '', label: none }] : []),
  ...values.map((value) => ({ value, label: value })),
];

export function ItemFilters({ found, query }: { found: Items; query: Record<string, string | undefined> }) {
  const { counts, arm_labels, subsets, metrics, rankings } = found;
  const { show = 'all', arm } = query;
  const links = ITEM_FILTERS.filter((own) => counts[own] !== null).map((own) => ({
    label: (
      <>
        {LABELS[own]} <span className="font-normal tabular-nums">{formatCount(counts[own])}</span>
      </>
    ),
    href: hereHref({ ...query, page: null, show: own === 'all' ? null : own }),
    current: own === show,
  }));
  const ofArms = ['arm', 'against', 'show'];
  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-2 print:hidden">
      {found.arms_total > 0 && <Segmented label="Items" links={links} />}
      {arm_labels.length > 1 && (
        <QuerySelect
          name="arm"
          label="Arm"
          options={optionsOf(arm_labels, 'None chosen')}
          clears={show === 'only-fails' ? ofArms.slice(1) : ['against']}
        />
      )}
      {arm && arm_labels.length > 2 && (
        <QuerySelect
          name="against"
          label="Against"
          options={optionsOf(
            arm_labels.filter((label) => label !== arm),
            'All others',
          )}
        />
      )}
      {subsets.length > 1 && <QuerySelect name="subset" label="Subset" options={optionsOf(subsets, 'All')} />}
      {metrics.length > 1 && (
        <QuerySelect
          name="metric"
          label="Metric"
          value={found.metric!}
          options={optionsOf(metrics)}
          clears={[...ofArms, 'ranking', 'fails_below', 'fails_above']}
        />
      )}
      {rankings.length > 1 && (
        <QuerySelect
          name="ranking"
          label="Ranking"
          value={found.ranking!}
          options={optionsOf(rankings)}
          clears={ofArms}
        />
      )}
    </div>
  );
}
