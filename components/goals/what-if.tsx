'use client';

import { type ComponentProps, type ReactNode, useId } from 'react';
import { LIMIT_INPUT } from '@/components/definitions/limit-input';
import { useAddress } from '@/components/shell/use-address';
import { ActionSelect } from '@/components/ui/action-select';
import { ButtonLink } from '@/components/ui/button';
import { Field, Input } from '@/components/ui/field';
import { GLOSSARY } from '@/components/ui/glossary';
import { Hint } from '@/components/ui/term';
import { NO_BASELINE, parseLimits, type WhatIfLimit, writeLimits } from '@/lib/domain/decision/limits-param';
import type { GoalView, Group } from '@/lib/services/views/goals/types';
import { WHAT_IF_KEYS } from '@/lib/view/links';
import { StrategyOptions } from '../definitions/strategy-options';
import { limitSign, valueFormat } from './formats';

const EXPLANATION = [
  'These change this view and its link, and nothing that is stored.',
  `Margin: ${GLOSSARY.margin} A strategy sets it as a share of the leader's value.`,
  'Baseline: the arm that you would replace.',
  'An arm past a limit is out. p95 is the value that 95% of samples stay under.',
].join('\n');

/** A field that takes effect on Enter or on leaving it, and follows the page when that changes. */
function Entry({
  current,
  onEnter,
  ...props
}: { current: string; onEnter(text: string): void } & ComponentProps<'input'>) {
  function enter(input: HTMLInputElement) {
    if (input.value.trim() !== current && input.reportValidity()) onEnter(input.value.trim());
  }
  return (
    <Input
      ref={(input) => {
        if (input && input !== document.activeElement) input.value = current;
      }}
      defaultValue={current}
      autoComplete="off"
      onKeyDown={(event) => event.key === 'Enter' && enter(event.currentTarget)}
      onBlur={(event) => event.target.validity.valid && enter(event.target)}
      {...props}
    />
  );
}

interface Props extends Pick<GoalView, 'effective' | 'strategy' | 'metrics'> {
  /** The address without the changes, where there are any. */
  reset: string | null;
  group: Group;
  /** Buttons that keep the changes. */
  children?: ReactNode;
}

/** Changes the decision's terms in the address, leaving the stored goal as it is. */
export function WhatIf({ effective, strategy, metrics, reset, group, children }: Props) {
  const [query, change] = useAddress(WHAT_IF_KEYS);
  const systemsId = useId();
  const limit = (metric: string, value: WhatIfLimit) =>
    change({ limits: writeLimits((parseLimits(query.limits ?? '') ?? new Map()).set(metric, value)) });
  const unweighed = metrics.filter(
    ({ id }) => id !== group.metric.id && !group.axes.some((axis) => axis.metric === id),
  );
  return (
    <fieldset className="flex min-w-0 flex-wrap items-end gap-x-3 gap-y-2 print:hidden">
      <legend className="sr-only">What if</legend>
      <p className="leading-8 font-medium max-sm:w-full">
        What if <Hint about="these controls" text={EXPLANATION} />
      </p>
      <Field label="Decide by">
        <ActionSelect
          value={group.metric.id}
          // A margin is on the old metric's scale.
          onChoose={(metric) => change({ metric, margin: null })}
          className="max-w-64 min-w-32 field-sizing-content"
        >
          {!metrics.some(({ id }) => id === group.metric.id) && <option>{group.metric.id}</option>}
          {metrics.map(({ id }) => (
            <option key={id}>{id}</option>
          ))}
        </ActionSelect>
      </Field>
      <Field label="Strategy">
        <ActionSelect value={strategy ?? ''} onChoose={(chosen) => change({ strategy: chosen, margin: null })}>
          {strategy === null && <option value="">Stated margin</option>}
          <StrategyOptions />
        </ActionSelect>
      </Field>
      <Field label="Margin">
        <Entry
          type="number"
          min={0}
          step="any"
          current={String(effective?.margin ?? '')}
          placeholder={valueFormat(group)(group.margin)}
          onEnter={(margin) => change({ margin })}
          className="w-24"
        />
      </Field>
      <Field label="Baseline">
        <Entry
          list={systemsId}
          current={effective?.baseline ?? ''}
          placeholder="none"
          onEnter={(baseline) => change({ baseline: baseline || NO_BASELINE })}
          className="w-52"
        />
      </Field>
      <datalist id={systemsId}>
        {[...new Set(group.arms.map((arm) => arm.system))].map((system) => (
          <option key={system} value={system} />
        ))}
      </datalist>
      {group.axes.map((axis) => (
        <Field
          key={axis.metric}
          label={<span className="block max-w-48 truncate">{`${axis.label} ${limitSign(axis)}`}</span>}
        >
          <Entry
            {...LIMIT_INPUT}
            current={String(axis.limit ?? '')}
            onEnter={(text) => limit(axis.metric, text === 'baseline' ? text : text === '' ? 'none' : Number(text))}
            className="w-24 min-w-full"
          />
        </Field>
      ))}
      {unweighed.length > 0 && (
        <ActionSelect
          aria-label="Weigh another metric"
          value=""
          onChoose={(metric) => limit(metric, 'none')}
          className="w-32 text-muted"
        >
          <option value="">Weigh also…</option>
          {unweighed.map(({ id }) => (
            <option key={id}>{id}</option>
          ))}
        </ActionSelect>
      )}
      <div className="ml-auto flex gap-2">
        {reset && (
          <ButtonLink variant="quiet" data-keep-scroll href={reset}>
            Reset
          </ButtonLink>
        )}
        {children}
      </div>
    </fieldset>
  );
}
