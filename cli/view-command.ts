import { type Command, Option, type OptionValues } from 'commander';
import { z } from 'zod';
import { validate } from '@/lib/domain/validate';
import type { View } from '@/lib/services/views/declare';
import { examples, withCommonOptions, withStore } from './common';
import { note, print, printStream } from './output';

const flagOf = (field: string) => `--${field.replaceAll('_', '-')}`;
const asHelp = (sentence = '') => sentence.replace(/^\w/, (letter) => letter.toLowerCase()).replace(/\.$/, '');

/** The flag for one field of a query. */
export function optionOf(field: string, schema: z.ZodType): Option {
  const { type, enum: choices, description } = z.toJSONSchema(schema, { unrepresentable: 'any' });
  const value = choices ? 'choice' : type === 'number' || type === 'integer' ? 'number' : 'text';
  const option = new Option(type === 'boolean' ? flagOf(field) : `${flagOf(field)} <${value}>`, asHelp(description));
  if (choices) option.choices(choices.map(String));
  return option.makeOptionMandatory(!schema.safeParse(undefined).success);
}

/** Gives a command the help, arguments and flags that a view declares. */
export function describeView(command: Command, { summary, query, download, command: own }: View): Command {
  const { description, arguments: positional = [], examples: lines } = own!;
  withCommonOptions(command)
    .summary(asHelp(summary))
    .description(description)
    .addHelpText('after', examples(...lines));
  for (const field of positional) command.argument(`<${field}>`, asHelp(query.shape[field].description));
  for (const [field, schema] of Object.entries(query.shape))
    if (!positional.includes(field)) command.addOption(optionOf(field, schema));
  if (!download) return command;
  const format = new Option('--format <format>', 'print it as a file').choices(download.formats);
  return command.addOption(download.formats.includes('json') ? format : format.conflicts('json'));
}

/** The values of these fields' flags, as text, which is how an address gives them too. */
export function fieldsOf(fields: string[], options: OptionValues): Record<string, string | undefined> {
  return Object.fromEntries(
    fields.map((field) => [field, options[new Option(flagOf(field)).attributeName()]?.toString()]),
  );
}

/** Prints a view. `options` are a command's, with its arguments added under their fields' names. */
export function printView(
  { query: schema, run, answerText, download, command }: View,
  options: OptionValues,
): Promise<void> {
  const query = validate(schema, fieldsOf(Object.keys(schema.shape), options));
  const usual = options.json
    ? run && !answerText
      ? undefined
      : 'json'
    : command?.text
      ? undefined
      : download?.formats[0];
  const format = options.format ?? usual;
  return withStore(options.db, async (db) => {
    if (format) {
      const { notes = [], text } = await download!.make(db, query, format);
      for (const line of notes) note(line);
      return printStream(typeof text === 'string' ? [text] : text);
    }
    const answer = await run!(db, query);
    for (const line of command?.notes?.(answer) ?? []) note(line);
    if (options.json) return print(options, answer, () => []);
    // Measuring widths is slow to load, and JSON needs none.
    const { table } = await import('./table');
    print(options, answer, () =>
      command!.text!(answer).flatMap((part) => (typeof part === 'string' ? part : table(part))),
    );
  });
}

export function defineView(command: Command, view: View): void {
  describeView(command, view).action(() => {
    const positional = (view.command?.arguments ?? []).map((field, at) => [field, command.args[at]]);
    return printView(view, { ...command.opts(), ...Object.fromEntries(positional) });
  });
}
