import { useEffect, useRef, useState } from 'react';
import { useAddress } from '@/components/address/use-address';
import type { SamplePreview } from '@/lib/services/reading/samples/page';
import { sampleHash } from '@/lib/view/links';

export interface Paging {
  page: number;
  lastPage: number;
  /** The matching samples on earlier pages, and on all once they are counted. */
  before: number;
  total: number | null;
}

export const sampleKey = ({ dataset, position }: SamplePreview) => `${dataset}:${position}`;

/**
 * The sample in the panel, kept in the address as `#sample=dataset:position`. In the query it would either cost a
 * page load a step, or make Next scroll to the top at a running task's next refresh.
 */
export function useOpenSample(rows: SamplePreview[], { page, lastPage }: Paging) {
  const [, change] = useAddress(['page'], 'step');
  const [key, setKey] = useState<string | null>(null);
  /** A step past the page's edge, until the next page has loaded. */
  const turning = useRef<{ to: number; by: 1 | -1 }>(null);
  const at = rows.findIndex((row) => sampleKey(row) === key);

  /** Where the open sample was last listed. A mark takes it off a list of unreviewed ones. */
  const lastAt = useRef(0);
  useEffect(() => {
    if (at >= 0 || key === null) lastAt.current = Math.max(0, at);
  });
  const neighbour = (by: 1 | -1) => rows[at >= 0 ? at + by : lastAt.current + Math.min(0, by)];

  function open(sample: string | null) {
    turning.current = null;
    setKey(sample);
    const address = new URL(location.href);
    address.hash = sampleHash(sample);
    history.replaceState(null, '', address);
  }

  useEffect(() => {
    const read = () => {
      turning.current = null;
      setKey(new URLSearchParams(location.hash.slice(1)).get('sample'));
    };
    read();
    window.addEventListener('popstate', read);
    return () => window.removeEventListener('popstate', read);
  }, []);

  useEffect(() => {
    if (turning.current?.to !== page) return;
    const row = rows.at(turning.current.by === 1 ? 0 : -1);
    open(row ? sampleKey(row) : null);
  });

  const canStep = (by: 1 | -1) => neighbour(by) !== undefined || (by === 1 ? page < lastPage : page > 1);

  function step(by: 1 | -1) {
    if (turning.current || !canStep(by)) return;
    const row = neighbour(by);
    if (row) return open(sampleKey(row));
    turning.current = { to: page + by, by };
    change({ page: page + by });
  }

  /** `at` is the open sample's row, or -1 where it is not on this page. */
  return { key, at, open, canStep, step };
}
