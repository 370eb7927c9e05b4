import { type Command, Option } from 'commander';
import { getReport } from '@/lib/services/reading/report/report';
import type { Report } from '@/lib/services/reading/report/types';
import { reportMarkdown } from '@/lib/services/views/report/markdown';
import { summariseReport } from '@/lib/services/views/report/summary';
import { type CommonOptions, examples, withCommonOptions, withStore } from '../common';
import { print, printStream, table } from '../output';

function describe(report: Report): string[] {
  const { facts, coverage, metrics, notes } = summariseReport(report);
  return [
    ...table([['System', report.system], ...facts]),
    '',
    ...table(coverage),
    '',
    ...table(metrics),
    ...(notes.length > 0 ? ['', ...notes] : []),
  ];
}

export function define(command: Command): void {
  withCommonOptions(command)
    .summary("print a task's report")
    .description(
      "Print a task's report: its configuration, coverage, metrics and judges. JSON also has the whole snapshot and every subset.",
    )
    .argument('<id>', "the task's id, as `tasks` lists it")
    .addOption(new Option('--format <format>', 'md is Markdown for a pull request').choices(['md', 'json']))
    .addHelpText('after', examples('report nightly-42', 'report nightly-42 --format md > report.md'))
    .action(async (id: string, { db: store, json, format }: CommonOptions & { format?: 'md' | 'json' }) => {
      const report = await withStore(store, (db) => getReport(db, id));
      if (format === 'md') await printStream([reportMarkdown(report)]);
      else print({ json: json || format === 'json' }, report, describe);
    });
}
