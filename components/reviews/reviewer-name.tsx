import type { Ref } from 'react';
import { Field, Input } from '@/components/ui/field';
import { useReviewer } from './reviewer';

/** Enter leaves a field, so that the keys mark and move again. */
export function leaveField(field: HTMLElement): void {
  const group = field.closest<HTMLElement>('[tabindex="-1"]');
  if (group) group.focus();
  else field.blur();
}

export function ReviewerName({ ref }: { ref?: Ref<HTMLInputElement> }) {
  const { name, rename } = useReviewer();
  if (!rename) return <span className="text-xs text-muted wrap-anywhere">as {name}</span>;
  return (
    <Field inline label="Your name">
      <Input
        key={name}
        ref={ref}
        className="w-32"
        defaultValue={name}
        onBlur={({ target }) => rename(target.value)}
        onKeyDown={({ key, currentTarget }) => key === 'Enter' && leaveField(currentTarget)}
      />
    </Field>
  );
}
