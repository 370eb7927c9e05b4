import clsx from 'clsx';
import type { ComponentProps, ReactNode } from 'react';

interface SectionProps {
  title: ReactNode;
  /** A quiet line beside the title. */
  note?: ReactNode;
  actions?: ReactNode;
  id?: string;
  className?: string;
  children: ReactNode;
}

export function Section({ title, note, actions, id, className, children }: SectionProps) {
  return (
    <section id={id} className={clsx('flex min-w-0 flex-col gap-2', className)}>
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <div className="flex min-w-0 flex-wrap items-baseline gap-x-3">
          <h2 className="text-base font-semibold tracking-tight wrap-anywhere">{title}</h2>
          {note && <div className="text-muted wrap-anywhere">{note}</div>}
        </div>
        {actions && <div className="flex max-w-full flex-wrap items-center gap-2 print:hidden">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

export function Card({ className, ...props }: ComponentProps<'div'>) {
  return <div className={clsx('min-w-0 rounded-lg border bg-surface p-4', className)} {...props} />;
}

/** Labelled facts in two columns. A fact that is null reads "not recorded". */
export function Facts({ facts }: { facts: [label: string, value: ReactNode][] }) {
  return (
    <dl className="grid grid-cols-[fit-content(40%)_minmax(0,1fr)] gap-x-6 gap-y-1.5 wrap-anywhere">
      {facts.map(([label, value]) => (
        <div key={label} className="contents">
          <dt className="text-muted">{label}</dt>
          {/* A button in a narrow value wraps with it. */}
          <dd className="[&_button]:h-auto [&_button]:min-h-6 [&_button]:max-w-full [&_button]:whitespace-normal">
            {value ?? <span className="text-muted">not recorded</span>}
          </dd>
        </div>
      ))}
    </dl>
  );
}
