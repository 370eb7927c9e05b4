'use client';

import { useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import { Button } from '@/components/ui/button';
import { ErrorNotice, ErrorText, Notice } from '@/components/ui/notice';
import { isJudgement } from '@/lib/domain/review';
import { plural } from '@/lib/view/format';
import { DraftField } from './draft-field';
import { DisputeBadge, MarkList } from './mark-list';
import { useReviewer } from './reviewer';
import { ReviewerName } from './reviewer-name';
import { type Change, type MarkedSample, useMarks } from './use-marks';

const CHOICES = [
  { key: 'p', verdict: 'pass', label: 'Pass' },
  { key: 'f', verdict: 'fail', label: 'Fail' },
  { key: 'b', verdict: 'bad_item', label: 'Bad item' },
] as const;

interface Props {
  id: string;
  sample: MarkedSample;
  metric: string | null;
  /** For a random queue: other people's marks are hidden, and this one is stored as blind. */
  blind?: boolean;
  /** Another sample is on its way, so a key would mark one that the reader has left. */
  paused?: boolean;
  /** After a change has been stored. */
  onMarked?: (change: Change) => void;
}

function SampleMarks({ id, sample, metric, blind = false, paused, onMarked }: Props) {
  const { name, canReview, zone, unsaved } = useReviewer();
  const { reviews, own, save, error } = useMarks(id, sample, metric, blind);
  const [slip, setSlip] = useState<string | null>(null);
  const nameField = useRef<HTMLInputElement>(null);
  const fields = { s: useRef<HTMLTextAreaElement>(null), n: useRef<HTMLTextAreaElement>(null) };

  async function mark(change: Change): Promise<boolean> {
    const isNumber = Number.isFinite(change.score ?? 0);
    setSlip(!name ? 'Give your name, then mark it again.' : isNumber ? null : 'A score is a number, such as 0.5.');
    if (!name) nameField.current?.focus();
    const stored = name !== '' && isNumber && (await save(change));
    if (stored) onMarked?.(change);
    return stored;
  }

  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const { key, ctrlKey, metaKey, altKey, repeat, target } = event;
    if (!canReview || paused || ctrlKey || metaKey || altKey || repeat) return;
    if ((target as Element).closest('input, select, textarea')) return;
    const choice = CHOICES.find((one) => one.key === key);
    if (choice || key === 'u') mark({ verdict: choice?.verdict ?? null });
    else if (key === 's' || key === 'n') fields[key].current?.focus();
    else return;
    event.preventDefault();
  });
  useLayoutEffect(() => {
    window.addEventListener('keydown', onKey);
    return () => window.removeEventListener('keydown', onKey);
  }, []);

  const shown = blind ? undefined : reviews;
  if (!canReview && !shown?.history.length) return null;
  return (
    <section
      aria-label="Review"
      tabIndex={-1}
      className="flex flex-col gap-2 rounded-md border bg-page p-2 outline-none"
    >
      {canReview && (
        <>
          <div className="flex flex-wrap items-center gap-2">
            {CHOICES.map(({ key, verdict, label }) => (
              <Button
                key={key}
                aria-keyshortcuts={key}
                aria-pressed={own?.verdict === verdict}
                variant={own?.verdict === verdict ? 'primary' : 'plain'}
                onClick={() => mark({ verdict })}
              >
                {label}{' '}
                <span aria-hidden className="font-normal">
                  ({key})
                </span>
              </Button>
            ))}
            <DraftField
              ref={fields.s}
              aria-label="Score"
              placeholder="Score (s)"
              inputMode="decimal"
              className="h-8 min-h-8 w-24 resize-none"
              stored={String(own?.score ?? '')}
              onSave={(text) => mark({ score: text.trim() === '' ? null : Number(text.replace(',', '.')) })}
            />
            {own && isJudgement(own) && (
              <Button variant="quiet" aria-keyshortcuts="u" onClick={() => mark({ verdict: null })}>
                Withdraw{' '}
                <span aria-hidden className="font-normal">
                  (u)
                </span>
              </Button>
            )}
            <span className="ml-auto">
              <ReviewerName ref={nameField} />
            </span>
          </div>
          <DraftField
            ref={fields.n}
            aria-label="Note"
            placeholder="Note (n). Enter saves it."
            className="field-sizing-content min-h-8 w-full"
            stored={own?.note ?? ''}
            onSave={(note) => mark({ note })}
          />
        </>
      )}
      <ErrorNotice error={slip ?? error} />
      {unsaved.map(({ url, what, error }) => (
        <Notice key={url} tone="bad" title={what}>
          <ErrorText error={error} />
        </Notice>
      ))}
      {shown?.disputed && (
        <p>
          <DisputeBadge /> Reviewers disagree, so the recorded score stands.
        </p>
      )}
      {shown && <MarkList marks={shown.marks} metric={metric} zone={zone} />}
      {shown && shown.history.length > shown.marks.length && (
        <details>
          <summary className="text-xs text-muted">History, {plural(shown.history.length, 'change')}</summary>
          <MarkList marks={shown.history.toReversed()} metric={metric} zone={zone} />
        </details>
      )}
    </section>
  );
}

/** Everyone's marks on one sample, and the keys and fields that give the reader's own. It needs a `Reviewer` above it. */
export function MarkControl(props: Props) {
  const { id, sample, metric } = props;
  return <SampleMarks key={JSON.stringify([id, sample.dataset, sample.position, metric])} {...props} />;
}
