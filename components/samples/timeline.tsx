'use client';

import clsx from 'clsx';
import { useContext, useState } from 'react';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import type { Turn } from '@/lib/domain/records';
import { contains } from '@/lib/domain/text-search';
import { formatCount, formatDuration, plural } from '@/lib/view/format';
import { type Call, isFault, type Passage, type Step, spentOn, stepsOf } from '@/lib/view/transcript';
import { FoldedText, SampleText } from './sample-text';
import { Marked, Sought } from './sought';

const STEPS_AT_A_TIME = 100;

type Maybe = number | null | undefined;

function spending(tokensIn: Maybe, tokensOut: Maybe, duration: Maybe): string[] {
  return [
    tokensIn != null && `${formatCount(tokensIn)} tokens in`,
    tokensOut != null && `${formatCount(tokensOut)} ${tokensIn == null ? 'tokens ' : ''}out`,
    duration != null && formatDuration(duration),
  ].filter((text) => text !== false);
}

const holds = (entry: Passage | Call, sought: RegExp): boolean =>
  entry.type === 'tool_call'
    ? contains([entry.name, entry.arguments ?? null], sought) || entry.results.some((result) => holds(result, sought))
    : sought.test(entry.text);

/** Its text is laid out only once it is opened, as a result can be megabytes. */
function Result({ result }: { result: Passage }) {
  const sought = useContext(Sought);
  const [opened, setOpened] = useState(false);
  const isFound = sought?.test(result.text) ?? false;
  const facts = [plural(result.text.length, 'character'), ...spending(null, null, result.duration_ms)];
  return (
    <details open={isFound || undefined} onToggle={(event) => setOpened(event.currentTarget.open)}>
      <summary className="truncate text-xs text-muted">
        Result, {facts.join(', ')}
        {!opened && <span className="pl-2 font-mono">{result.text.slice(0, 120)}</span>}
      </summary>
      {(opened || isFound) && <FoldedText code text={result.text} />}
    </details>
  );
}

function Entry({ entry, isResult }: { entry: Passage | Call; isResult?: boolean }) {
  if (entry.type === 'tool_call')
    return (
      <div className="flex min-w-0 flex-col gap-1 rounded-md border bg-page px-3 py-2">
        <code className="font-semibold wrap-anywhere">
          <Marked text={entry.name} />
        </code>
        {entry.arguments !== undefined && <SampleText value={entry.arguments} />}
        {[...entry.results.entries()].map(([at, result]) => (
          <Entry key={at} entry={result} isResult />
        ))}
      </div>
    );
  if (entry.type === 'tool_result' || (isResult && entry.type === 'text')) return <Result result={entry} />;
  if (entry.type === 'text') return <FoldedText text={entry.text} />;
  return (
    <div className={entry.type === 'error' ? 'text-bad' : 'text-muted'}>
      <div className="text-xs font-medium">{entry.type === 'error' ? 'Error' : 'Reasoning'}</div>
      <FoldedText text={entry.text} />
    </div>
  );
}

function StepItem({ step, number }: { step: Step; number: number }) {
  const hasFault = step.entries.some(isFault);
  return (
    <li className={clsx('flex min-w-0 flex-col gap-1 border-l-2 pl-3', hasFault ? 'border-bad' : 'border-line-strong')}>
      <div className="flex flex-wrap items-baseline gap-x-2 text-xs text-muted wrap-anywhere">
        <span className="font-semibold text-ink">Step {number}</span>
        {step.role}
        {hasFault && <Badge tone="bad">error</Badge>}
        <span className="ml-auto tabular-nums">
          {spending(step.tokens_in, step.tokens_out, step.duration_ms).join(', ')}
        </span>
      </div>
      {[...step.entries.entries()].map(([at, entry]) => (
        <Entry key={at} entry={entry} />
      ))}
    </li>
  );
}

/** What followed a sample's input, step by step. A search leaves the steps that hold its text. */
export function Timeline({ turns }: { turns: Turn[] }) {
  const sought = useContext(Sought);
  const [most, setMost] = useState(STEPS_AT_A_TIME);
  const steps = stepsOf(turns);
  const entries = steps.flatMap((step) => step.entries);
  const [calls, faults] = [entries.filter(({ type }) => type === 'tool_call').length, entries.filter(isFault).length];
  const shown = [...steps.entries()].filter(([, step]) => !sought || step.entries.some((own) => holds(own, sought)));
  const totals = [
    plural(steps.length, 'step'),
    ...(calls > 0 ? [plural(calls, 'tool call')] : []),
    ...(faults > 0 ? [plural(faults, 'error')] : []),
    ...spending(spentOn(turns, 'tokens_in'), spentOn(turns, 'tokens_out'), spentOn(turns, 'duration_ms')),
  ];
  return (
    <section aria-label="Timeline" className="flex flex-col items-start gap-2">
      <div className="flex flex-wrap items-baseline gap-x-3 text-xs text-muted">
        <h3 className="font-semibold">Timeline</h3>
        <p>{totals.join(', ')}</p>
        <p role="status" className="font-medium text-ink">
          {sought && `The text is in ${plural(shown.length, 'step')}.`}
        </p>
      </div>
      <ol className="flex w-full flex-col gap-3">
        {shown.slice(0, most).map(([at, step]) => (
          <StepItem key={at} step={step} number={at + 1} />
        ))}
      </ol>
      {shown.length > most && (
        <Button small onClick={() => setMost(most + STEPS_AT_A_TIME)}>
          Show more of the {plural(shown.length - most, 'later step')}
        </Button>
      )}
    </section>
  );
}
