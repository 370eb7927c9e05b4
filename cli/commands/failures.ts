import { type Command, Option } from 'commander';
import { validate } from '@/lib/domain/validate';
import { DOWNLOAD_FORMATS, type DownloadFormat, downloadSamples } from '@/lib/services/reading/samples/download';
import { SHOWN, sampleFilter } from '@/lib/services/reading/samples/query';
import { openTask } from '@/lib/services/reading/task/open-task';
import { type CommonOptions, examples, withCommonOptions, withStore } from '../common';
import { note, printStream } from '../output';

interface Options extends CommonOptions {
  format?: DownloadFormat;
  failsBelow?: string;
  failsAbove?: string;
}

export function define(command: Command): void {
  withCommonOptions(command)
    .summary("print a task's failed and errored samples")
    .description(
      'Print every failed and errored sample of a task, with its text and scores. It works while the task runs, and then marks each row partial.',
    )
    .argument('<id>', "the task's id")
    .option('--dataset <name>', 'only this dataset')
    .option('--subset <name>', 'only this subset')
    .option('--metric <id>', 'what a sample fails on (default: the deciding or primary metric)')
    .option('--fails-below <number>', 'a score under this fails')
    .option('--fails-above <number>', 'a score over this fails')
    .option('--q <text>', 'only samples that contain this text')
    .addOption(new Option('--show <outcome>', 'other samples than the failures').choices(SHOWN))
    .addOption(new Option('--format <format>', 'the default is csv').choices(DOWNLOAD_FORMATS))
    .addHelpText(
      'after',
      examples(
        'failures nightly-42 > failures.csv',
        'failures nightly-42 --metric f1 --fails-below 0.5 --format jsonl',
      ),
    )
    .action((id: string, options: Options) =>
      withStore(options.db, async (db) => {
        const filter = validate(sampleFilter, {
          ...options,
          fails_below: options.failsBelow,
          fails_above: options.failsAbove,
        });
        const download = downloadSamples(
          db,
          await openTask(db, id),
          filter,
          options.format ?? (options.json ? 'json' : 'csv'),
        );
        for (const text of download.notes) note(text);
        await printStream(download.text);
      }),
    );
}
