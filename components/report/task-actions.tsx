'use client';

import { Button } from '@/components/ui/button';
import { Confirm, DeleteButton } from '@/components/ui/confirm';
import { ErrorNotice } from '@/components/ui/notice';
import { useSend } from '@/components/ui/send-json';
import { plural } from '@/lib/view/format';
import { apiHref, tasksHref } from '@/lib/view/links';

export function ArchiveTask({ id, archived }: { id: string; archived: boolean }) {
  const { send, pending, error } = useSend();
  return (
    <>
      <Button disabled={pending} onClick={() => send('PATCH', apiHref(['tasks', id]), { archived: !archived })}>
        {archived ? 'Restore' : 'Archive'}
      </Button>
      <ErrorNotice error={error} />
    </>
  );
}

export function DeleteTask({ id, reviews }: { id: string; reviews: number }) {
  const consequence = `The report ${id} and all its samples are removed for good${reviews > 0 ? `, and so ${reviews > 1 ? 'are' : 'is'} its ${plural(reviews, 'review')}` : ''}. Archiving only hides it from counts and rankings.`;
  return (
    <DeleteButton
      question="Delete this task?"
      consequence={consequence}
      url={apiHref(['tasks', id])}
      next={tasksHref()}
    />
  );
}

export function CloseTask({ id }: { id: string }) {
  const { send, pending, error } = useSend();
  const consequence = 'Its report is sealed with the samples that it has, and takes no more.';
  return (
    <Confirm action="Close the task" question="Close this task?" consequence={consequence} error={error}>
      {['cancelled', 'failed'].map((status) => (
        <Button
          key={status}
          variant="danger"
          disabled={pending}
          onClick={() => send('POST', apiHref(['tasks', id, 'finish']), { status })}
        >
          Close as {status}
        </Button>
      ))}
    </Confirm>
  );
}
