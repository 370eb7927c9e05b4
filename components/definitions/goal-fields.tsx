import type { ChangeEvent, ComponentProps } from 'react';
import { StrategyOptions } from '@/components/definitions/strategy-options';
import { Checkbox, Field, Input, Select } from '@/components/ui/field';
import { DEFAULT_MIN_COVERAGE, DEFAULT_STRATEGY } from '@/lib/domain/decision/strategies';
import { usualStat } from '@/lib/domain/weighed';
import type { GoalDraft, PairDraft, WeighedDraft } from './goal-draft';
import { LIMIT_INPUT } from './limit-input';
import { RowList } from './row-list';
import { KNOWN_DATASETS, KNOWN_METRICS, Suggestions } from './suggestions';

export const LABELS = {
  title: 'Title',
  datasets: 'Datasets',
  decides: 'Deciding metric',
  baseline: 'Baseline',
  strategy: 'Strategy',
  margin: 'Margin',
  weighs: 'Weighed metrics',
  tie_break: 'Tie-break',
  min_items: 'Fewest items',
  min_coverage: 'Least coverage, from 0 to 1',
  settings: 'Fixed settings',
  combine: 'One verdict, by the mean over these datasets',
  weights: 'Weights',
} satisfies Record<keyof GoalDraft, string>;

type Change = ChangeEvent<HTMLInputElement | HTMLSelectElement>;

function WeighedRow({ row, set, name }: { row: WeighedDraft; set: (row: WeighedDraft) => void; name: string }) {
  const bind = (key: keyof WeighedDraft) => ({
    value: row[key],
    onChange: (event: Change) => set({ ...row, [key]: event.target.value }),
  });
  return (
    <>
      <Input aria-label={name} required list={KNOWN_METRICS} className="basis-full sm:flex-1" {...bind('metric')} />
      <Select aria-label={`Statistic of ${name}`} className="w-32" {...bind('stat')}>
        <option value="">{usualStat(row.metric)} (usual)</option>
        <option>mean</option>
        <option>p50</option>
        <option>p95</option>
      </Select>
      <Input aria-label={`Limit on ${name}`} className="w-24" {...LIMIT_INPUT} {...bind('limit')} />
    </>
  );
}

const nameRow = (list: string) => (value: string, set: (value: string) => void, name: string) => (
  <Input
    aria-label={name}
    required
    list={list}
    className="flex-1"
    value={value}
    onChange={(event) => set(event.target.value)}
  />
);

const pairRow =
  (nameProps: ComponentProps<'input'>, valueProps: ComponentProps<'input'>) =>
  (row: PairDraft, set: (row: PairDraft) => void, name: string) => (
    <>
      <Input
        aria-label={name}
        required
        className="min-w-0 flex-1"
        value={row.name}
        onChange={(event) => set({ ...row, name: event.target.value })}
        {...nameProps}
      />
      <Input
        aria-label={`Value of ${name}`}
        required
        className="w-32"
        value={row.value}
        onChange={(event) => set({ ...row, value: event.target.value })}
        {...valueProps}
      />
    </>
  );

export function GoalFields({ draft, onChange }: { draft: GoalDraft; onChange: (draft: GoalDraft) => void }) {
  const set = (change: Partial<GoalDraft>) => onChange({ ...draft, ...change });
  const bind = (key: Exclude<keyof GoalDraft, 'datasets' | 'weighs' | 'tie_break' | 'settings' | 'weights'>) => ({
    value: draft[key],
    onChange: (event: Change) => set({ [key]: event.target.value }),
  });
  return (
    <>
      <Suggestions datasets={draft.datasets} />
      <Field label={LABELS.title}>
        <Input placeholder="The decision, in a few words" {...bind('title')} />
      </Field>
      <RowList
        legend={LABELS.datasets}
        noun="dataset"
        rows={draft.datasets}
        blank=""
        onChange={(datasets) => set({ datasets })}
      >
        {nameRow(KNOWN_DATASETS)}
      </RowList>
      <Checkbox
        checked={draft.combine !== ''}
        onChange={(event) => set({ combine: event.target.checked ? 'mean' : '' })}
      >
        {LABELS.combine}
      </Checkbox>
      {draft.combine && (
        <RowList
          legend={LABELS.weights}
          hint="A dataset with none counts 1."
          noun="weight"
          rows={draft.weights}
          blank={{ name: '', value: '' }}
          onChange={(weights) => set({ weights })}
        >
          {pairRow({ list: KNOWN_DATASETS, placeholder: 'dataset' }, { type: 'number', min: 0, step: 'any' })}
        </RowList>
      )}
      <div className="grid gap-3 sm:grid-cols-2">
        <Field label={LABELS.decides}>
          <Input required list={KNOWN_METRICS} {...bind('decides')} />
        </Field>
        <Field label={LABELS.baseline}>
          <Input placeholder="A system name or a report id" {...bind('baseline')} />
        </Field>
        <Field label={LABELS.strategy}>
          <Select
            value={draft.margin ? '' : draft.strategy || DEFAULT_STRATEGY}
            // A margin would overrule the strategy.
            onChange={(event) => set({ strategy: event.target.value, margin: '' })}
          >
            <StrategyOptions marginStated={draft.margin !== ''} />
          </Select>
        </Field>
        <Field label={LABELS.margin}>
          <Input type="number" step="any" placeholder="Replaces the strategy's" {...bind('margin')} />
        </Field>
      </div>
      <RowList
        legend={LABELS.weighs}
        hint='A limit is a number, or "baseline" for no worse than the baseline.'
        noun="weighed metric"
        rows={draft.weighs}
        blank={{ metric: '', stat: '', limit: '' }}
        onChange={(weighs) => set({ weighs })}
      >
        {(row, setRow, name) => <WeighedRow row={row} set={setRow} name={name} />}
      </RowList>
      <RowList
        legend={LABELS.settings}
        hint="Only the arms that have them are ranked."
        noun="fixed setting"
        rows={draft.settings}
        blank={{ name: '', value: '' }}
        onChange={(settings) => set({ settings })}
      >
        {pairRow({ placeholder: 'shots' }, { placeholder: '5' })}
      </RowList>
      <details>
        <summary className="py-1 text-muted">Tie-break and minimum size</summary>
        <div className="flex flex-col gap-3 pt-2">
          <RowList
            legend={LABELS.tie_break}
            hint="In order. With none, cost and then latency."
            noun="tie-break metric"
            rows={draft.tie_break}
            blank=""
            onChange={(tie_break) => set({ tie_break })}
          >
            {nameRow(KNOWN_METRICS)}
          </RowList>
          <div className="grid gap-3 sm:grid-cols-2">
            <Field label={LABELS.min_items}>
              <Input type="number" step="any" {...bind('min_items')} />
            </Field>
            <Field label={LABELS.min_coverage}>
              <Input type="number" step="any" placeholder={String(DEFAULT_MIN_COVERAGE)} {...bind('min_coverage')} />
            </Field>
          </div>
        </div>
      </details>
    </>
  );
}
