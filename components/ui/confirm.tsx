'use client';

import { type ReactNode, useState } from 'react';
import { useNavigate } from '@/components/address/navigation';
import { messageOf } from '@/lib/domain/errors';
import { Button } from './button';
import { Dialog } from './dialog';
import { ErrorNotice } from './notice';
import { sendJson } from './send-json';

interface ConfirmProps {
  action: string;
  question: string;
  consequence: string;
  error: string | null;
  /** The buttons that go ahead. */
  children: ReactNode;
}

export function Confirm({ action, question, consequence, error, children }: ConfirmProps) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)}>{action}</Button>
      <Dialog title={question} open={open} onClose={() => setOpen(false)}>
        <div className="flex flex-col gap-3">
          <p className="wrap-anywhere">{consequence}</p>
          <ErrorNotice error={error} />
          <div className="flex flex-wrap justify-end gap-2">
            <Button onClick={() => setOpen(false)}>Keep it</Button>
            {children}
          </div>
        </div>
      </Dialog>
    </>
  );
}

interface DeleteProps extends Pick<ConfirmProps, 'question' | 'consequence'> {
  url: string;
  /** Where the reader goes afterwards. */
  next: string;
}

export function DeleteButton({ question, consequence, url, next }: DeleteProps) {
  const navigate = useNavigate();
  const [pending, setPending] = useState(false);
  const [error, setError] = useState<string | null>(null);

  // Not `useSend`, which would refresh the page of something that is gone.
  async function erase() {
    setPending(true);
    try {
      await sendJson('DELETE', url);
      navigate(next);
    } catch (failure) {
      setError(messageOf(failure));
      setPending(false);
    }
  }

  return (
    <Confirm action="Delete" question={question} consequence={consequence} error={error}>
      <Button variant="danger" disabled={pending} onClick={erase}>
        Delete for good
      </Button>
    </Confirm>
  );
}
