import { StatusBadge } from '@/components/ui/badge';
import type { Comparison, Side } from '@/lib/services/views/compare/types';
import { plural } from '@/lib/view/format';
import { agreementHref, taskHref } from '@/lib/view/links';
import { shortNamesIn } from '@/lib/view/short-names';

function Letter({ children }: { children: 'A' | 'B' }) {
  const colours = children === 'A' ? 'border-line-strong bg-sunken text-ink' : 'border-ink bg-ink text-surface';
  return (
    <span className={`inline-grid size-5 shrink-0 place-items-center rounded border text-xs font-semibold ${colours}`}>
      {children}
    </span>
  );
}

function SideName({ letter, side }: { letter: 'A' | 'B'; side: Side }) {
  return (
    <p className="flex min-w-0 flex-wrap items-center gap-x-2">
      <Letter>{letter}</Letter>
      <a className="link font-medium wrap-anywhere" href={taskHref(side.task_id)}>
        {side.label}
      </a>
      {side.status !== 'completed' && <StatusBadge status={side.status} />}
      <span className="text-xs text-muted wrap-anywhere" title={side.runs.join(', ')}>
        {side.runs.length > 1
          ? `${plural(side.runs.length, 'run')} pooled`
          : !side.label.includes(side.task_id) && <code>{side.task_id}</code>}
      </span>
    </p>
  );
}

/** Who is compared, and the answer. */
export function Sides({ comparison }: { comparison: Comparison }) {
  const { a, b, reasons, metrics, metric, snapshot_diff, agreement } = comparison;
  const row = metrics.find(({ id }) => id === metric);
  const short = shortNamesIn([a, b]);
  const changed = row ? row.items_better + row.items_worse : 0;
  return (
    <section
      aria-label="The answer"
      className="flex flex-col gap-1 rounded-lg border border-l-4 border-l-line-strong bg-surface px-4 py-3"
    >
      <div className="flex flex-wrap gap-x-8 gap-y-1 pb-1">
        <SideName letter="A" side={a} />
        <SideName letter="B" side={b} />
        <p className="flex gap-4 lg:ml-auto">
          <a className="link" href="#configuration">
            {plural(snapshot_diff.length, 'setting differs', 'settings differ')}
          </a>
          {agreement && (
            <a className="link" href={agreementHref(agreement)}>
              See where they disagree
            </a>
          )}
          {changed > 0 && (
            <a className="link" href="#items">
              {plural(changed, 'item')} changed
            </a>
          )}
        </p>
      </div>
      <p className="text-lg leading-snug tracking-tight wrap-anywhere">{short(reasons[0]!)}</p>
      {reasons.length > 1 && <p className="text-muted wrap-anywhere">{short(reasons.slice(1).join(' '))}</p>}
    </section>
  );
}
