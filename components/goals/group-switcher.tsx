import { QuerySelect } from '@/components/ui/query-controls';
import { Segmented } from '@/components/ui/tabs';
import type { Group } from '@/lib/services/views/goals/types';
import { plural } from '@/lib/view/format';
import { distinction } from './formats';

const MOST_LINKS = 8;
const MOST_CHARACTERS = 180;

interface Props {
  groups: Group[];
  current: Group;
  hrefOf: (group: Group) => string;
}

function outcome({ recommended, leader }: Group): string {
  if (recommended) return `${recommended} recommended`;
  return leader ? `open, ${leader} in front` : 'no leader';
}

/** Chooses among the sets of arms that cannot be ranked together, and says why they cannot. */
export function GroupSwitcher({ groups, current, hrefOf }: Props) {
  if (groups.length < 2) return null;
  const oneDataset = groups.every(({ dataset }) => dataset === current.dataset);
  const nameOf = (group: Group) => (oneDataset ? distinction(group) : group.title);
  const crowded = groups.length > MOST_LINKS || groups.map(nameOf).join('').length > MOST_CHARACTERS;
  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-1">
      {crowded ? (
        <QuerySelect
          name="ranking"
          label={`${groups.length} separate rankings`}
          value={current.title}
          clears={groups.every(({ metric }) => metric.id === current.metric.id) ? ['arm'] : ['arm', 'metric']}
          options={groups.map((group) => ({ value: group.title, label: `${nameOf(group)}: ${outcome(group)}` }))}
        />
      ) : (
        <Segmented
          label="Separate rankings"
          links={groups.map((group) => ({
            href: hrefOf(group),
            current: group === current,
            label: (
              <span title={outcome(group)} className="wrap-anywhere">
                {nameOf(group)}{' '}
                <span className="pl-0.5 text-xs font-normal text-muted">
                  {oneDataset ? plural(group.arms.length, 'arm') : outcome(group)}
                </span>
              </span>
            ),
          }))}
        />
      )}
      {current.separate_because && (
        <p className="min-w-0 flex-1 basis-80 text-xs text-muted wrap-anywhere">{current.separate_because}</p>
      )}
    </div>
  );
}
