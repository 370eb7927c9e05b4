import { type Command, Option } from 'commander';
import { Problem } from '@/lib/domain/errors';
import { sizeOfSet } from '@/lib/domain/saved-set';
import { validate } from '@/lib/domain/validate';
import { itemFilter } from '@/lib/services/views/items/query';
import { failuresQuery } from '@/lib/services/views/report/query';
import { deleteSet, saveSet, saveSetBody } from '@/lib/services/views/sets/save';
import set from '@/lib/services/views/sets/set.view';
import sets from '@/lib/services/views/sets/sets.view';
import { originText } from '@/lib/services/views/sets/words';
import { plural } from '@/lib/view/format';
import { type CommonOptions, examples, withCommonOptions, withExistingStore } from '../common';
import { print } from '../output';
import { defineView, fieldsOf, optionOf } from '../view-command';

const { id: _id, ...ofSamples } = failuresQuery.shape;
const FILTERS = { ...itemFilter.shape, ...ofSamples };

function defineCreate(command: Command): void {
  withCommonOptions(command)
    .summary('save a selection as a set')
    .description(
      "Save a task's samples, with --report and the flags of `failures`, or a dataset's items, with the flags of `items`.",
    )
    .addHelpText(
      'after',
      examples('set create hard --report nightly-42', 'set create suspect --dataset mmlu --show same-wrong'),
    )
    .argument('<name>', "the set's name")
    .option('--report <id>', 'the task whose samples are saved, by default the failed and errored ones');
  for (const [field, schema] of Object.entries(FILTERS))
    command.addOption(
      field === 'show' ? new Option('--show <choice>', 'as in `failures` or `items`') : optionOf(field, schema),
    );
  command.action(async (name: string, options: CommonOptions & { report?: string }) => {
    const given = Object.entries(fieldsOf(Object.keys(FILTERS), options)).filter(([, value]) => value !== undefined);
    const filter = Object.fromEntries(given);
    if (!options.report && !filter.dataset)
      throw new Problem('invalid', 'Say what to save, with --report or --dataset.');
    const source = options.report ? { samples: { ...filter, id: options.report } } : { items: filter };
    const body = validate(saveSetBody, { name, ...source });
    const saved = await withExistingStore(options.db, (db) => saveSet(db, body));
    print(options, saved, () => [
      `Saved ${plural(sizeOfSet(saved), 'item')} as ${saved.name}, from the ${originText(saved.origin)}.`,
    ]);
  });
}

export function define(command: Command): void {
  command
    .summary('save, list, export and delete sets of items')
    .description('A set is a named list of items that never changes. Run it again, or narrow a view to it with --set.');
  defineCreate(command.command('create'));
  defineView(command.command('list'), sets);
  defineView(command.command('export'), set);
  withCommonOptions(command.command('delete'))
    .description('remove a set; no result is touched')
    .argument('<name>', "the set's name")
    .action(async (name: string, options: CommonOptions) => {
      await withExistingStore(options.db, (db) => deleteSet(db, name));
      print(options, { deleted: true }, () => [`Deleted the set ${name}.`]);
    });
}
