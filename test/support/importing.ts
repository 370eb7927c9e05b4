import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import type { Sample, TaskRecord } from '@/lib/domain/records';
import { listFiles } from '@/lib/importers/finding/tree';
import type { ImportEvent, ImportOptions, InputFile, TaskIdentity } from '@/lib/importers/format';
import { findSources } from '@/lib/importers/registry';

/** By relative path. Text and bytes are written as they are, anything else as indented JSON. */
export type Tree = Record<string, unknown>;

export const jsonLines = (rows: unknown[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');

/** Writes into `folder`, or into a new one that is removed when the test ends. Returns the folder. */
export function writeTree(tree: Tree, folder?: string): string {
  const root = folder ?? mkdtempSync(path.join(tmpdir(), 'steelyard-files-'));
  if (!folder) onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(tree)) {
    const file = path.join(root, name);
    mkdirSync(path.dirname(file), { recursive: true });
    const raw = typeof content === 'string' || content instanceof Uint8Array;
    writeFileSync(file, raw ? content : JSON.stringify(content, null, 2));
  }
  return root;
}

export async function fileOf(name: string, content: unknown): Promise<InputFile> {
  const [file] = await listFiles([writeTree({ [name]: content })]);
  return Object.assign(file!, { name });
}

export async function collect<T>(items: AsyncIterable<T>): Promise<T[]> {
  const all = [];
  for await (const item of items) all.push(item);
  return all;
}

export interface ReadTask {
  format: string;
  identity: TaskIdentity;
  record: TaskRecord;
  samples: (Sample & { dataset: string })[];
}

/** What the importers make of the files at `paths`, without a store. Throws what a source throws. */
export async function readPaths(paths: string[], options: Partial<ImportOptions> = {}) {
  const settings = { tz: 'UTC', ...options };
  const { sources, skipped } = await findSources(await listFiles(paths), settings);
  const tasks: ReadTask[] = [];
  const events: ImportEvent[] = [];
  for (const source of sources) {
    const own = await collect(source.read(settings));
    events.push(...own);
    for (const event of own) {
      if (event.type !== 'task') continue;
      const samples = own.flatMap((batch) =>
        batch.type === 'samples' && batch.task === event.task
          ? batch.samples.map((sample) => ({ dataset: batch.dataset, ...sample }))
          : [],
      );
      tasks.push({ format: source.format, identity: event.identity, record: event.record, samples });
    }
  }
  const notes = events.flatMap((event) => (event.type === 'note' ? event.text : []));
  return { tasks, notes, events, sources, skipped };
}

export const readTree = (tree: Tree, options?: Partial<ImportOptions>) => readPaths([writeTree(tree)], options);
