#!/usr/bin/env node
import { dirname } from 'node:path';
import { CommanderError } from 'commander';
import { isProblem } from '@/lib/domain/errors';
import { redactText } from '@/lib/domain/redact';
import { note } from './output';
import { buildProgram } from './program';

const BAD_INPUT = 2;

// Where the workers are found, by this bundle and by the pages'.
process.env.STEELYARD_ROOT = dirname(import.meta.dirname);

// A reader such as `head` may leave before the output ends.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') note(`steelyard: the output could not be written (${error.message})`);
  process.exit(error.code === 'EPIPE' ? process.exitCode : BAD_INPUT);
});

try {
  await (await buildProgram(process.argv[2])).parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
  } else {
    // Never 1, which tells a release job that a gate was checked and did not pass.
    process.exitCode = BAD_INPUT;
    const text = isProblem(error) ? error.message : error instanceof Error ? error.stack : error;
    for (const line of `steelyard: ${text}`.split('\n')) note(redactText(line));
  }
}
