import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Command } from 'commander';
import { messageOf, Problem } from '@/lib/domain/errors';
import { checkGate } from '@/lib/services/views/gates/check';
import { bindingOf, checkJunit, checkMarkdown } from '@/lib/services/views/gates/documents';
import type { GateCheck } from '@/lib/services/views/gates/types';
import { valueWords, verdictSentence } from '@/lib/services/views/gates/words';
import { apiHref } from '@/lib/view/links';
import { type CommonOptions, examples, withCommonOptions, withExistingStore } from '../common';
import { print } from '../output';
import { callServer, tokenOption } from '../remote';
import { table } from '../table';

type Options = CommonOptions & { report: string; to?: string; token?: string; markdown?: string; junit?: string };

async function checkOnServer(server: string, gate: string, { report, token }: Options): Promise<GateCheck> {
  const response = await callServer(server, apiHref(['gates', gate, 'checks']), token, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ report_id: report }),
  });
  const result = await response.json().catch(() => null);
  // A proxy's login page also answers 200.
  if (typeof result?.passed !== 'boolean' || !Array.isArray(result.checks)) {
    throw new Problem('invalid', 'The answer is not a gate check. Is --to the address of a Steelyard server?');
  }
  return result;
}

async function save(file: string, text: string): Promise<void> {
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, text);
  } catch (error) {
    throw new Problem('invalid', `${file} could not be written: ${messageOf(error)}`);
  }
}

function describe(result: GateCheck): string[] {
  return [
    ...result.checks.flatMap((check) => [
      `${check.passed ? 'PASS' : 'FAIL'}  ${check.requirement}${check.metric ? ` (value ${valueWords(check)})` : ''}`,
      `      ${check.reason}`,
    ]),
    '',
    ...table(bindingOf(result)),
    '',
    verdictSentence(result),
  ];
}

export function define(command: Command): void {
  withCommonOptions(command)
    .summary('check a report against a publish gate')
    .description(
      'Check a report against a gate, and keep the check for good. Exits 0 if it passed, 1 if it did not, and 2 if it could not be checked.',
    )
    .argument('<gate>', "the gate's id in the definitions")
    .requiredOption('--report <id>', 'the report to check')
    .option('--to <url>', 'check on this server instead of in a local store')
    .addOption(tokenOption())
    .option('--markdown <file>', 'also write the check as Markdown')
    .option('--junit <file>', 'also write the check as JUnit XML')
    .addHelpText(
      'after',
      examples(
        'gate release --report nightly-42',
        'gate release --report nightly-42 --to https://evals.example.com --junit gate.xml',
      ),
    )
    .action(async (gate: string, options: Options) => {
      const result = await (options.to === undefined
        ? withExistingStore(options.db, (db) => checkGate(db, gate, options.report))
        : checkOnServer(options.to, gate, options));
      // Set first: a reader that closes the pipe early ends the process.
      if (!result.passed) process.exitCode = 1;
      if (options.markdown) await save(options.markdown, checkMarkdown(result));
      if (options.junit) await save(options.junit, checkJunit(result));
      print(options, result, describe);
    });
}
