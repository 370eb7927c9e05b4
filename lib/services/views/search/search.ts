import { z } from 'zod';
import type { Reader } from '@/db/executor';
import { readDefinitions } from '@/db/queries/definitions';
import { readRecordedNames } from '@/db/queries/metrics';
import { readTaskList } from '@/db/queries/task-list';
import { LIMITS } from '@/lib/domain/limits';

const HITS_PER_KIND = 6;
const MOST_WORDS = 20;

export const searchQuery = z.object({ q: z.string().max(LIMITS.nameLength).default('') });

export const searchHitSchema = z.object({
  kind: z.enum(['goal', 'dataset', 'metric', 'task']),
  id: z.string(),
  label: z.string(),
  detail: z.string().nullable(),
});
export type SearchHit = z.infer<typeof searchHitSchema>;

const wordsOf = (text = '') => text.match(/\S+/g)?.slice(0, MOST_WORDS) ?? [];

/** 0 for the very name, 1 for its start, 2 otherwise. Tasks are many, so one comes early only by its whole id. */
function distance({ kind, id, label }: SearchHit, phrase: string): number {
  if (kind === 'task') return id.toLowerCase() === phrase ? 0 : 3;
  const names = [id.toLowerCase(), label.toLowerCase()];
  return names.includes(phrase) ? 0 : names.some((name) => name.startsWith(phrase)) ? 1 : 2;
}

/** The few goals, datasets, metrics and tasks that hold every word, closest first. */
export async function search(db: Reader, { q }: z.output<typeof searchQuery>): Promise<{ hits: SearchHit[] }> {
  const words = wordsOf(q.toLowerCase());
  const [{ goals }, { datasets, metrics }, tasks] = await Promise.all([
    readDefinitions(db),
    readRecordedNames(db),
    readTaskList(db, { words: wordsOf(q) }, 0, HITS_PER_KIND),
  ]);
  const closest = (hits: SearchHit[]) =>
    hits.sort((a, b) => distance(a, words.join(' ')) - distance(b, words.join(' ')));
  const best = (hits: SearchHit[]) =>
    closest(hits.filter(({ id, label }) => words.every((word) => `${id} ${label}`.toLowerCase().includes(word)))).slice(
      0,
      HITS_PER_KIND,
    );
  const named = (kind: SearchHit['kind'], ids: Iterable<string>) =>
    best([...ids].map((id) => ({ kind, id, label: id, detail: null })));

  return {
    hits: closest([
      ...best(
        [...goals].map(([id, goal]) => ({ kind: 'goal', id, label: goal.title ?? id, detail: goal.title ? id : null })),
      ),
      ...named('dataset', datasets),
      ...named('metric', new Set([...metrics, ...[...goals.values()].map((goal) => goal.decides)])),
      ...tasks.map(({ id, system }): SearchHit => ({ kind: 'task', id, label: system, detail: id })),
    ]),
  };
}
