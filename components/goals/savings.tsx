import { bestFirst, isDirected } from '@/lib/domain/decision/order';
import type { PeriodQuery } from '@/lib/domain/periods';
import type { Direction } from '@/lib/domain/records';
import type { Group, Saving } from '@/lib/services/views/goals/types';
import { formatCount, formatPercent } from '@/lib/view/format';
import { compareHref, compareSystemsHref } from '@/lib/view/links';
import { shortNamesIn } from '@/lib/view/short-names';
import { axisFormat, valueFormat } from './formats';

/** From this rise on, a factor reads better than a percentage. */
const MANY_TIMES = 9;

const wayOf = (change: number) => (change < 0 ? 'lower' : 'higher');

function relative(share: number): string {
  return share >= MANY_TIMES ? `${formatCount(share + 1)}×` : `${formatPercent(Math.abs(share))} ${wayOf(share)}`;
}

interface ChangeProps {
  name: string;
  /** Only its sign is used. */
  change: number;
  /** Such as `12% lower`. */
  words: string;
  better: Direction | null;
  detail?: string;
}

function Change({ name, change, words, better, detail }: ChangeProps) {
  const directed = change !== 0 && isDirected(better);
  return (
    <li title={detail} className="min-w-24 wrap-anywhere">
      <span
        className={`block text-base leading-5 font-semibold ${directed ? (wayOf(change) === better ? 'text-good' : 'text-bad') : ''}`}
      >
        {change === 0 ? 'same' : words}
      </span>{' '}
      <span className="block text-xs text-muted">{name}</span>
    </li>
  );
}

/** What the recommended arm changes against one other. Its deciding value stays uncoloured, as that gap may be luck. */
export function Savings({ saving, group, period }: { saving: Saving; group: Group; period: PeriodQuery }) {
  const taskOf = (label: string | null) => group.arms.find((arm) => arm.label === label)!.task_id;
  const query = { dataset: group.dataset, scope: 'arm', metric: group.metric.id, ...period };
  const { against, label, difference, axes } = saving;
  return (
    <div className="min-w-0">
      <p className="text-xs text-muted wrap-anywhere">
        Against the {against},{' '}
        <a
          className="link"
          title="Compare the two"
          href={
            group.dataset === ''
              ? compareSystemsHref({ ...period, a: label, b: group.recommended })
              : compareHref({ a: taskOf(label), b: taskOf(group.recommended), ...query })
          }
        >
          {shortNamesIn(group.arms)(label)}
        </a>
      </p>
      <ul className="flex flex-wrap gap-x-4">
        {difference !== null && (
          <Change
            name={group.metric.id}
            change={difference}
            words={`${valueFormat(group)(Math.abs(difference))} ${wayOf(difference)}`}
            better={null}
          />
        )}
        {axes.map(({ metric, label: name, from, to, change }) => {
          const axis = group.axes.findIndex((candidate) => candidate.metric === metric);
          const format = axisFormat(group, axis);
          return (
            <Change
              key={metric}
              name={name}
              change={bestFirst(to, from, 'lower')}
              words={change === null ? `${format(Math.abs(to))} ${wayOf(to)}` : relative(change)}
              better={group.axes[axis]!.better}
              detail={`${format(to)} against ${format(from)}`}
            />
          );
        })}
      </ul>
    </div>
  );
}
