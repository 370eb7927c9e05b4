import type { ReactNode } from 'react';
import { CopyButton } from '@/components/ui/copy-button';
import type { Json } from '@/lib/domain/records';
import type { StoredSample } from '@/lib/packing/chunk';
import { SampleText } from './sample-text';

export function Part({ title, copies, children }: { title: string; copies?: Json; children: ReactNode }) {
  return (
    <section className="flex flex-col gap-1">
      <div className="flex items-center gap-1">
        <h3 className="min-w-0 text-xs font-semibold text-muted wrap-anywhere">{title}</h3>
        {copies != null && (
          <CopyButton
            text={typeof copies === 'string' ? copies : JSON.stringify(copies)}
            label={`Copy the ${title.toLowerCase()}`}
          />
        )}
      </div>
      <div className="rounded-md border bg-page px-3 py-2">{children}</div>
    </section>
  );
}

type Texts = Pick<StoredSample, 'input' | 'expected' | 'output' | 'turns'> & { error?: string | null };

/** What was asked, expected and answered. */
export function SampleTexts({ sample: { error = null, input, turns, expected, output } }: { sample: Texts }) {
  const hasSteps = turns.length > 0;
  const answer = hasSteps ? 'Final answer' : 'Output';
  const texts = { Error: error, [hasSteps ? 'Task' : 'Input']: input, Expected: expected, [answer]: output };
  return Object.entries(texts).map(
    ([title, value]) =>
      (value !== null || title === answer) && (
        <Part key={title} title={title} copies={value}>
          <SampleText value={value} />
        </Part>
      ),
  );
}
