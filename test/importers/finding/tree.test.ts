import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { listFiles } from '@/lib/importers/finding/tree';
import { writeTree } from '../../support/importing';

test('lists each file once, sorted, past loops, links and tool folders', async () => {
  const root = writeTree({
    'run/b.json': '1',
    'run/deep/a.json': '22',
    '.git/x': '',
    'run/.ipynb_checkpoints/b-checkpoint.json': '',
    'run/._b.json': '',
    'node_modules/x': '',
    'z.csv': '',
  });
  symlinkSync(root, path.join(root, 'run/loop'));
  symlinkSync(path.join(root, 'run'), path.join(root, 'latest'));
  symlinkSync(path.join(root, 'gone'), path.join(root, 'dangling'));
  const unreadable = [];
  const files = await listFiles([root, path.join(root, 'z.csv')], (name, reason) =>
    unreadable.push([path.basename(name), reason]),
  );
  expect(files.map((file) => path.relative(root, file.name))).toEqual(['run/b.json', 'run/deep/a.json', 'z.csv']);
  expect(unreadable).toEqual([['dangling', 'no such file or folder']]);
  expect((await files[1].head()).toString()).toBe('22');
});

test('a path that was asked for must exist', async () => {
  await expect(listFiles(['no/such/folder'])).rejects.toMatchObject({
    code: 'not_found',
    message: 'no/such/folder: no such file or folder',
  });
});
