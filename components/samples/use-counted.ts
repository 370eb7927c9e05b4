import { useEffect, useEffectEvent, useState } from 'react';
import { sendJson } from '@/components/ui/send-json';
import { messageOf } from '@/lib/domain/errors';
import type { SamplePage } from '@/lib/services/reading/samples/page';

type Counts = Pick<SamplePage, 'counts' | 'total' | 'review' | 'counted'> | { countError: string };

/** A page whose search stopped once it was full, with its counts as soon as `url` has given them. */
export function useCounted(shown: SamplePage, url: string): SamplePage & { countError?: string } {
  const [loaded, setLoaded] = useState<{ url: string; askedFor: SamplePage; counts: Counts }>();
  const own = loaded?.url === url ? loaded : undefined;
  // A refresh asks again, but only once a count has ended: a running task may refresh sooner than that.
  const isDue = !shown.counted && own?.askedFor !== shown;

  const count = useEffectEvent(async (signal: AbortSignal) => {
    const counts = await sendJson<SamplePage>('GET', url, undefined, undefined, signal).then(
      ({ counts, total, review, counted }) => ({ counts, total, review, counted }),
      (failure) => ({ countError: messageOf(failure) }),
    );
    if (!signal.aborted) setLoaded({ url, askedFor: shown, counts });
  });
  useEffect(() => {
    if (!isDue) return;
    const leaving = new AbortController();
    count(leaving.signal);
    return () => leaving.abort();
  }, [url, isDue, loaded]);

  return shown.counted ? shown : { ...shown, ...own?.counts };
}
