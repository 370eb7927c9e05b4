import type { Db } from '@/db/executor';
import { linesIn, type SentBody, textIn } from '../sent-body';
import type { Pushed } from './answers';
import { parseBatch } from './batch';
import { pushSamples } from './samples';

/** Each of these takes about as long to store as one step of a large batch. */
const MOST = { lines: 2_500, datasets: 50, metrics: 1_000 };

/** Stores a batch in one short transaction. Null, with nothing stored, where it is too much for that. */
export async function pushAtOnce(db: Db, id: string, body: SentBody): Promise<Pushed | null> {
  if (!('bytes' in body)) return null;
  const text = textIn(body);
  if (linesIn(text, MOST.lines + 1).length > MOST.lines) return null;
  const batch = parseBatch(text);
  const [datasets, metrics] = [new Set<string>(), new Set<string>()];
  for (const { dataset, sample } of batch) {
    datasets.add(dataset);
    for (const metric in sample.scores) metrics.add(metric);
  }
  return datasets.size > MOST.datasets || metrics.size > MOST.metrics ? null : pushSamples(db, id, batch);
}
