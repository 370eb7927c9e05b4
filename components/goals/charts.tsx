'use client';

import type { ReactNode } from 'react';
import { lazyChart } from '@/components/charts/lazy-chart';
import { Hint, Term } from '@/components/ui/term';
import type { Group } from '@/lib/services/views/goals/types';
import { formatDay, plural } from '@/lib/view/format';
import { shortNamesIn } from '@/lib/view/short-names';
import { LOOKS, lookOf } from './arm-look';
import { axisScale } from './formats';

const TradeOff = lazyChart(() => import('./trade-off-plot'));
const Progress = lazyChart(() => import('./progress-plot'));

const HEIGHT = 176;
const NAMES_SHOWN = 3;

function Figure({ title, note, children }: { title: string; note?: string; children: ReactNode }) {
  return (
    <figure className="min-w-0">
      <figcaption className="truncate" title={title}>
        <span className="font-medium">{title}</span> <span className="pl-1 text-xs text-muted">{note}</span>
      </figcaption>
      {children}
    </figure>
  );
}

/** Arms with no place on an axis are named, since leaving them out silently would hide a candidate. */
function Unplotted({ axis, labels }: { axis: string; labels: string[] }) {
  if (labels.length === 0) return null;
  const rest = labels.slice(NAMES_SHOWN);
  return (
    <p className="text-xs text-muted wrap-anywhere">
      Unknown {axis}: {labels.slice(0, NAMES_SHOWN).join(', ')}{' '}
      {rest.length > 0 && <Hint text={rest.join(', ')}>and {plural(rest.length, 'other')}</Hint>}
    </p>
  );
}

function Legend({ group }: { group: Group }) {
  const present = new Set<string>(group.arms.filter((arm) => arm.value !== null).map((arm) => lookOf(arm, group)));
  return (
    <ul aria-label="Legend" className="flex flex-wrap gap-x-4 text-xs text-muted *:flex *:items-center *:gap-1.5">
      {Object.entries(LOOKS)
        .filter(([look]) => present.has(look))
        .reverse()
        .map(([look, { name, colour, hollow }]) => (
          <li key={look}>
            <span className={`size-2 rounded-full border border-current ${colour} ${hollow ? '' : 'bg-current'}`} />
            {name}
            {look === 'leader' && (
              <span className="max-w-48 truncate text-ink">{shortNamesIn(group.arms)(group.leader!)}</span>
            )}
          </li>
        ))}
      {Boolean(group.margin) && (
        <li>
          <span className="h-2.5 w-4 bg-brass/25" />
          <Term name="margin">within the margin</Term>
        </li>
      )}
      {group.axes.some((axis) => axis.frontier.length > 1) && (
        <li>
          <span className="h-px w-4 bg-series-1" />
          <Term name="frontier">Pareto frontier</Term>
        </li>
      )}
    </ul>
  );
}

/** The deciding metric against each weighed one, and its best value over time. */
export function Charts({ group, zone }: { group: Group; zone: string }) {
  const scored = group.arms.filter((arm) => arm.value !== null);
  const short = shortNamesIn(group.arms);
  const axes = group.axes.map((axis, index) => ({
    ...axis,
    index,
    unknown: scored.filter((arm) => arm.weighed[index] === null).map((arm) => short(arm.label)),
  }));
  const plotted = scored.length < 2 ? [] : axes.filter(({ unknown }) => unknown.length < scored.length);
  const lastDay = formatDay(
    scored.reduce((latest, arm) => Math.max(latest, arm.measured_at), 0),
    zone,
  );
  const hasHistory = group.best_over_time.length > 1;
  if (plotted.length === 0 && !hasHistory) return null;
  const { id } = group.metric;
  return (
    <section aria-label="Trade-offs" className="flex flex-col gap-1 rounded-lg border bg-surface px-4 pt-3 pb-2">
      <div className="grid grid-cols-[repeat(auto-fit,minmax(min(19rem,100%),1fr))] gap-x-5 gap-y-3">
        {plotted.map(({ metric, label, index }) => (
          <Figure key={metric} title={`${id} by ${label}`} note={axisScale(group, index) ? 'log scale' : undefined}>
            <TradeOff
              label={`Each arm's ${id} against its ${label}. The ranking below has the figures.`}
              height={HEIGHT}
              group={group}
              axis={index}
            />
          </Figure>
        ))}
        {hasHistory && (
          <Figure title={`${id}: the best so far`}>
            <Progress
              label={`The best ${id} over time: ${group.best_over_time.map(({ day, label }) => `${label} from ${day}`).join(', ')}.`}
              height={HEIGHT}
              group={group}
              lastDay={lastDay}
            />
          </Figure>
        )}
      </div>
      <div className="flex flex-wrap justify-between gap-x-6">
        {plotted.length > 0 && <Legend group={group} />}
        {plotted.map(({ metric, label, unknown }) => (
          <Unplotted key={metric} axis={label} labels={unknown} />
        ))}
      </div>
    </section>
  );
}
