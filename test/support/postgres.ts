import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, chmodSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { signCertificate } from './certificate';

export const onPostgres = process.env.STEELYARD_TEST_ENGINE === 'postgres';
export const POSTGRES_PASSWORD = 'only-for-tests';

const DEBIAN = '/usr/lib/postgresql';
const NOBODY = 65534;

function programs() {
  const debian = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, 'bin')) : [];
  const folder = [...debian.reverse(), ...process.env.PATH!.split(delimiter)].find((at) =>
    existsSync(join(at, 'initdb')),
  );
  if (!folder) throw new Error('These tests need PostgreSQL: install it so that initdb is on PATH.');
  return folder;
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** PostgreSQL and PgBouncer refuse to run as root. */
export const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};

/** A real PostgreSQL in a temporary folder, on a free loopback port. With `tls` it signs its own `certificate`. */
export async function startPostgres({ tls = false } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'steelyard-postgres-'));
  const port = await freePort();
  if (user.uid) chmodSync(folder, 0o777);
  const run = (program, ...args) =>
    execFileSync(join(programs(), program), ['-D', 'data', ...args], { cwd: folder, ...user });
  writeFileSync(join(folder, 'password'), POSTGRES_PASSWORD, { mode: 0o644 });
  run(
    'initdb',
    '-U',
    'steelyard',
    '--pwfile=password',
    '--auth=scram-sha-256',
    '-E',
    'UTF8',
    '--no-locale',
    '--no-sync',
  );
  if (tls) {
    signCertificate(join(folder, 'data'), user);
    appendFileSync(join(folder, 'data/postgresql.conf'), 'ssl = on\n');
  }
  const start = () => run('pg_ctl', '-l', 'log', '-o', `-p ${port} -h 127.0.0.1 -k ${folder} -N 300`, '-w', 'start');
  const crash = () => run('pg_ctl', '-m', 'immediate', '-w', 'stop');
  start();
  return {
    url: `postgres://steelyard:${POSTGRES_PASSWORD}@127.0.0.1:${port}/postgres`,
    certificate: join(folder, 'data/server.crt'),
    start,
    crash,
    remove() {
      if (existsSync(join(folder, 'data/postmaster.pid'))) crash();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** Vitest's global set-up: one server for the whole run. */
export async function setup() {
  if (!onPostgres) return;
  const server = await startPostgres();
  process.env.TEST_POSTGRES_URL = server.url;
  return server.remove;
}
