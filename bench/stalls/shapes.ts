/** Results whose shape once made reading or importing them cost far more than their size. */
import assert from 'node:assert/strict';
import type { Server } from '../harness/processes';
import { fill, finish, formOf, push, start, store, succeed, upload } from './client';
import { bare, batchOf, inSubsets, listOf, ownTagName, repeatingWorkbook, sparse, withText } from './inputs';
import type { Stall } from './measure';

const reading = (path: string) => (server: Server) => () => succeed(server, path);

/** The file is imported, or refused for a limit that is named. */
const importing = (name: string, content: () => string | Uint8Array) => (server: Server) => {
  const form = formOf(name, content());
  return async () => {
    const answer = await upload(server, form);
    assert.match(answer.text, /"added":\[\{|limit of/);
    return answer;
  };
};

export const SHAPES: Stall[] = [
  {
    work: 'The report page of 40,000 samples with 20,000 subsets and 50 metrics',
    prepare: (server) => store(server, 'wide', 40_000, inSubsets(20_000, 50)),
    ready: reading('/tasks/wide'),
  },
  {
    work: 'Finishing 200,000 samples with 5,000 sparse metrics',
    prepare: (server) => fill(server, 'sparse', 200_000, sparse(5_000)),
    ready: (server) => () => finish(server, 'sparse'),
  },
  {
    work: 'CSV of 8,000 samples, each with its own tag name',
    prepare: (server) => store(server, 'tagged', 8_000, ownTagName),
    ready: reading('/api/v1/reports/tagged/failures?format=csv'),
  },
  {
    work: '`compare/items?limit=200` with 1 MB texts',
    async prepare(server) {
      for (const [passes, id] of ['a', 'b'].entries())
        await store(
          server,
          id,
          200,
          withText(1e6, () => passes),
          20,
        );
    },
    ready: reading('/api/v1/compare/items?a=a&b=b&limit=200'),
  },
  {
    work: 'The overview with one task dated 9999',
    async prepare(server) {
      await start(server, 'late', { started_at: '9999-01-01T00:00:00Z' });
      await push(server, 'late', batchOf(10, bare));
      await finish(server, 'late');
    },
    ready: reading('/'),
  },
  {
    work: 'Import of an xlsx that uses one 2 MB string 1,000 times',
    ready: importing('results.xlsx', () => repeatingWorkbook(2e6, 1_000)),
  },
  {
    work: 'Import of a 45 MB line of empty objects',
    ready: importing(
      'results.jsonl',
      () => `{"system":"arm","dataset":"d","item":"0","correct":1,"input":${listOf(45e6, '{}')}}\n`,
    ),
  },
];
