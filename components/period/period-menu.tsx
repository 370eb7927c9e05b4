'use client';

import { useId, useRef, useState } from 'react';
import { useAddress } from '@/components/address/use-address';
import { Icon } from '@/components/ui/icon';
import { formatDays } from '@/lib/view/format';
import { PERIOD_KEYS, type Query } from '@/lib/view/links';
import { PeriodChoices, type PeriodProps } from './period-choices';

export function PeriodMenu(props: PeriodProps) {
  const { period, from, to } = props;
  const id = useId();
  const menu = useRef<HTMLDivElement>(null);
  const [, change] = useAddress([...PERIOD_KEYS, 'page']);
  const [open, setOpen] = useState(false);

  function choose(changes: Query) {
    menu.current?.hidePopover();
    change({ page: null, ...changes });
  }

  return (
    <div className="max-w-full">
      <button
        type="button"
        popoverTarget={id}
        className="control flex h-auto min-h-8 items-center gap-2 px-2.5 py-1 text-left hover:bg-page"
      >
        <Icon name="calendar" className="text-muted" />
        <span className="sr-only">Period: </span>
        <span className="flex flex-wrap gap-x-2">
          <span className="font-medium">{period.label}</span>{' '}
          <span className="text-muted">{[formatDays(from, to), period.zone].filter(Boolean).join(' · ')}</span>
        </span>
        <Icon name="down" className="text-muted print:hidden" />
      </button>
      <div
        id={id}
        ref={menu}
        popover="auto"
        className="popover"
        onBeforeToggle={(event) => setOpen(event.newState === 'open')}
      >
        {open && <PeriodChoices {...props} onChoose={choose} />}
      </div>
    </div>
  );
}
