'use client';

import { useState } from 'react';
import { useAddress } from '@/components/address/use-address';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Checkbox, Input } from '@/components/ui/field';

const MOST_LISTED = 300;

interface Props {
  /** The address's parameter that holds the choice. */
  name: string;
  /** Datasets, and patterns that stand for a benchmark's parts. */
  options: string[];
  chosen: string[];
}

/** Chooses the datasets of a suite. */
export function DatasetChooser({ name, options, chosen }: Props) {
  const [, change] = useAddress([name, 'weights']);
  const [draft, setDraft] = useState<string[] | null>(null);
  const [filter, setFilter] = useState('');
  const matching = [...new Set([...chosen, ...options])].filter((option) =>
    option.toLowerCase().includes(filter.toLowerCase()),
  );
  const toggle = (option: string) =>
    setDraft(draft!.includes(option) ? draft!.filter((own) => own !== option) : [...draft!, option]);
  function apply() {
    change({ [name]: draft!.join(','), weights: null });
    setDraft(null);
  }
  return (
    <>
      <Button onClick={() => setDraft(chosen)}>Choose datasets</Button>
      <Dialog title="The suite's datasets" open={draft !== null} onClose={() => setDraft(null)}>
        <div className="flex flex-col gap-3">
          <div className="flex gap-2">
            <Input
              type="search"
              aria-label="Find a dataset"
              placeholder="Find a dataset"
              className="min-w-0 flex-1"
              value={filter}
              onChange={(event) => setFilter(event.target.value)}
            />
            <Button onClick={() => setDraft([...new Set([...draft!, ...matching])])}>All</Button>
            <Button onClick={() => setDraft(draft!.filter((own) => !matching.includes(own)))}>None</Button>
          </div>
          <div className="grid max-h-80 gap-x-4 overflow-y-auto wrap-anywhere sm:grid-cols-2">
            {draft &&
              matching.slice(0, MOST_LISTED).map((option) => (
                <Checkbox key={option} checked={draft.includes(option)} onChange={() => toggle(option)}>
                  {option}
                </Checkbox>
              ))}
          </div>
          {matching.length > MOST_LISTED && <p className="text-muted">Type a part of a name to see the others.</p>}
          <Button variant="primary" className="self-end" disabled={!draft?.length} onClick={apply}>
            Use these {draft?.length}
          </Button>
        </div>
      </Dialog>
    </>
  );
}
