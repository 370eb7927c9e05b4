'use client';

import { useCombobox } from 'downshift';
import { type ComponentProps, type KeyboardEvent, useEffect, useEffectEvent, useState } from 'react';
import { useNavigate } from '@/components/address/navigation';
import { usePeriodQuery } from '@/components/period/use-period-query';
import { ErrorNotice } from '@/components/ui/notice';
import { sendJson } from '@/components/ui/send-json';
import { messageOf } from '@/lib/domain/errors';
import type { SearchHit } from '@/lib/services/views/search/search';
import { apiHref, datasetHref, goalHref, metricHref, taskHref } from '@/lib/view/links';
import { SearchInput } from './search-input';

const HREFS = { goal: goalHref, dataset: datasetHref, metric: metricHref, task: taskHref };

interface Found {
  /** The text that these hits answer. */
  q: string | null;
  hits: SearchHit[];
  error: string | null;
}

const fetchHits = (q: string): Promise<Found> =>
  sendJson<{ hits: SearchHit[] }>('GET', apiHref(['search'], { q })).then(
    ({ hits }) => ({ q, hits, error: null }),
    (error) => ({ q, hits: [], error: messageOf(error) }),
  );

interface Props extends Pick<ComponentProps<'input'>, 'onChange' | 'onKeyDown'> {
  q: string;
  /** Enter was pressed on this text. A quick typist does so before the list has caught up. */
  entered: boolean;
  onJump(): void;
}

export default function SearchBox({ q, entered, onChange, onKeyDown, onJump }: Props) {
  const navigate = useNavigate();
  const period = usePeriodQuery();
  const [found, setFound] = useState<Found>({ q: null, hits: [], error: null });
  const [active, setActive] = useState(0);
  const hrefOf = (hit: SearchHit) => HREFS[hit.kind](hit.id, period);
  const { getInputProps, getMenuProps, getItemProps } = useCombobox({
    items: found.hits,
    itemToString: (hit) => hit?.label ?? '',
    inputValue: q,
    selectedItem: null,
    isOpen: found.hits.length > 0,
    highlightedIndex: found.hits.length > 0 ? active : -1,
    onHighlightedIndexChange: ({ highlightedIndex }) => highlightedIndex >= 0 && setActive(highlightedIndex),
  });

  useEffect(() => {
    let current = true;
    fetchHits(q).then((result) => {
      if (!current) return;
      setFound(result);
      setActive(0);
    });
    return () => {
      current = false;
    };
  }, [q]);

  const jump = useEffectEvent((hit: SearchHit) => {
    onJump();
    navigate(hrefOf(hit));
  });
  const chosen = entered && found.q === q ? found.hits[active] : undefined;
  useEffect(() => chosen && jump(chosen), [chosen]);

  return (
    <div className="flex flex-col gap-2">
      <SearchInput
        {...getInputProps({
          'aria-labelledby': undefined,
          onChange,
          onKeyDown(event: KeyboardEvent<HTMLInputElement>) {
            onKeyDown?.(event);
            // The list takes the arrows. Escape is the dialog's, and Home and End move the caret.
            Object.assign(event, { preventDownshiftDefault: !event.key.startsWith('Arrow') });
          },
        })}
      />
      <ErrorNotice error={found.error} />
      {found.q && !found.error && found.hits.length === 0 && (
        <output className="px-3 py-2 text-muted">Nothing has that name.</output>
      )}
      <div {...getMenuProps({ 'aria-label': 'Matches' })} hidden={found.hits.length === 0}>
        {found.hits.map((hit, index) => (
          <a
            key={`${hit.kind} ${hit.id}`}
            {...getItemProps({ item: hit, index, onClick: onJump })}
            tabIndex={-1}
            href={hrefOf(hit)}
            className="flex scroll-my-28 items-baseline gap-3 rounded px-3 py-1.5 hover:bg-sunken aria-selected:bg-accent-soft"
          >
            <span className="w-12 shrink-0 text-xs text-muted">{hit.kind}</span>{' '}
            <span className="truncate font-medium">{hit.label}</span>{' '}
            <span className="ml-auto max-w-[40%] shrink-0 truncate text-xs text-muted">{hit.detail}</span>
          </a>
        ))}
      </div>
    </div>
  );
}
