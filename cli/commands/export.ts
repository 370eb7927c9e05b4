import { createWriteStream, existsSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import type { Command } from 'commander';
import { writeWhole } from '@/db/whole-file';
import { isProblem, messageOf, Problem } from '@/lib/domain/errors';
import { exportStore } from '@/lib/services/upkeep/store/export';
import { spooled } from '@/lib/services/workers/spool';
import { plural } from '@/lib/view/format';
import { type CommonOptions, examples, withCommonOptions, withExistingStore } from '../common';
import { print, printStream } from '../output';

async function writeNewFile(file: string, text: AsyncIterable<string>): Promise<void> {
  const refuse = (cause: string) => new Problem('invalid', `${file} could not be written: ${cause}`);
  if (existsSync(file)) throw refuse('it exists already.');
  await writeWhole(file, (draft) =>
    pipeline(text, createWriteStream(draft, { flags: 'wx', mode: 0o600, flush: true })),
  ).catch((error) => {
    throw isProblem(error) ? error : refuse(messageOf(error));
  });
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
      const exportTo = (write: (text: AsyncIterable<string>) => Promise<void>) =>
        withExistingStore(options.db, (db) => exportStore(db, options.task ?? [], write));
      if (!file) return printStream(spooled(exportTo));
      const counts = await exportTo((text) => writeNewFile(file, text));
      print(options, { file, ...counts }, ({ tasks, samples }) => [
        `Exported ${plural(tasks, 'task')} and ${plural(samples, 'sample')} to ${file}.`,
      ]);
    });
}
