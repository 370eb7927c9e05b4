import { type FormEvent, useState } from 'react';
import { usePeriodQuery } from '@/components/period/use-period-query';
import { useNavigate } from '@/components/shell/navigation';
import { Button } from '@/components/ui/button';
import { Field, Input } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import { useSend } from '@/components/ui/send-json';
import type { GoalDefinition } from '@/lib/domain/definitions';
import { apiHref, goalHref, goalsHref } from '@/lib/view/links';
import { FormActions } from './form-actions';
import { fromDraft, toDraft } from './goal-draft';
import { GoalFields } from './goal-fields';

export interface GoalFormProps {
  /** The stored goal to change; without it a new one is made. */
  id?: string;
  goal: Partial<GoalDefinition>;
  onClose: () => void;
}

export default function GoalForm({ id: givenId, goal, onClose }: GoalFormProps) {
  const [id, setId] = useState(givenId ?? goal.datasets?.[0] ?? '');
  const [stored, setStored] = useState(givenId !== undefined);
  const [draft, setDraft] = useState(() => toDraft(goal));
  const [notes, setNotes] = useState<string[]>([]);
  const { send, pending, error } = useSend();
  const navigate = useNavigate();
  const period = usePeriodQuery();
  const path = ['definitions', 'goals', id];

  function leave(address: string) {
    onClose();
    navigate(address);
  }

  async function save(event: FormEvent) {
    event.preventDefault();
    const reply = await send<{ notes: string[] }>(
      'PUT',
      apiHref(path, { create: stored ? null : true }),
      fromDraft(draft, goal),
    );
    if (!reply) return;
    setStored(true);
    setNotes(reply.notes);
    if (reply.notes.length === 0) leave(goalHref(id, period));
  }

  async function remove() {
    if ((await send('DELETE', apiHref(path))) !== undefined) leave(goalsHref(period));
  }

  return (
    <form onSubmit={save} autoComplete="off" className="flex flex-col gap-3">
      <Field label="Id" hint={!stored && 'Names the goal in its address and on the command line.'}>
        <Input required disabled={stored} value={id} onChange={(event) => setId(event.target.value)} />
      </Field>
      <GoalFields draft={draft} onChange={setDraft} />
      <FormActions
        pending={pending}
        error={error}
        onCancel={onClose}
        remove={stored ? { label: 'Delete goal', run: remove } : undefined}
      >
        {notes.length > 0 && (
          <Notice tone="warn" title="Saved.">
            {notes.join(' ')}{' '}
            <Button small onClick={() => leave(goalHref(id, period))}>
              Open the goal
            </Button>
          </Notice>
        )}
      </FormActions>
    </form>
  );
}
