import { expect, it } from 'vitest';
import { applyDefinitions } from '@/lib/services/upkeep/definitions/apply';
import { search } from '@/lib/services/views/search/search';
import { addTask, scored, testStore } from '../support/store';

it('finds goals, datasets, metrics and tasks by every word, the closest first', async () => {
  const db = await testStore();
  await addTask(db, { id: 'monday', system: 'Small 50%', dataset: 'news', samples: scored({ fresh_news: [1] }) });
  await addTask(db, { id: 'tuesday', system: 'large', dataset: '数学', samples: scored({ correct: [1] }) });
  await applyDefinitions(db, { goals: { topics: { title: 'News topics', datasets: ['news'], decides: 'correct' } } });
  const found = async (q) => (await search(db, { q })).hits.map(({ kind, id }) => `${kind} ${id}`);

  expect(await found('NEWS')).toEqual(['dataset news', 'goal topics', 'metric fresh_news', 'task monday']);
  expect(await found('news small')).toEqual(['task monday']);
  expect(await found('%')).toEqual(['task monday']);
  expect(await found('数学')).toEqual(['dataset 数学', 'task tuesday']);
  expect(await found('absent')).toEqual([]);
});
