import { type ComponentProps, type KeyboardEvent, useEffect, useEffectEvent, useState } from 'react';
import { Textarea } from '@/components/ui/field';
import { leaveField } from './reviewer-name';

interface Props extends ComponentProps<'textarea'> {
  stored: string;
  /** Whether it was stored. */
  onSave: (text: string) => Promise<boolean>;
}

/** Text that is saved however the reader leaves it, and stays in the field if that fails. */
export function DraftField({ stored, onSave, ...props }: Props) {
  const [draft, setDraft] = useState<string | null>(null);

  async function save() {
    if (draft !== null && (await onSave(draft))) setDraft((now) => (now === draft ? null : now));
  }
  const saveLast = useEffectEvent(save);
  useEffect(() => () => void saveLast(), []);

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>) {
    const leaves = event.key === 'Escape' || (event.key === 'Enter' && !event.shiftKey);
    if (!leaves || event.nativeEvent.isComposing) return;
    event.preventDefault();
    leaveField(event.currentTarget);
  }

  return (
    <Textarea
      rows={1}
      dir="auto"
      value={draft ?? stored}
      onChange={({ target }) => setDraft(target.value)}
      onBlur={save}
      onKeyDown={onKeyDown}
      {...props}
    />
  );
}
