'use client';

import { type ReactNode, useId } from 'react';
import { LIMIT_INPUT } from '@/components/definitions/limit-input';
import { SettingFilters } from '@/components/settings/setting-filters';
import { ActionSelect } from '@/components/ui/action-select';
import { ButtonLink } from '@/components/ui/button';
import { Field, Input } from '@/components/ui/field';
import { GLOSSARY } from '@/components/ui/glossary';
import { Notice } from '@/components/ui/notice';
import { TypedChoice } from '@/components/ui/query-inputs';
import { Hint } from '@/components/ui/term';
import { parseSettings } from '@/lib/domain/decision/settings-param';
import type { GoalView, Group } from '@/lib/services/views/goals/types';
import { MOST_CHOICES } from '@/lib/view/paged';
import { StrategyOptions } from '../definitions/strategy-options';
import { limitSign, valueFormat } from './formats';
import { useWhatIf } from './use-what-if';

const EXPLANATION = [
  'These change this view and its link, and nothing that is stored.',
  `Margin: ${GLOSSARY.margin} A strategy sets it as a share of the leader's value.`,
  'Baseline: the arm that you would replace.',
  'Fixing a setting, such as the number of shots, keeps only the arms that have it.',
  'An arm past a limit is out. p95 is the value that 95% of samples stay under.',
].join('\n');

interface Props extends Pick<GoalView, 'effective' | 'strategy' | 'metrics'> {
  /** The address without the changes, where there are any. */
  reset: string | null;
  group: Group;
  /** The query that the page answers. */
  query: Record<string, string | undefined>;
  /** Buttons that keep the changes. */
  children?: ReactNode;
}

const asOptions = (metrics: Props['metrics']) => metrics.map(({ id }) => ({ value: id, label: id }));

/** Changes the decision's terms in the address, leaving the stored goal as it is. */
export function WhatIf({ effective, strategy, metrics, reset, group, query, children }: Props) {
  const { change, discard, faults, weigh, marginField, baselineField, limitField } = useWhatIf(query);
  const systemsId = useId();
  const unweighed = metrics.filter(
    ({ id }) => id !== group.metric.id && !group.axes.some((axis) => axis.metric === id),
  );
  const isTyped = metrics.length > MOST_CHOICES;
  function decideBy(metric: string) {
    discard();
    // A margin is on the old metric's scale.
    change({ metric, margin: undefined });
  }
  return (
    <fieldset className="flex min-w-0 flex-wrap items-end gap-x-3 gap-y-2 print:hidden">
      <legend className="sr-only">What if</legend>
      <p className="leading-8 font-medium max-sm:w-full">
        What if <Hint about="these controls" text={EXPLANATION} />
      </p>
      {isTyped ? (
        <TypedChoice label="Decide by" options={asOptions(metrics)} chosen={group.metric.id} onChoose={decideBy} />
      ) : (
        <Field label="Decide by">
          <ActionSelect value={group.metric.id} onChoose={decideBy} className="max-w-64 min-w-32 field-sizing-content">
            {!metrics.some(({ id }) => id === group.metric.id) && <option>{group.metric.id}</option>}
            {metrics.map(({ id }) => (
              <option key={id}>{id}</option>
            ))}
          </ActionSelect>
        </Field>
      )}
      <Field label="Strategy">
        <ActionSelect value={strategy ?? ''} onChoose={(chosen) => change({ strategy: chosen, margin: undefined })}>
          <StrategyOptions marginStated={strategy === null} />
        </ActionSelect>
      </Field>
      <Field label="Margin">
        <Input
          inputMode="decimal"
          placeholder={valueFormat(group)(group.margin)}
          className="w-24"
          {...marginField(effective?.margin)}
        />
      </Field>
      <Field label="Baseline">
        <Input list={systemsId} placeholder="none" className="w-52" {...baselineField(effective?.baseline)} />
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
          <Input {...LIMIT_INPUT} className="w-24 min-w-full" {...limitField(axis.metric, axis.limit)} />
        </Field>
      ))}
      <SettingFilters
        choices={group.setting_choices}
        fixed={effective?.settings ?? parseSettings(query.settings)!}
        overGoal
      />
      {isTyped && (
        <TypedChoice
          key={group.axes.length}
          label="Weigh also"
          options={asOptions(unweighed)}
          chosen=""
          onChoose={weigh}
        />
      )}
      {!isTyped && unweighed.length > 0 && (
        <ActionSelect aria-label="Weigh another metric" value="" onChoose={weigh} className="w-32 text-muted">
          <option value="">Weigh also…</option>
          {unweighed.map(({ id }) => (
            <option key={id}>{id}</option>
          ))}
        </ActionSelect>
      )}
      <div className="ml-auto flex gap-2">
        {reset && (
          <ButtonLink variant="quiet" data-keep-scroll data-discards-typing onClick={discard} href={reset}>
            Reset
          </ButtonLink>
        )}
        {children}
      </div>
      {faults.length > 0 && (
        <div className="basis-full">
          <Notice tone="bad">{faults.join(' ')}</Notice>
        </div>
      )}
    </fieldset>
  );
}
