'use client';

import { type ComponentProps, useEffect, useRef } from 'react';
import { Icon } from './icon';

/** A search box. `/` focuses the first one in the page. */
export function FilterInput({ label, ...props }: { label: string } & ComponentProps<'input'>) {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const focus = (event: KeyboardEvent) => {
      if (event.key !== '/' || event.ctrlKey || event.metaKey || event.defaultPrevented) return;
      if ((event.target as Element).closest('input:not([type=checkbox]), textarea, select, dialog')) return;
      event.preventDefault();
      input.current?.focus();
      input.current?.select();
    };
    window.addEventListener('keydown', focus);
    return () => window.removeEventListener('keydown', focus);
  }, []);
  return (
    <div className="relative w-full sm:w-56">
      <Icon name="search" className="pointer-events-none absolute top-[9px] left-2.5 text-muted" />
      <input
        ref={input}
        type="search"
        aria-label={label}
        aria-keyshortcuts="/"
        placeholder={label}
        autoComplete="off"
        spellCheck={false}
        className="control peer w-full pl-7.5"
        {...props}
      />
      <kbd className="pointer-events-none absolute top-1.5 right-2 hidden rounded border px-1.5 leading-[18px] text-muted sm:peer-placeholder-shown:block">
        /
      </kbd>
    </div>
  );
}
