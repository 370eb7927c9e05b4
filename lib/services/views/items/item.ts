import type { Reader } from '@/db/executor';
import { answerOf } from '@/lib/domain/answers';
import { Problem } from '@/lib/domain/errors';
import { outcomeOf } from '@/lib/domain/outcome';
import type { StoredSample } from '@/lib/packing/chunk';
import { readSamplePlaces } from '@/lib/services/reading/arms/items';
import { previewOf } from '@/lib/services/reading/samples/page';
import { samplesAt } from '@/lib/services/reading/texts/read';
import { shortened } from '../compare/excerpts';
import { openGrid } from './open-grid';
import type { ItemQuery } from './query';
import { strongestFirst, summaryOf, verdictsOn } from './selection';
import type { Item } from './types';

const MOST_ARMS = 200;
const MOST_ATTEMPTS = 10;

/** One question, and what each arm answered. */
export async function getItem(db: Reader, query: ItemQuery): Promise<Item> {
  const { grid, group, arms } = await openGrid(db, query);
  const { subset = '', namesake = 0 } = query;
  const item = await grid.rows.find(subset, query.item, namesake);
  const missing = () =>
    new Problem(
      'not_found',
      `No arm on ${query.dataset} has the item ${JSON.stringify(query.item)}${subset && ` in ${subset}`}.`,
    );
  if (item < 0) throw missing();

  const answers: Item['answers'] = [];
  let first: StoredSample | undefined;
  let left_out = 0;
  for (const at of strongestFirst(grid)) {
    const attempts: Item['answers'][number]['attempts'] = [];
    for (const { run, rule } of arms[at]!.judged) {
      const positions = (await readSamplePlaces(db, grid.rows.placesOf, run))(item).map(({ position }) => position);
      const shown = positions.slice(0, answers.length < MOST_ARMS ? MOST_ATTEMPTS - attempts.length : 0);
      left_out += positions.length - shown.length;
      for await (const { position, sample } of samplesAt(db, run.key, shown)) {
        first ??= sample;
        const score = sample.scores[group!.metric] ?? null;
        attempts.push({
          ...{ task_id: run.task_id, position, score, error: previewOf(sample.error) },
          outcome: outcomeOf(score ?? Number.NaN, sample.error !== null, rule),
          answer: previewOf(answerOf(sample)),
          output: shortened(sample.output),
        });
      }
    }
    if (attempts.length > 0)
      answers.push({ label: arms[at]!.label, verdict: verdictsOn(grid, item, [at])[0]!, attempts });
  }
  if (!first) throw missing();
  const { input, expected } = first;
  return {
    dataset: query.dataset,
    metric: group!.metric,
    ...summaryOf(grid, item, query.item),
    input,
    expected,
    answers,
    left_out,
  };
}
