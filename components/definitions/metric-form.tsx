import { type ChangeEvent, type FormEvent, useState } from 'react';
import { Checkbox, Field, Input, Select, Textarea } from '@/components/ui/field';
import type { MetricDefinition } from '@/lib/domain/definitions';
import { DIRECTIONS } from '@/lib/domain/records';
import { FormActions } from './form-actions';
import { stated, statedNumber, textOf } from './goal-draft';
import type { Stored } from './stored-definition';
import { useDefinition } from './use-definition';

const LABELS = {
  description: 'What it measures',
  better: 'Better',
  kind: 'Kind',
  fails_below: 'A sample fails below',
  fails_above: 'A sample fails above',
  human_ratings: "Metric with people's ratings of its judge",
  min_kappa: 'Kappa that validates its judge',
  validated: 'Its judge was checked against human ratings elsewhere (stated, not measured)',
};

interface Props {
  metric: string;
  stored: Stored<MetricDefinition>;
  onClose: () => void;
}

export function MetricForm({ metric, stored: from, onClose }: Props) {
  const stored = from.definition;
  const [draft, setDraft] = useState({
    description: textOf(stored?.description),
    better: textOf(stored?.better),
    kind: textOf(stored?.kind),
    fails_below: textOf(stored?.fails_below),
    fails_above: textOf(stored?.fails_above),
    human_ratings: textOf(stored?.human_ratings),
    min_kappa: textOf(stored?.min_kappa),
  });
  const [validated, setValidated] = useState(stored?.validated);
  // Even `false` marks a metric as a judge's, so a box that is ticked and cleared again must say nothing.
  const unticked = stored?.validated === undefined ? undefined : false;
  const writer = useDefinition({ kind: 'metrics', id: metric, from, labels: LABELS });
  const bind = (key: keyof typeof draft) => ({
    value: draft[key],
    onChange: (event: ChangeEvent<{ value: string }>) => setDraft({ ...draft, [key]: event.target.value }),
  });

  async function save(event: FormEvent) {
    event.preventDefault();
    const notes = await writer.save({
      ...stored,
      description: stated(draft.description),
      better: stated(draft.better),
      kind: stated(draft.kind),
      fails_below: statedNumber(draft.fails_below),
      fails_above: statedNumber(draft.fails_above),
      human_ratings: stated(draft.human_ratings),
      min_kappa: statedNumber(draft.min_kappa),
      validated,
    });
    if (notes?.length === 0) onClose();
  }

  return (
    <form onSubmit={save} autoComplete="off" className="flex flex-col gap-3">
      <p className="text-muted">What you leave blank stays as Steelyard or the framework describes it.</p>
      <Field label={LABELS.description}>
        <Textarea rows={3} {...bind('description')} />
      </Field>
      <div className="grid gap-3 sm:grid-cols-2">
        <Field label={LABELS.better}>
          <Select {...bind('better')}>
            <option value="" />
            {DIRECTIONS.map((direction) => (
              <option key={direction}>{direction}</option>
            ))}
          </Select>
        </Field>
        <Field label={LABELS.kind}>
          <Select {...bind('kind')}>
            <option value="" />
            <option>rule</option>
            <option>overlap</option>
            <option value="llm_judge">LLM judge</option>
          </Select>
        </Field>
        <Field label={LABELS.fails_below}>
          <Input type="number" step="any" {...bind('fails_below')} />
        </Field>
        <Field label={LABELS.fails_above}>
          <Input type="number" step="any" {...bind('fails_above')} />
        </Field>
        <Field label={LABELS.human_ratings}>
          <Input {...bind('human_ratings')} />
        </Field>
        <Field label={LABELS.min_kappa}>
          <Input type="number" step="any" min={0} max={1} placeholder="0.6" {...bind('min_kappa')} />
        </Field>
      </div>
      <Checkbox checked={validated ?? false} onChange={(event) => setValidated(event.target.checked || unticked)}>
        {LABELS.validated}
      </Checkbox>
      <FormActions noun="description" writer={writer} onCancel={onClose} onDeleted={onClose} />
    </form>
  );
}
