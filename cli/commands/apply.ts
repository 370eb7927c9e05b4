import { stat } from 'node:fs/promises';
import type { Command } from 'commander';
import { Problem } from '@/lib/domain/errors';
import { LIMITS } from '@/lib/domain/limits';
import { causeOf, readWholeText, tooLarge } from '@/lib/importers/parsing/bytes';
import { applyDefinitions } from '@/lib/services/upkeep/definitions/apply';
import { parseDefinitions } from '@/lib/services/upkeep/definitions/yaml';
import { type CommonOptions, examples, withCommonOptions, withStore } from '../common';
import { note, print } from '../output';

export function define(command: Command): void {
  withCommonOptions(command)
    .summary('load metric descriptions, goals and gates')
    .description(
      'Load metric descriptions, goals, gates and ignored settings from YAML, all or none. Definitions that the file does not name stay as they are.',
    )
    .argument('<file>', 'a YAML file with metrics, goals, gates or settings')
    .addHelpText('after', examples('apply steelyard.yaml'))
    .action(async (file: string, options: CommonOptions) => {
      const { size } = await stat(file).catch((error) =>
        Promise.reject(new Problem('invalid', `${file}: ${causeOf(error)}`)),
      );
      if (size > LIMITS.requestBytes) throw tooLarge(file, LIMITS.requestBytes);
      const document = parseDefinitions(await readWholeText({ path: file, name: file, size }), file);
      const result = await withStore(options.db, (db) => applyDefinitions(db, document));
      for (const text of result.notes) note(text);
      print(options, result, ({ added, superseded, unchanged }) => [
        `${added.length} added, ${superseded.length} changed, ${unchanged.length} unchanged.`,
      ]);
    });
}
