import type { Command } from 'commander';
import { exportDefinitions } from '@/lib/services/upkeep/definitions/apply';
import { definitionsYaml } from '@/lib/services/upkeep/definitions/yaml';
import { type CommonOptions, examples, withCommonOptions, withStore } from '../common';
import { printStream } from '../output';

export function define(command: Command): void {
  withCommonOptions(command)
    .summary('print the definitions as YAML')
    .description(
      "Print the store's metric descriptions, goals, gates and ignored settings as YAML that `apply` takes back unchanged.",
    )
    .addHelpText('after', examples('definitions > steelyard.yaml'))
    .action(async (options: CommonOptions) => {
      const document = await withStore(options.db, exportDefinitions);
      await printStream([options.json ? `${JSON.stringify(document)}\n` : definitionsYaml(document)]);
    });
}
