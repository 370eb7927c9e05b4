'use client';

import { lazyChart } from '@/components/charts/lazy-chart';
import { seriesColour } from '@/components/charts/series-colour';
import { DirectionMark } from '@/components/ui/marks';
import { Term } from '@/components/ui/term';
import { groupBy } from '@/lib/domain/group-by';
import { namerOf } from '@/lib/services/views/history/text';
import type { HistorySeries } from '@/lib/services/views/history/types';
import { positionOf } from '@/lib/services/views/history/verdict';
import type { Drawn } from './history-plot';

const Plot = lazyChart(() => import('./history-plot'));

/** Points at one place make no curve. */
const hasExtent = (panel: Drawn[]) =>
  new Set(panel.flatMap(({ series }) => series.points.map((point) => positionOf(series, point)))).size > 1 &&
  panel.some(({ series }) => series.points.length > 1);

function Legend({ panel }: { panel: Drawn[] }) {
  const points = panel.flatMap(({ series }) => series.points);
  const changed = [...new Set(points.flatMap((point) => point.changed))];
  return (
    <ul aria-label="Legend" className="flex flex-wrap gap-x-4 text-xs text-muted *:flex *:items-center *:gap-1.5">
      {panel.length > 1 &&
        panel.map(({ name, colour }) => (
          <li key={colour + name} className="wrap-anywhere">
            <span className="size-2 shrink-0 rounded-full" style={{ background: colour }} />
            {name}
          </li>
        ))}
      {points.some(({ ci }) => ci) && (
        <li>
          <span className="h-2.5 w-4 bg-muted/20" />
          <Term name="interval">95% interval</Term>
        </li>
      )}
      {panel.some(({ series }) => series.changes.length > 0) && (
        <li>
          ▲▼ <Term name="change">real change</Term>
        </li>
      )}
      {changed.length > 0 && (
        <li className="wrap-anywhere">
          <span className="h-3 border-l border-dashed border-muted" />
          {changed.length > 3 ? 'settings' : changed.join(' or ')} changed
        </li>
      )}
      {points.some(({ partial }) => partial) && (
        <li>
          <span className="size-2 rounded-full border border-current" />
          unfinished or small, not tested
        </li>
      )}
    </ul>
  );
}

/** One dataset's series, with a chart for each metric and axis among them. */
export function HistoryCharts({ series, zone, height }: { series: HistorySeries[]; zone: string; height: number }) {
  const isOverlay = new Set(series.map(({ system }) => system)).size > 1;
  const nameOf = namerOf(series);
  const drawn = series.map((own, at) => ({ series: own, name: nameOf(own), colour: seriesColour(at) }));
  const panels = [...groupBy(drawn, ({ series: own }) => `${own.metric} by ${own.axis}`)].filter(([, own]) =>
    hasExtent(own),
  );
  if (panels.length === 0) return null;
  return (
    <div className="grid grid-cols-[repeat(auto-fit,minmax(min(26rem,100%),1fr))] gap-x-5 gap-y-3 rounded-lg border bg-surface px-4 pt-3 pb-2">
      {panels.map(([title, panel]) => {
        const { metric, better, axis, system } = panel[0].series;
        return (
          <figure key={title} className="flex min-w-0 flex-col gap-1">
            <figcaption className="truncate font-medium" title={title}>
              {metric} <DirectionMark compact better={better} /> by {axis === 'step' ? 'training step' : 'date'}{' '}
              {!isOverlay && <span className="pl-1 text-xs font-normal text-muted">{system}</span>}
            </figcaption>
            <Plot
              label={`${title}. ${panel.map(({ name, series: own }) => `${name} ${own.summary}`).join(' ')}`}
              height={height}
              drawn={panel}
              zone={zone}
            />
            <Legend panel={panel} />
          </figure>
        );
      })}
    </div>
  );
}
