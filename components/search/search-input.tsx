import type { ComponentProps } from 'react';
import { LIMITS } from '@/lib/domain/limits';

/** Takes the focus whether its dialog is open already or about to open. */
function takeFocus(input: HTMLInputElement | null) {
  if (!input || input.autofocus) return;
  input.autofocus = true;
  input.focus();
  input.setSelectionRange(input.value.length, input.value.length);
}

export function SearchInput({ ref, ...props }: ComponentProps<'input'>) {
  return (
    <input
      {...props}
      ref={(input) => {
        takeFocus(input);
        if (typeof ref === 'function') ref(input);
      }}
      aria-label="Search goals, datasets, metrics and tasks"
      placeholder="A goal, dataset, metric or task"
      autoComplete="off"
      spellCheck={false}
      maxLength={LIMITS.nameLength}
      className="control h-9 w-full px-3 text-base"
    />
  );
}
