import { useEffect, useState } from 'react';
import { sendJson } from '@/components/ui/send-json';
import { messageOf } from '@/lib/domain/errors';
import type { Mark } from '@/lib/domain/review';
import type { Review, SampleReviews } from '@/lib/services/reading/reviews/marks';
import { apiHref } from '@/lib/view/links';
import { useReviewer } from './reviewer';

export type MarkedSample = Pick<Review, 'dataset' | 'subset' | 'item' | 'repeat'> & { position: number };
export type Change = Partial<Pick<Mark, 'verdict' | 'score' | 'note'>>;

/** Calls go one at a time, so that of two quick keys the later one stands. */
let lastCall: Promise<unknown> = Promise.resolve();
function inTurn<Reply>(call: () => Promise<Reply>): Promise<Reply> {
  const reply = lastCall.then(call);
  lastCall = reply.catch(() => {});
  return reply;
}

/** One sample's reviews, and a way to change the reader's own. */
export function useMarks(id: string, sample: MarkedSample, metric: string | null, blind: boolean) {
  const { name: author, setUnsaved } = useReviewer();
  const [reviews, setReviews] = useState<SampleReviews>();
  const [error, setError] = useState<string | null>(null);
  const { dataset, subset, item, repeat, position } = sample;
  const url = apiHref(['reports', id, 'samples', String(position), 'reviews'], { dataset });

  useEffect(() => {
    inTurn(() => sendJson<SampleReviews>('GET', url)).then(setReviews, (failure) => setError(messageOf(failure)));
  }, [url]);

  /** Whether it was stored. */
  async function save(change: Change): Promise<boolean> {
    const line = { dataset, subset, item, repeat, metric, ...change, blind };
    const what = `${change.note === undefined ? 'Your mark' : `Your note "${change.note}"`} on item ${item} was not saved.`;
    setUnsaved((all) => all.filter((one) => one.url !== url));
    try {
      await inTurn(async () => {
        await sendJson('POST', apiHref(['reports', id, 'reviews'], { author }), line);
        setReviews(await sendJson<SampleReviews>('GET', url));
      });
      setError(null);
      return true;
    } catch (failure) {
      setUnsaved((all) => [...all.filter((one) => one.url !== url), { url, what, error: messageOf(failure) }]);
      return false;
    }
  }

  const own = reviews?.marks.find((mark) => mark.author === author && mark.metric === metric);
  return { reviews, own, save, error };
}
