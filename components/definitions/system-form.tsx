import { type ChangeEvent, type FormEvent, useState } from 'react';
import { Field, Input, Textarea } from '@/components/ui/field';
import type { SystemDefinition } from '@/lib/domain/definitions';
import { FormActions } from './form-actions';
import { stated, statedNumber, textOf } from './goal-draft';
import type { Stored } from './stored-definition';
import { useDefinition } from './use-definition';

const LABELS = { id: 'Short name', matches: 'Recorded names', family: 'Family', price: 'Price' };

interface Props {
  system: string;
  /** The recorded names that the page shows under `system`, where they may be others. */
  recorded: string[];
  stored: Stored<SystemDefinition>;
  families: string[];
  /** `name` is what the system is called now; null once its definition is deleted. */
  onDone: (name: string | null) => void;
  onClose: () => void;
}

export default function SystemForm({ system, recorded, stored: from, families, onDone, onClose }: Props) {
  const stored = from.definition;
  const [draft, setDraft] = useState({
    id: system,
    matches: (stored ? (stored.matches ?? []) : recorded).join('\n'),
    family: textOf(stored?.family),
    input: textOf(stored?.price?.input),
    output: textOf(stored?.price?.output),
  });
  const id = draft.id.trim();
  const writer = useDefinition({ kind: 'systems', id, from: id === system ? from : undefined, labels: LABELS });
  const bind = (key: keyof typeof draft) => ({
    value: draft[key],
    onChange: (event: ChangeEvent<{ value: string }>) => setDraft({ ...draft, [key]: event.target.value }),
  });

  async function save(event: FormEvent) {
    event.preventDefault();
    const [input, output] = [statedNumber(draft.input), statedNumber(draft.output)];
    if ((input === undefined) !== (output === undefined)) return writer.refuse('Price: give both prices, or neither.');
    const matches = draft.matches
      .split('\n')
      .flatMap((line) => stated(line) ?? [])
      .filter((name) => name !== id);
    const notes = await writer.save({
      matches: matches.length > 0 ? matches : undefined,
      family: stated(draft.family),
      price: input === undefined ? undefined : { input, output },
    });
    if (notes && (notes.length === 0 || id !== system)) onDone(id);
  }

  return (
    <form onSubmit={save} autoComplete="off" className="flex flex-col gap-3">
      <div className="grid gap-3 sm:grid-cols-2">
        <Field label={LABELS.id} hint={writer.isStored && 'To rename it, delete this definition first.'}>
          <Input required readOnly={writer.isStored} {...bind('id')} />
        </Field>
        <Field label={LABELS.family}>
          <Input list="known-families" {...bind('family')} />
        </Field>
      </div>
      <Field
        label={LABELS.matches}
        hint="One a line, and * is any text. Runs under these names pool where their settings and step are the same."
      >
        <Textarea rows={3} spellCheck={false} {...bind('matches')} />
      </Field>
      <div className="grid gap-3 sm:grid-cols-2">
        <Field label="Input price" hint="US dollars a million tokens">
          <Input type="number" step="any" min={0} {...bind('input')} />
        </Field>
        <Field label="Output price" hint="The same, reasoning included">
          <Input type="number" step="any" min={0} {...bind('output')} />
        </Field>
      </div>
      <datalist id="known-families">
        {families.map((family) => (
          <option key={family} value={family} />
        ))}
      </datalist>
      <FormActions noun="definition" writer={writer} onCancel={onClose} onDeleted={() => onDone(null)} />
    </form>
  );
}
