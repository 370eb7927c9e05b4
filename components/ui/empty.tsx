import type { ReactNode } from 'react';
import { frameworkTitles } from '@/lib/domain/frameworks';
import { importHref } from '@/lib/view/links';
import { Button, ButtonLink } from './button';
import { CopyButton } from './copy-button';

export function Empty({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <div className="flex flex-col items-center gap-3 rounded-lg border border-dashed border-line-strong px-4 py-10 text-center text-muted wrap-anywhere">
      <p className="text-base font-medium text-ink">{title}</p>
      {children}
    </div>
  );
}

export function Command({ children }: { children: string }) {
  return (
    <span className="inline-flex max-w-full items-center gap-2 rounded-md border bg-surface py-1 pr-1 pl-3 text-left text-ink">
      <code className="wrap-anywhere">{children}</code>
      <CopyButton text={children} label="Copy the command" />
    </span>
  );
}

export function NothingImported() {
  return (
    <Empty title="Nothing is imported yet">
      <p className="max-w-lg">Point Steelyard at a table of scores, or at what {frameworkTitles('or')} wrote.</p>
      <Command>npx steelyard import ./results</Command>
      <ButtonLink href={importHref()} variant="primary">
        Upload files
      </ButtonLink>
    </Empty>
  );
}

interface NothingMatchesProps {
  title?: string;
  /** The button's words. */
  action?: string;
  /** An address without the filters, or a function that clears them. */
  reset: string | (() => void);
}

export function NothingMatches({ title = 'Nothing matches', action = 'Reset filters', reset }: NothingMatchesProps) {
  return (
    <Empty title={title}>
      {typeof reset === 'string' ? (
        <ButtonLink href={reset}>{action}</ButtonLink>
      ) : (
        <Button onClick={reset}>{action}</Button>
      )}
    </Empty>
  );
}

export function NotMeasured({ children }: { children?: ReactNode }) {
  return <Empty title="Not measured">{children && <div className="max-w-lg">{children}</div>}</Empty>;
}
