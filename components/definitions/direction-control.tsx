'use client';

import { useState } from 'react';
import { useRefresh } from '@/components/address/use-refresh';
import { Button } from '@/components/ui/button';
import { ErrorNotice } from '@/components/ui/notice';
import { sendJson } from '@/components/ui/send-json';
import { messageOf } from '@/lib/domain/errors';
import type { Direction } from '@/lib/domain/records';
import { definitionHref, readStored } from './stored-definition';

const CHOICES: [Direction, string][] = [
  ['higher', 'Higher is better'],
  ['lower', 'Lower is better'],
  ['neutral', 'Neither'],
];

/** Asks which way is better for a metric, and stores the answer in one click. */
export function DirectionControl({ metric }: { metric: string }) {
  const [pending, refresh] = useRefresh();
  const [error, setError] = useState<string | null>(null);

  async function choose(better: Direction) {
    setError(null);
    try {
      const { definition, version } = await readStored<object>('metrics', metric);
      await sendJson('PUT', definitionHref('metrics', metric), { ...definition, better }, version);
      refresh();
    } catch (failure) {
      setError(messageOf(failure));
    }
  }

  return (
    <fieldset className="flex min-w-0 flex-wrap items-center gap-2">
      <legend className="sr-only">Which way is better for {metric}?</legend>
      {CHOICES.map(([better, label]) => (
        <Button key={better} disabled={pending} onClick={() => choose(better)}>
          {label}
        </Button>
      ))}
      <ErrorNotice error={error} />
    </fieldset>
  );
}
