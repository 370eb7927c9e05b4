import clsx from 'clsx';
import type { ComponentProps, ReactNode } from 'react';
import type { GlossaryTerm } from '@/components/ui/glossary';
import { Term } from '@/components/ui/term';
import { Sheet } from './sheet';

interface Heading {
  label: ReactNode;
  numeric?: boolean;
  /** The glossary's entry that explains it. */
  term?: GlossaryTerm;
  className?: string;
}

/** The heading of a column of numbers. */
export const numeric = (label: ReactNode, term?: GlossaryTerm): Heading => ({ label, term, numeric: true });

interface Props extends ComponentProps<typeof Sheet> {
  /** `false` leaves a column out. */
  headings: (string | Heading | false)[];
}

/** A table that is read as it stands, with nothing to sort or select. The server renders it; its children are rows. */
export function PlainTable({ headings, children, ...props }: Props) {
  const shown = headings
    .filter((heading) => heading !== false)
    .map((heading): Heading => (typeof heading === 'string' ? { label: heading } : heading));
  return (
    <Sheet {...props}>
      <thead>
        <tr>
          {[...shown.entries()].map(([at, heading]) => (
            <th key={at} scope="col" className={clsx(heading.numeric && 'num', heading.className) || undefined}>
              {heading.term ? <Term name={heading.term}>{heading.label}</Term> : heading.label}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </Sheet>
  );
}
