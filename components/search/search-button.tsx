'use client';

import { type ChangeEvent, type KeyboardEventHandler, lazy, Suspense, useEffect, useState } from 'react';
import { Dialog } from '@/components/ui/dialog';
import { Icon } from '@/components/ui/icon';
import { SearchInput } from './search-input';

const SearchBox = lazy(() => import('./search-box'));

/** Holds what is typed, so that a plain field can take the keys while the combobox's script loads. */
function Search({ onJump }: { onJump: () => void }) {
  const [q, setQ] = useState('');
  const [entered, setEntered] = useState(false);
  function onChange(event: ChangeEvent<HTMLInputElement>) {
    setQ(event.target.value);
    setEntered(false);
  }
  const onKeyDown: KeyboardEventHandler = (event) => {
    if (event.key === 'Enter' && !event.nativeEvent.isComposing) setEntered(true);
  };
  return (
    <Suspense fallback={<SearchInput value={q} onChange={onChange} onKeyDown={onKeyDown} />}>
      <SearchBox {...{ q, entered, onChange, onKeyDown, onJump }} />
    </Suspense>
  );
}

export function SearchButton() {
  const [open, setOpen] = useState(false);
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      if (event.key !== 'k' || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      setOpen(true);
    };
    window.addEventListener('keydown', onKey);
    return () => window.removeEventListener('keydown', onKey);
  }, []);
  return (
    <>
      <button
        type="button"
        aria-keyshortcuts="Control+K Meta+K"
        onClick={() => setOpen(true)}
        className="flex h-7 items-center gap-2 rounded-md border bg-page px-2 text-muted hover:border-line-strong"
      >
        <Icon name="search" />
        Search
        <kbd className="hidden pl-6 font-sans sm:inline">Ctrl K</kbd>
      </button>
      <Dialog title="Jump to" open={open} onClose={() => setOpen(false)}>
        <Search onJump={() => setOpen(false)} />
      </Dialog>
    </>
  );
}
