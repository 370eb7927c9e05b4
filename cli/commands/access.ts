import type { Command } from 'commander';
import type { Role } from '@/lib/domain/roles';
import { listAccess, removeRule, setRule } from '@/lib/services/upkeep/access/rules';
import { plural } from '@/lib/view/format';
import { type CommonOptions, examples, withCommonOptions, withExistingStore, withStore } from '../common';
import { print } from '../output';
import { roleOption } from '../role-option';
import { table } from '../table';

const WHO = 'an address (name@example.com), a domain (@example.com) or a group (group:NAME)';

const ended = ({ sign_ins_ended: count }: { sign_ins_ended: number }) =>
  count > 0 ? ` That ended ${plural(count, 'sign-in')}.` : '';

function listText({ rules, signed_in }: Awaited<ReturnType<typeof listAccess>>): string[] {
  if (rules.length === 0) return ['Nobody may sign in by name. Let people in with: steelyard access allow WHO'];
  const people = signed_in.map(({ name, role, confirmed_at, groups }) => [name, role, confirmed_at, groups.join(', ')]);
  return [
    ...table([['WHO', 'ROLE'], ...rules.map(({ who, role }) => [who, role === 'none' ? 'blocked' : role])]),
    '',
    ...(people.length > 0
      ? table([['SIGNED IN', 'ROLE', 'CONFIRMED', 'GROUPS'], ...people])
      : ['Nobody is signed in.']),
  ];
}

export function define(command: Command): void {
  command
    .summary('say who may sign in by name')
    .description('Say who may sign in by name, and with which role. A change takes effect at once, on every server.')
    .addHelpText(
      'after',
      examples('access allow @example.com', 'access allow group:evals --role write', 'access block left@example.com'),
    );

  withCommonOptions(command.command('allow'))
    .description('let people in, or change their role')
    .argument('<who>', WHO)
    .addOption(roleOption())
    .action(async (who: string, options: CommonOptions & { role: Role }) => {
      const rule = await withStore(options.db, (db) => setRule(db, who, options.role));
      print(options, rule, () => [`${rule.who} may sign in and ${rule.role}.`]);
    });

  withCommonOptions(command.command('block'))
    .description('shut one person out, whatever their domain and groups allow')
    .argument('<address>', 'their address, or their name as `access list` gives it')
    .action(async (who: string, options: CommonOptions) => {
      const rule = await withExistingStore(options.db, (db) => setRule(db, who, 'none'));
      print(options, rule, () => [`${rule.who} is blocked.${ended(rule)}`]);
    });

  withCommonOptions(command.command('remove'))
    .description('remove a rule or a block, and sign out those whom no other rule lets in')
    .argument('<who>', WHO)
    .action(async (who: string, options: CommonOptions) => {
      const rule = await withExistingStore(options.db, (db) => removeRule(db, who));
      print(options, rule, () => [`Removed the rule for ${rule.who}.${ended(rule)}`]);
    });

  withCommonOptions(command.command('list'))
    .description('list the rules, and who is signed in')
    .action(async (options: CommonOptions) =>
      print(options, await withExistingStore(options.db, listAccess), listText),
    );
}
