import { type FormEvent, useState } from 'react';
import { Button } from '@/components/ui/button';
import { Field, Input, Select } from '@/components/ui/field';
import type { Period } from '@/lib/domain/periods';
import type { Query } from '@/lib/view/links';

export interface PeriodProps {
  period: Period;
  /** The days to spell out. An open period shows those of its first and last results. */
  from: string | null;
  to: string | null;
  /** All time has no id, because it is the default. */
  presets: { id: string | null; label: string }[];
}

/** The days and the zone are one draft, and none of it takes effect before a button is pressed. */
export function PeriodChoices({
  period,
  presets,
  onChoose,
  ...days
}: PeriodProps & { onChoose(changes: Query): void }) {
  const [typed, setTyped] = useState<{ from?: string; to?: string }>();
  const { from, to } = { ...days, ...typed };
  const [zone, setZone] = useState(period.zone);
  const tz = zone === period.zone ? period.query.tz : zone;
  // "The last 7 days" stays that in another zone, and does not turn into fixed days.
  const onlyZone = zone !== period.zone && !typed;

  function apply(event: FormEvent) {
    event.preventDefault();
    onChoose(onlyZone ? { tz } : { period: null, from, to, tz });
  }

  return (
    <div className="flex">
      <ul className="w-34 shrink-0 border-r p-1.5">
        {presets.map((preset) => (
          <li key={preset.label}>
            <button
              type="button"
              aria-pressed={preset.label === period.label}
              onClick={() => onChoose({ period: preset.id, from: null, to: null, tz })}
              className="w-full rounded px-2 py-1 text-left hover:bg-sunken aria-pressed:bg-accent-soft aria-pressed:font-medium aria-pressed:text-accent"
            >
              {preset.label}
            </button>
          </li>
        ))}
      </ul>
      <form onSubmit={apply} className="flex w-52 flex-col gap-2 p-3">
        <Field label="First day">
          <Input
            type="date"
            max="9999-12-31"
            defaultValue={days.from ?? ''}
            onChange={(event) => setTyped({ ...typed, from: event.target.value })}
          />
        </Field>
        <Field label="Last day">
          <Input
            type="date"
            min={from ?? undefined}
            max="9999-12-31"
            defaultValue={days.to ?? ''}
            onChange={(event) => setTyped({ ...typed, to: event.target.value })}
          />
        </Field>
        <Field label="Time zone">
          <Select value={zone} onChange={(event) => setZone(event.target.value)}>
            {[...new Set([period.zone, 'UTC', ...Intl.supportedValuesOf('timeZone')])].map((name) => (
              <option key={name}>{name}</option>
            ))}
          </Select>
        </Field>
        <Button type="submit">{onlyZone ? 'Apply zone' : 'Apply range'}</Button>
      </form>
    </div>
  );
}
