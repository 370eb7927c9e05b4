'use client';

import { useRef, useState } from 'react';
import { Button } from '@/components/ui/button';
import { ErrorNotice, Notice } from '@/components/ui/notice';
import { useSend } from '@/components/ui/send-json';
import type { Reviewed } from '@/lib/services/writing/reviews/add';
import { apiHref } from '@/lib/view/links';
import { importedSentence } from '@/lib/view/review-text';
import { useReviewer } from './reviewer';
import { ReviewerName } from './reviewer-name';

export function ImportSheet({ id }: { id: string }) {
  const { name: author, canReview } = useReviewer();
  const { send, pending, error } = useSend();
  const [result, setResult] = useState<Reviewed>();
  const [lacksName, setLacksName] = useState(false);
  const picker = useRef<HTMLInputElement>(null);
  if (!canReview) return null;

  function pick() {
    setLacksName(!author);
    if (author) picker.current?.click();
  }

  async function upload(input: HTMLInputElement) {
    const file = input.files?.[0];
    if (file)
      setResult(await send<Reviewed>('POST', apiHref(['reports', id, 'reviews'], { author, sheet: file.name }), file));
    input.value = '';
  }

  return (
    <div className="flex flex-col gap-2 print:hidden">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <Button disabled={pending} onClick={pick}>
          Import a filled-in sheet
        </Button>
        <ReviewerName />
        <span className="text-muted">
          Download samples as CSV, and fill in <code>review_verdict</code>, <code>review_score</code> or{' '}
          <code>review_note</code>.
        </span>
        <input
          ref={picker}
          hidden
          type="file"
          accept=".csv,.tsv,.xlsx,.jsonl"
          onChange={({ target }) => upload(target)}
        />
      </div>
      <ErrorNotice error={lacksName && !author ? 'Give your name first.' : error} />
      <output className="empty:hidden">{result && <Notice tone="good">{importedSentence(result)}</Notice>}</output>
    </div>
  );
}
