'use client';

import clsx from 'clsx';
import { type ComponentProps, useEffect, useRef, useState } from 'react';

interface Props extends ComponentProps<'table'> {
  label: string;
  /** The column that stays in view while the table scrolls sideways: 1, 2 or 3, or 0 for none. */
  nameColumn?: number;
  /** No border, for a table inside a card. */
  bare?: boolean;
}

/**
 * The frame of every table; give it `thead` and `tbody`. A header sticks to the nearest box that scrolls, so the
 * frame scrolls only while the table is too wide for it.
 */
export function Sheet({ label, nameColumn = 1, bare, className, ...props }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const [tooWide, setTooWide] = useState(false);
  const [measured, setMeasured] = useState(false);

  useEffect(() => {
    const box = frame.current!;
    const table = box.firstElementChild!;
    const observer = new ResizeObserver(() => {
      setTooWide(table.clientWidth > box.clientWidth + 1);
      setMeasured(true);
    });
    observer.observe(box);
    observer.observe(table);
    return () => observer.disconnect();
  }, []);

  return (
    <div
      ref={frame}
      tabIndex={tooWide ? 0 : undefined}
      className={clsx(
        'relative min-w-0 bg-surface print:max-h-none print:overflow-visible',
        !bare && 'rounded-lg border',
        measured && !tooWide ? 'overflow-clip' : 'overflow-auto',
        tooWide && 'more-aside md:max-h-[85vh]',
      )}
    >
      <table aria-label={label} data-name-column={nameColumn} className={clsx('sheet', className)} {...props} />
    </div>
  );
}
