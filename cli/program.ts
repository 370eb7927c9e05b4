import { Command } from 'commander';
import { type ListedView, VIEWS } from '@/lib/services/views/registry';
import { version } from '../package.json';

async function viewCommand({ load }: ListedView) {
  const [{ defineView }, { default: view }] = await Promise.all([import('./view-command'), load()]);
  return { define: (command: Command) => defineView(command, view) };
}

/** Each module describes its command and gives it an action. Only the one that runs is loaded, so that it starts fast. */
const COMMANDS: Record<string, () => Promise<{ define(command: Command): void }>> = {
  serve: () => import('./commands/serve'),
  demo: () => import('./commands/demo'),
  import: () => import('./commands/import'),
  apply: () => import('./commands/apply'),
  definitions: () => import('./commands/definitions'),
  ...Object.fromEntries(VIEWS.flatMap((view) => (view.command ? [[view.command, () => viewCommand(view)]] : []))),
  // Each of these two adds a flag that leads to a second view.
  goal: () => import('./commands/goal'),
  compare: () => import('./commands/compare'),
  reviews: () => import('./commands/reviews'),
  set: () => import('./commands/set'),
  gate: () => import('./commands/gate'),
  verify: () => import('./commands/verify'),
  archive: () => import('./commands/archive'),
  delete: () => import('./commands/delete'),
  export: () => import('./commands/export'),
  token: () => import('./commands/token'),
  access: () => import('./commands/access'),
  backup: () => import('./commands/backup'),
  upgrade: () => import('./commands/upgrade'),
  copy: () => import('./commands/copy'),
};

/** The program with the command called `only`, or with all of them. */
export async function buildProgram(only = ''): Promise<Command> {
  const program = new Command('steelyard')
    .description(
      'A dashboard over model-evaluation results: what each metric means, which arm to ship, and whether its lead is real.',
    )
    .version(version)
    .showHelpAfterError('Add --help to see how it is used.')
    .addHelpText('after', '\nExit codes: 0 done, 1 a gate or verification did not pass, 2 bad input or usage.')
    .exitOverride();
  for (const name of Object.hasOwn(COMMANDS, only) ? [only] : Object.keys(COMMANDS)) {
    (await COMMANDS[name]!()).define(program.command(name));
  }
  return program;
}
