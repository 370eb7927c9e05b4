import { open, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import type { Command } from 'commander';
import { isProblem, messageOf, Problem } from '@/lib/domain/errors';
import { exportStore } from '@/lib/services/upkeep/store/export';
import { plural } from '@/lib/view/format';
import { type CommonOptions, examples, withCommonOptions, withExistingStore } from '../common';
import { print, printStream } from '../output';

async function writeNewFile(file: string, text: AsyncIterable<string>): Promise<void> {
  const refuse = (cause: string) => new Problem('invalid', `${file} could not be written: ${cause}`);
  const handle = await open(file, 'wx', 0o600).catch((error) => {
    throw refuse(error.code === 'EEXIST' ? 'it exists already.' : messageOf(error));
  });
  try {
    await pipeline(text, handle.createWriteStream({ flush: true }));
  } catch (error) {
    await rm(file, { force: true });
    throw isProblem(error) ? error : refuse(messageOf(error));
  }
}

export function define(command: Command): void {
  withCommonOptions(command)
    .summary('write tasks and definitions in a form that imports again')
    .description(
      'Write the definitions and the tasks, with their samples, as JSON Lines. Importing the file into another store gives the same ids and digests. Gate checks and tokens are not in it; "backup" keeps those too.',
    )
    .argument('[file]', 'the file to create (default: standard output)')
    .option('--task <id>', 'only this task; may be repeated', (id, ids: string[] = []) => [...ids, id])
    .addHelpText(
      'after',
      examples('export all.jsonl', 'export --task nightly-42 > nightly.jsonl', 'import all.jsonl --db other.db'),
    )
    .action(async (file: string | undefined, options: CommonOptions & { task?: string[] }) => {
      const write = file ? (text: AsyncIterable<string>) => writeNewFile(file, text) : printStream;
      const counts = await withExistingStore(options.db, (db) => exportStore(db, options.task ?? [], write));
      if (!file) return;
      print(options, { file, ...counts }, ({ tasks, samples }) => [
        `Exported ${plural(tasks, 'task')} and ${plural(samples, 'sample')} to ${file}.`,
      ]);
    });
}
