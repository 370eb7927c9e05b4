import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Db } from '@/db/executor';
import { readAccessRules } from '@/db/queries/sign-ins';
import { readDeletedRunKeys } from '@/db/queries/staging';
import { messageOf, Problem } from '@/lib/domain/errors';
import { served } from '@/lib/http/served';
import { isShared } from '@/lib/http/server/origin';
import { type Address, startServer } from '@/lib/http/server/start';
import { store } from '@/lib/http/store';
import { createFirstToken } from '@/lib/services/upkeep/access/tokens';
import { removeOrphanedBodies } from '@/lib/services/writing/body-folder';
import { withStore } from './common';
import { note } from './output';

export type ServingOptions = Address & { tz?: string };

/** Fills the store before the first request. It may leave work running, and then returns what stops that. */
type Prepare = (db: Db) => Promise<(() => Promise<void>) | undefined>;

const INTERRUPTED = 130;
/** npm passes on the Ctrl-C that the terminal has already sent, and that echo is not a second one. */
const ECHO_MS = 500;

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535)
    throw new InvalidArgumentError('A port is a number from 0 to 65535.');
  return Number(text);
}

function parseHost(text: string): string {
  if (!text.trim()) throw new InvalidArgumentError('Name an address, or 0.0.0.0 for all of them.');
  return text.replace(/^\[(.*)\]$/, '$1');
}

function parsePublicUrl(text: string): URL {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol) || url.href !== url.origin + url.pathname) {
    throw new InvalidArgumentError(
      'Write it as in the browser, with no query or password, such as https://example.com/evals/.',
    );
  }
  // A semicolon would end a cookie's path.
  if (/;|\/\/|%2F|%5C/i.test(url.pathname))
    throw new InvalidArgumentError('Its path may not hold a semicolon, two slashes in a row or an escaped slash.');
  if (!url.pathname.endsWith('/')) url.pathname += '/';
  return url;
}

export function withServingOptions(command: Command): Command {
  return command
    .addOption(
      new Option('--port <number>', 'the port, or 0 for any free one').env('PORT').argParser(parsePort).default(3000),
    )
    .option('--host <address>', 'the address to listen on; beyond loopback, a token is needed', parseHost, '127.0.0.1')
    .option('--public-url <url>', 'the address in the browser, behind a proxy; a token is then needed', parsePublicUrl)
    .addOption(new Option('--tz <zone>', "the zone of days and periods (default: this machine's)").env('STEELYARD_TZ'));
}

/** A signal ends the process at once, except the first after `next` is called, which `next` resolves with. */
function trapSignals(): { next(): Promise<unknown> } {
  const stop = new AbortController();
  let waiting = false;
  let stoppingSince = 0;
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.on(signal, () => {
      stoppingSince ||= Date.now();
      if (!waiting || Date.now() - stoppingSince > ECHO_MS) process.exit(INTERRUPTED);
      stop.abort();
    });
  }
  return {
    next() {
      waiting = true;
      return once(stop.signal, 'abort');
    },
  };
}

/** With sign-in by name no first token is made, so that nobody is let in whom no one has named. */
async function sayHowToEnter(db: Db, { provider }: ServingOptions): Promise<void> {
  if (!provider) {
    const first = await createFirstToken(db);
    if (first)
      console.log(`Sign in with this first token, which can write and is shown only now:\n\n  ${first.token}\n`);
  } else if ((await readAccessRules(db)).length === 0)
    note('Nobody may sign in yet. Let people in with: steelyard access allow name@example.com --role write');
}

/** A worker does the erasing, so that no request waits for it. */
async function resumeDeletions(db: Db): Promise<void> {
  if ((await readDeletedRunKeys(db)).length > 0)
    await served.steelyardChange!({ name: 'finishDeletions', args: [] }, 'medium');
}

/** Serves the store until a signal comes. */
export async function serveStore(location: string, options: ServingOptions, prepare: Prepare): Promise<void> {
  const root = process.env.STEELYARD_ROOT!;
  const dev = process.env.STEELYARD_DEV === '1';
  if (dev && isShared(options)) throw new Problem('invalid', 'The development server is for this machine alone.');
  if (!dev && !existsSync(join(root, '.next/BUILD_ID')))
    throw new Problem('invalid', 'The pages are not built. Run "npm run build".');
  if (options.tz) process.env.STEELYARD_TZ = (await import('@/lib/domain/periods')).resolveZone(options.tz);
  // The pages are another bundle and learn of these through the environment, as do workers in other folders.
  Object.assign(process.env, {
    STEELYARD_DB: location.includes('://') ? location : resolve(location),
    STEELYARD_BASE_PATH: options.publicUrl?.pathname ?? '/',
  });

  const signals = trapSignals();
  await removeOrphanedBodies();
  const server = await startServer(root, options, dev);
  await withStore(location, async (db) => {
    const stopWork = await prepare(db);
    try {
      await server.open(db);
      if (isShared(options)) await sayHowToEnter(db, options);
      console.log(
        `Steelyard is listening on ${server.url}${options.publicUrl ? ` for ${options.publicUrl.href}` : ''}`,
      );
      resumeDeletions(db).catch((error) => note(`An interrupted deletion is still unfinished: ${messageOf(error)}`));
      await signals.next();
      note('Stopping once the requests in flight are answered.');
      await server.close();
    } finally {
      await stopWork?.();
    }
    // Closing the last connection folds SQLite's log into the file, so that the file alone is the whole store.
    await (await store()).close();
  }).catch((error) => {
    server.abort();
    throw error;
  });
}
