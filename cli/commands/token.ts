import type { Command } from 'commander';
import { name as nameSchema } from '@/lib/domain/names';
import type { Role } from '@/lib/domain/roles';
import { validate } from '@/lib/domain/validate';
import { createToken, listTokens, revokeToken } from '@/lib/services/upkeep/access/tokens';
import { type CommonOptions, examples, withCommonOptions, withExistingStore, withStore } from '../common';
import { note, print } from '../output';
import { roleOption } from '../role-option';
import { table } from '../table';

export function define(command: Command): void {
  command
    .summary('create, list and revoke access tokens')
    .description('Manage the tokens that a shared server asks for. A change takes effect at once.')
    .addHelpText('after', examples('token create viewers', 'token create ci --role write', 'token revoke viewers'));

  withCommonOptions(command.command('create'))
    .description('make a token and show it, once')
    .argument('[name]', 'who or what will use it', 'unnamed')
    .addOption(roleOption())
    .action(async (name: string, options: CommonOptions & { role: Role }) => {
      validate(nameSchema, name, "The token's name");
      const made = await withStore(options.db, (db) => createToken(db, name, options.role));
      note(`Made the ${made.role} token ${made.id}. Only its hash is stored, so keep it now.`);
      print(options, made, ({ token }) => [token]);
    });

  withCommonOptions(command.command('list'))
    .description('list the tokens, without their secrets')
    .action(async (options: CommonOptions) => {
      print(options, { tokens: await withExistingStore(options.db, listTokens) }, ({ tokens }) =>
        table([
          ['ID', 'NAME', 'ROLE', 'CREATED', 'REVOKED'],
          ...tokens.map((token) => [token.id, token.name, token.role, token.created_at, token.revoked_at ?? '']),
        ]),
      );
    });

  withCommonOptions(command.command('revoke'))
    .description('shut out a token and every browser that signed in with it')
    .argument('<token>', 'its id, its name, or the token itself')
    .action(async (which: string, options: CommonOptions) => {
      const revoked = await withExistingStore(options.db, (db) => revokeToken(db, which));
      print(options, revoked, ({ id, name }) => [`Revoked ${id} (${name}).`]);
    });
}
