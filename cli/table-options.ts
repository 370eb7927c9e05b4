import { type Command, InvalidArgumentError, Option } from 'commander';
import type { TableOptions } from '@/lib/importers/format';
import { LAYOUTS } from '@/lib/importers/table-layouts';

function addMapping(pair: string, map: Record<string, string> = {}): Record<string, string> {
  const [, column, source] = /^([^=]+)=(.+)$/.exec(pair) ?? [];
  if (!column || !source) throw new InvalidArgumentError('Write it as column=source, such as system=Model.');
  if (column === 'ignore') return { ...map, [`ignore.${source}`]: source };
  return { ...map, [column]: source };
}

function rowNumber(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError('Give a row number, from 1.');
  return Number(text);
}

const addValue = (value: string, earlier: string[] = []) => [...earlier, value];

export function tableOptionsOf({
  system,
  dataset,
  map,
  missing,
  correct,
  layout,
  headerRow,
}: TableOptions): TableOptions {
  return { system: system?.trim(), dataset: dataset?.trim(), map, missing, correct, layout, headerRow };
}

/** The flags that fill a table's gaps. Errors advise them, so every command that imports takes them. */
export function withTableOptions(command: Command): Command {
  return command
    .option('--system <name>', 'the system, for a table without that column')
    .option('--dataset <name>', 'the dataset, for a table without that column')
    .option('--map <column=source>', "read a table's column `source` as `column`; may be repeated", addMapping)
    .option('--missing <value>', "read this value among a table's scores as missing; may be repeated", addValue)
    .option('--correct <word>', "count this word among a table's verdicts as a pass; may be repeated", addValue)
    .addOption(
      new Option('--layout <layout>', "what a table's rows or columns are (default: guessed)").choices(LAYOUTS),
    )
    .option('--header-row <number>', "the row of a table's column names (default: found by its shape)", rowNumber);
}
