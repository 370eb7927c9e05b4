'use client';

import { type KeyboardEvent, useEffect, useId, useRef, useState } from 'react';
import { usePeriodQuery } from '@/components/period/use-period-query';
import { useNavigate } from '@/components/shell/navigation';
import { ErrorNotice } from '@/components/ui/notice';
import { sendJson } from '@/components/ui/send-json';
import { messageOf } from '@/lib/domain/errors';
import { LIMITS } from '@/lib/domain/limits';
import type { SearchHit } from '@/lib/services/views/search/search';
import { apiHref, datasetHref, goalHref, metricHref, taskHref } from '@/lib/view/links';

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

export default function SearchBox({ onJump }: { onJump: () => void }) {
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const navigate = useNavigate();
  const period = usePeriodQuery();
  const [q, setQ] = useState('');
  const [found, setFound] = useState<Found>({ q: null, hits: [], error: null });
  const [active, setActive] = useState(0);
  const hrefOf = (hit: SearchHit) => HREFS[hit.kind](hit.id, period);

  // A dialog opens after its content mounts, and nothing in it can take focus before then.
  useEffect(() => void setTimeout(() => input.current?.focus()), []);
  useEffect(() => void document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: 'nearest' }), [id, active]);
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

  async function onKeyDown(event: KeyboardEvent) {
    if (event.nativeEvent.isComposing) return;
    const step = event.key === 'ArrowDown' ? 1 : event.key === 'ArrowUp' ? -1 : 0;
    if (step !== 0 && found.hits.length > 0) {
      event.preventDefault();
      setActive((active + step + found.hits.length) % found.hits.length);
    }
    if (event.key !== 'Enter') return;
    // A quick typist presses Enter before the list has caught up.
    const hit = found.q === q ? found.hits[active] : (await fetchHits(q)).hits[0];
    if (!hit) return;
    onJump();
    navigate(hrefOf(hit));
  }

  return (
    <div className="flex flex-col gap-2">
      <input
        ref={input}
        role="combobox"
        aria-label="Search goals, datasets, metrics and tasks"
        aria-controls={id}
        aria-expanded={found.hits.length > 0}
        aria-activedescendant={found.hits.length > 0 ? `${id}-${active}` : undefined}
        placeholder="A goal, dataset, metric or task"
        autoComplete="off"
        spellCheck={false}
        maxLength={LIMITS.nameLength}
        value={q}
        onChange={(event) => setQ(event.target.value)}
        onKeyDown={onKeyDown}
        className="control h-9 w-full px-3 text-base"
      />
      <ErrorNotice error={found.error} />
      {found.q && !found.error && found.hits.length === 0 && (
        <output className="px-3 py-2 text-muted">Nothing has that name.</output>
      )}
      <div id={id} role="listbox" aria-label="Matches" hidden={found.hits.length === 0}>
        {found.hits.map((hit, place) => (
          <a
            key={`${hit.kind} ${hit.id}`}
            id={`${id}-${place}`}
            role="option"
            aria-selected={place === active}
            tabIndex={-1}
            href={hrefOf(hit)}
            onClick={onJump}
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
