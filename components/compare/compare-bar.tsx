import { Button, ButtonLink } from '@/components/ui/button';
import { compareHref, type Query } from '@/lib/view/links';

interface Props {
  chosen: { task_id: string; label: string }[];
  /** The rest of the comparison's address. */
  query: Query;
  onClear: () => void;
}

/** Floats over the page while rows are selected, so it is in reach however far down they are. */
export function CompareBar({ chosen: [a, b], query, onClear }: Props) {
  return (
    <div
      aria-live="polite"
      className="pointer-events-none fixed inset-x-2 bottom-4 z-30 flex justify-center print:hidden"
    >
      {a && (
        <div className="pointer-events-auto flex max-w-full items-center gap-2 rounded-lg border border-line-strong bg-surface py-2 pr-2 pl-4 shadow-xl">
          <span className="max-w-72 truncate font-medium">{a.label}</span>
          <span className="shrink-0 text-muted">and</span>
          <span className={`max-w-72 truncate pr-2 ${b ? 'font-medium' : 'text-muted'}`}>
            {b?.label ?? 'one more row'}
          </span>
          {b && (
            <ButtonLink variant="primary" href={compareHref({ a: a.task_id, b: b.task_id, ...query })}>
              Compare these two
            </ButtonLink>
          )}
          <Button variant="quiet" onClick={onClear}>
            Clear
          </Button>
        </div>
      )}
    </div>
  );
}
