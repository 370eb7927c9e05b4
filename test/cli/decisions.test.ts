import { expect, test, vi } from 'vitest';
import { GET } from '@/app/api/[...path]/route';
import { ROLE_HEADER, trustRoleHeader } from '@/lib/http/viewer-header';
import { addArm, groupsOf, rightOn } from '../support/arms';
import { cliJson, runCli } from '../support/processes';
import { testStore } from '../support/store';

const served = vi.hoisted(() => ({ db: undefined }));
vi.mock('@/lib/http/store', () => ({ store: async () => served.db }));

async function twoArms() {
  const db = await testStore();
  served.db = db;
  await addArm(db, 'A', { correct: rightOn(100, 60), cost_usd: 0.001 });
  await addArm(db, 'B', { correct: rightOn(100, 68), cost_usd: 0.01 });
  await groupsOf(db);
  return ['--db', db.location];
}

trustRoleHeader();
const get = (path, query) =>
  GET(new Request(`http://127.0.0.1/?${query}`, { headers: { [ROLE_HEADER]: 'read' } }), {
    params: Promise.resolve({ path: ['v1', ...path.split('/')] }),
  });

test('goal prints what its route answers', async () => {
  const store = await twoArms();
  const printed = await cliJson(['goal', 'g', '--margin', '0.2', '--tz', 'UTC', ...store]);
  expect(printed.groups).toMatchObject([{ dataset: 'news', leader: 'B', recommended: 'A', margin: 0.2 }]);
  expect(await (await get('goals/g', 'margin=0.2&tz=UTC')).json()).toEqual(printed);
  const markdown = await runCli(['goal', 'g', '--format', 'md', '--tz', 'UTC', ...store]);
  expect(await (await get('goals/g', 'format=md&tz=UTC')).text()).toBe(markdown.stdout);
  expect((await runCli(['goal', '--dataset', 'news', ...store])).stdout).toMatch(/^B is recommended/m);
  expect(await runCli(['goal', 'g', '--margin', 'wide', ...store])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('margin'),
  });
});

test('compare prints what its route answers', async () => {
  const store = await twoArms();
  const printed = await cliJson(['compare', 'A', 'B', ...store]);
  expect(printed).toMatchObject({ shared: 100, only_a: 0, only_b: 0, difference: 0.08 });
  expect(await (await get('compare', 'a=A&b=B')).json()).toEqual(printed);
  expect((await runCli(['compare', 'A', 'B', '--items', 'jsonl', ...store])).stdout.trimEnd().split('\n')).toHaveLength(
    8,
  );
  expect([(await get('compare', 'a=A')).status, (await get('compare', 'a=A&b=gone')).status]).toEqual([400, 404]);
});
