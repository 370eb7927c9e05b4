import { Badge } from '@/components/ui/badge';
import { GLOSSARY } from '@/components/ui/glossary';
import { Missing } from '@/components/ui/marks';
import type { Group, GroupSummary } from '@/lib/services/views/goals/types';
import { columnFormat, formatCount, plural } from '@/lib/view/format';

export function VerdictBadge({ recommended, front_runner }: Pick<Group, 'recommended' | 'front_runner'>) {
  if (front_runner === null) return null;
  const verdict = recommended === null ? 'open' : 'settled';
  return (
    <Badge tone={recommended === null ? 'neutral' : 'good'} title={GLOSSARY[verdict]} className="align-middle">
      {verdict}
    </Badge>
  );
}

/** What a list shows in the place of a recommended arm. */
export function NoRecommendation({ group, metric }: { group: GroupSummary; metric: string }) {
  const { open, front_runner, leader_value, headline } = group;
  if (front_runner === null) return <Missing reason={headline} />;
  const format = columnFormat([leader_value, open?.at_stake], metric);
  return (
    <div title={headline} className="text-xs text-muted">
      <VerdictBadge {...group} /> {open && `${plural(open.not_ruled_out.length, 'rival')} not ruled out`}
      {open?.at_stake != null && <div>At most {format(open.at_stake)} at stake</div>}
      {open?.items_needed != null && <div>Needs about {formatCount(open.items_needed)} items</div>}
    </div>
  );
}
