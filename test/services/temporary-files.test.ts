import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { beforeEach, expect, test, vi } from 'vitest';
import { writeWhole } from '@/db/whole-file';
import { LARGE_BODY_BYTES, withBody } from '@/lib/http/body';
import { removeOrphanedBodies } from '@/lib/services/writing/body-folder';

let folder = '';
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'steelyard-test-'));
  vi.stubEnv('TMPDIR', folder);
  return () => {
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true });
  };
});

const withLargeBody = (work) =>
  withBody({ headers: new Headers(), body: Readable.from([Buffer.alloc(LARGE_BODY_BYTES + 1)]) }, Infinity, work);

test('a large body with no temporary folder is refused with the name of the setting', async () => {
  vi.stubEnv('TMPDIR', join(folder, 'missing'));
  await expect(withLargeBody(vi.fn())).rejects.toMatchObject({ status: 503, message: expect.stringMatching('TMPDIR') });
});

test('the bodies of a dead server are removed, and those of a live one stay', async () => {
  const own = await withLargeBody(async ({ path }) => basename(dirname(path)));
  const [dead, live] = [spawnSync('true').pid, process.ppid].map((pid) => own.replace(`@${process.pid}`, `@${pid}`));
  for (const name of [own, dead, live]) mkdirSync(join(folder, name));
  await removeOrphanedBodies();
  expect(readdirSync(folder)).toEqual([live]);
});

test('an old draft stays while its log is being written', async () => {
  const draft = join(folder, 'other.db.steelyard-1.partial');
  for (const file of [draft, `${draft}-wal`]) writeFileSync(file, '');
  utimesSync(draft, 1, 1);
  await writeWhole(join(folder, 'first'), async (own) => writeFileSync(own, ''));
  expect(readdirSync(folder)).toHaveLength(3);
  utimesSync(`${draft}-wal`, 1, 1);
  await writeWhole(join(folder, 'second'), async (own) => writeFileSync(own, ''));
  expect(readdirSync(folder)).toEqual(['first', 'second']);
});

test('a second writer of a file is refused, and a file made meanwhile is kept', async () => {
  const file = join(folder, 'all.jsonl');
  const writing = writeWhole(file, async (draft) => {
    writeFileSync(draft, 'first');
    await expect(writeWhole(file, vi.fn())).rejects.toThrow('Another command is writing');
    expect(readFileSync(draft, 'utf8')).toBe('first');
    writeFileSync(file, 'theirs');
  });
  await expect(writing).rejects.toThrow('was made meanwhile');
  expect([readdirSync(folder), readFileSync(file, 'utf8')]).toEqual([['all.jsonl'], 'theirs']);
});
