'use client';

import clsx from 'clsx';
import { useEffect, useEffectEvent, useLayoutEffect, useRef } from 'react';
import { DisputeBadge, MarkBadge } from '@/components/reviews/mark-list';
import { Sheet } from '@/components/table/sheet';
import { StatusBadge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Icon } from '@/components/ui/icon';
import { Value } from '@/components/ui/marks';
import { isJudgement } from '@/lib/domain/review';
import type { SampleChoices } from '@/lib/services/reading/samples/choices';
import type { SamplePreview } from '@/lib/services/reading/samples/page';
import { formatCount, UNCOUNTED } from '@/lib/view/format';
import type { Query } from '@/lib/view/links';
import { RepeatsToggle, useFoldedRepeats } from './folded-repeats';
import { SampleDetails } from './sample-details';
import { scoreFormat } from './score-format';
import { type Paging, sampleKey, useOpenSample } from './use-open-sample';

/** Up and down are left to the panel, which scrolls. */
const STEPS = new Map<string, 1 | -1>([
  ['j', 1],
  ['ArrowRight', 1],
  ['k', -1],
  ['ArrowLeft', -1],
]);
const ROW_STEPS = new Map<string, 1 | -1>([
  ['ArrowDown', 1],
  ['ArrowUp', -1],
]);

const SHORT_ID = 8;
const ROW_BUTTON = 'th > button';

interface Props {
  id: string;
  rows: SamplePreview[];
  paging: Paging;
  /** The metric and thresholds that the reader chose. */
  judgedOn: Query;
  judgedMetrics: SampleChoices['judged_metrics'];
  showDataset: boolean;
  /** The metric that the rows are sorted by. */
  sort?: string;
  /** Each item's attempts stand together, and show one at first. */
  folded: boolean;
}

const Preview = ({ text, className }: { text: string | null; className?: string }) => (
  <td className={className}>
    <div dir="auto" className="line-clamp-2 wrap-anywhere">
      {text}
    </div>
  </td>
);

export function SampleList({ id, rows: samples, paging, judgedOn, judgedMetrics, showDataset, sort, folded }: Props) {
  const { rows, attemptsUnder, placeOf, isUnfolded, toggle } = useFoldedRepeats(samples, folded);
  const { key, at, open, canStep, step } = useOpenSample(rows, paging);
  const isOpen = key !== null;
  const body = useRef<HTMLTableSectionElement>(null);
  const lastRead = useRef(-1);
  const rowButtons = () => [...(body.current?.querySelectorAll<HTMLButtonElement>(ROW_BUTTON) ?? [])];

  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const target = event.target as HTMLElement;
    if (event.ctrlKey || event.metaKey || event.altKey || target.closest('input, select, textarea')) return;
    const panel = document.querySelector('dialog[open]');
    const focused = rowButtons().indexOf(target as HTMLButtonElement);
    const scrolls = panel ? panel.scrollHeight > panel.clientHeight : focused < 0;
    const by = STEPS.get(event.key) ?? (scrolls ? undefined : ROW_STEPS.get(event.key));
    if (!by || (!isOpen && (panel || (focused < 0 && event.key.startsWith('Arrow'))))) return;
    event.preventDefault();
    if (!isOpen) rowButtons()[Math.max(0, focused + by)]?.focus();
    // A held key would flood the server with samples that nobody reads.
    else if (!event.repeat) step(by);
  });
  // Before the rows are painted, so that a quick reader's first key is not lost.
  useLayoutEffect(() => {
    window.addEventListener('keydown', onKey);
    return () => window.removeEventListener('keydown', onKey);
  }, []);

  // Closing the panel leaves the reader at the row that they had reached.
  useEffect(() => {
    if (!isOpen) body.current?.querySelectorAll<HTMLButtonElement>(ROW_BUTTON)[lastRead.current]?.focus();
    lastRead.current = at;
  }, [isOpen, at]);

  const oneMetric = rows.every((row) => row.metric === rows[0]!.metric) ? rows[0]?.metric : null;
  const scores = rows.map(({ score }) => score);
  const format = scoreFormat(scores, oneMetric ?? undefined);
  const sortFormat =
    sort !== undefined &&
    sort !== oneMetric &&
    scoreFormat(
      rows.map((row) => row.sort_score ?? null),
      sort,
    );
  const hasReviews = rows.some(({ reviews }) => reviews);
  const wideNames =
    folded || showDataset || rows.some(({ item, subset, repeat }) => item.length > SHORT_ID || subset || repeat > 0);
  const texts = (['input', 'expected', 'output'] as const).filter((text) =>
    rows.some((row) => row[text] !== null || (text === 'output' && row.error !== null)),
  );
  return (
    <>
      {rows.length > 0 && (
        <p className="-my-1 text-xs text-muted max-sm:hidden print:hidden">
          <kbd>j</kbd> and <kbd>k</kbd> or the arrow keys move between samples, <kbd>Enter</kbd> opens one and{' '}
          <kbd>Esc</kbd> closes it. An open sample shows its marks and notes.
        </p>
      )}
      {rows.length > 0 && (
        <Sheet label="Samples" className={clsx('table-fixed', texts.length > 0 && 'min-w-3xl print:min-w-0')}>
          <thead>
            <tr>
              <th scope="col" className={texts.length > 0 ? clsx('w-24', wideNames && 'sm:w-48') : undefined}>
                Item
              </th>
              <th scope="col" className="w-24">
                Outcome
              </th>
              {hasReviews && (
                <th scope="col" className="w-24">
                  Review
                </th>
              )}
              <th scope="col" className="num w-24">
                Score
              </th>
              {sortFormat && (
                <th scope="col" className="num w-28 truncate" title={sort}>
                  {sort}
                </th>
              )}
              {texts.map((text) => (
                <th key={text} scope="col" className={clsx('capitalize', text === 'expected' && 'w-1/6')}>
                  {text}
                </th>
              ))}
            </tr>
          </thead>
          <tbody ref={body}>
            {rows.map((row, index) => (
              // The row's button takes the keyboard, and its click reaches the row. Selecting text opens nothing.
              <tr
                key={sampleKey(row)}
                onClick={({ detail: clicks }) =>
                  (clicks === 0 || getSelection()?.type !== 'Range') && open(sampleKey(row))
                }
                className={clsx('cursor-pointer focus-within:bg-page', index === at && 'bg-accent-soft')}
              >
                <th scope="row" className={folded && !attemptsUnder(row) ? 'pl-7' : undefined}>
                  <button
                    type="button"
                    title={row.item}
                    className="link-quiet block max-w-full scroll-my-16 truncate font-medium text-accent"
                  >
                    {row.item}
                    {row.repeat > 0 && <span className="font-normal text-muted"> repeat {row.repeat}</span>}
                  </button>
                  <div className="truncate text-xs text-muted">
                    {[showDataset && row.dataset, row.subset].filter(Boolean).join(' / ')}
                  </div>
                  <RepeatsToggle attempts={attemptsUnder(row)} open={isUnfolded(row)} onToggle={() => toggle(row)} />
                </th>
                <td>
                  <StatusBadge status={row.outcome} />
                </td>
                {hasReviews && (
                  <td>
                    {row.disputed ? (
                      <DisputeBadge />
                    ) : (
                      row.reviews && <MarkBadge mark={row.reviews.find(isJudgement) ?? row.reviews[0]!} />
                    )}
                  </td>
                )}
                <td className="num">
                  <Value value={row.score} format={format} />
                </td>
                {sortFormat && (
                  <td className="num">
                    <Value value={row.sort_score ?? null} format={sortFormat} />
                  </td>
                )}
                {texts.map((text) =>
                  text === 'output' && row.error !== null ? (
                    <Preview key={text} text={row.error} className="text-warn" />
                  ) : (
                    <Preview key={text} text={row[text]} />
                  ),
                )}
              </tr>
            ))}
          </tbody>
        </Sheet>
      )}
      <Dialog
        side
        open={isOpen}
        onClose={() => open(null)}
        title={
          at < 0
            ? 'Sample'
            : `${folded ? 'Item' : 'Sample'} ${formatCount(paging.before + placeOf(rows[at]!) + 1)} of ${paging.total === null ? UNCOUNTED : formatCount(paging.total)}`
        }
      >
        <SampleDetails id={id} sampleKey={key ?? ''} judgedOn={judgedOn} judgedMetrics={judgedMetrics}>
          {([-1, 1] as const).map((by) => (
            // Not `disabled`, which would drop the focus out of the panel at the last sample.
            <Button
              key={by}
              small
              aria-disabled={!canStep(by)}
              className="aria-disabled:opacity-50"
              aria-label={by < 0 ? 'Previous sample' : 'Next sample'}
              onClick={() => step(by)}
            >
              <Icon name={by < 0 ? 'left' : 'right'} />
            </Button>
          ))}
        </SampleDetails>
      </Dialog>
    </>
  );
}
