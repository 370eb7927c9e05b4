'use client';

import { type FormEvent, useState } from 'react';
import { useNavigate } from '@/components/address/navigation';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Field, Input } from '@/components/ui/field';
import { ErrorNotice } from '@/components/ui/notice';
import { useSend } from '@/components/ui/send-json';
import { plural } from '@/lib/view/format';
import { apiHref, type Query, setHref } from '@/lib/view/links';
import { pickedItems } from './picks';

interface Props {
  selection: { samples: Query } | { items: Query };
  /** What the selection holds, as the subject of a sentence. */
  holds: string;
}

export function SaveSet({ selection, holds }: Props) {
  const [picked, setPicked] = useState<unknown[] | null>(null);
  const { send, pending, error } = useSend();
  const navigate = useNavigate();

  async function save(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const name = new FormData(event.currentTarget).get('name');
    const only = picked?.length ? picked : undefined;
    const saved = await send<{ name: string }>('POST', apiHref(['sets']), { name, ...selection, only });
    if (saved) navigate(setHref(saved.name));
  }

  return (
    <>
      <Button onClick={() => setPicked(pickedItems())}>Save as a set</Button>
      <Dialog title="Save as a set" open={picked !== null} onClose={() => setPicked(null)}>
        <form onSubmit={save} className="flex flex-col gap-3">
          <p>
            {picked?.length ? `The ${plural(picked.length, 'picked item')}` : holds} will be kept under one name, to run
            again or to narrow any view to. A set never changes.
          </p>
          <Field label="Name">
            <Input name="name" required autoComplete="off" />
          </Field>
          <ErrorNotice error={error} />
          <div className="flex justify-end gap-2">
            <Button onClick={() => setPicked(null)}>Cancel</Button>
            <Button type="submit" variant="primary" disabled={pending}>
              Save
            </Button>
          </div>
        </form>
      </Dialog>
    </>
  );
}
