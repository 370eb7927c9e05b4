import { type ComponentProps, useRef, useState } from 'react';
import { Select } from './field';

/** A change this soon after a key was made by that key, with the list closed. */
const SAME_KEY_MS = 250;

interface Props extends Omit<ComponentProps<'select'>, 'onChange'> {
  onChoose(value: string): void;
}

/**
 * A list whose choice loads a page. A closed list changes with every letter or arrow on the way to the wanted option,
 * so a choice made by those waits for Enter or for the focus to leave.
 */
export function ActionSelect({ value, onChoose, ...props }: Props) {
  const [draft, setDraft] = useState<string | null>(null);
  const keyAt = useRef(-Infinity);

  function choose(chosen: string | null) {
    setDraft(null);
    if (chosen !== null && chosen !== value) onChoose(chosen);
  }

  return (
    <Select
      {...props}
      value={draft ?? value}
      onChange={({ target }) => (performance.now() - keyAt.current < SAME_KEY_MS ? setDraft : choose)(target.value)}
      onBlur={() => choose(draft)}
      onKeyDown={(event) => {
        if (event.key === 'Escape') return setDraft(null);
        if (event.key !== 'Enter') keyAt.current = performance.now();
        else if (draft !== null) {
          event.preventDefault();
          choose(draft);
        }
      }}
    />
  );
}
