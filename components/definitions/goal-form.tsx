import { type FormEvent, useState } from 'react';
import { useNavigate } from '@/components/address/navigation';
import { usePeriodQuery } from '@/components/period/use-period-query';
import { Button } from '@/components/ui/button';
import { Field, Input } from '@/components/ui/field';
import { idFault } from '@/lib/domain/definition-id';
import type { GoalDefinition } from '@/lib/domain/definitions';
import { goalHref, goalsHref, type Query } from '@/lib/view/links';
import { FormActions } from './form-actions';
import { fromDraft, toDraft } from './goal-draft';
import { GoalFields, LABELS } from './goal-fields';
import type { Stored } from './stored-definition';
import { useDefinition } from './use-definition';

export interface GoalFormProps {
  /** The stored goal to change; without it a new one is made. */
  stored?: Stored<GoalDefinition> & { id: string };
  goal: Partial<GoalDefinition>;
  /** Picks the ranking that the saved goal opens on. */
  opensOn?: Query;
  onClose: () => void;
}

export default function GoalForm({ stored, goal, opensOn, onClose }: GoalFormProps) {
  const [typedId, setTypedId] = useState(goal.datasets?.[0] ?? '');
  const id = stored?.id ?? typedId.trim();
  const [draft, setDraft] = useState(() => toDraft(goal));
  const writer = useDefinition({ kind: 'goals', id, from: stored, labels: LABELS });
  const navigate = useNavigate();
  const period = usePeriodQuery();

  function leave(address: string) {
    onClose();
    navigate(address);
  }
  const openGoal = () => leave(goalHref(id, { ...period, ...opensOn }));

  async function save(event: FormEvent) {
    event.preventDefault();
    // Such an id would not reach the server.
    const fault = idFault(id);
    if (fault) return writer.refuse(`The id ${fault}.`);
    if ((await writer.save(fromDraft(draft, goal)))?.length === 0) openGoal();
  }

  return (
    <form onSubmit={save} autoComplete="off" className="flex flex-col gap-3">
      <Field label="Id" hint={!writer.isStored && 'Names the goal in its address and on the command line.'}>
        <Input
          required
          disabled={writer.isStored}
          value={stored?.id ?? typedId}
          onChange={(event) => setTypedId(event.target.value)}
        />
      </Field>
      <GoalFields draft={draft} onChange={setDraft} />
      <FormActions noun="goal" writer={writer} onCancel={onClose} onDeleted={() => leave(goalsHref(period))}>
        <Button small onClick={openGoal}>
          Open the goal
        </Button>
      </FormActions>
    </form>
  );
}
