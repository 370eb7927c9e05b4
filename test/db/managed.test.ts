import { spawn } from 'node:child_process';
import { chmodSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { sql } from 'drizzle-orm';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { getReport } from '@/lib/services/reading/report/report';
import { openStore } from '@/lib/services/upkeep/store/open';
import { freePort, onPostgres, POSTGRES_PASSWORD, startPostgres, user } from '../support/postgres';
import { runCli, tempFolder } from '../support/processes';
import { addTask, pushedTask, scored, testStore } from '../support/store';

describe.runIf(onPostgres)('managed PostgreSQL', () => {
  let server;
  beforeAll(async () => {
    server = await startPostgres({ tls: true });
  });
  afterAll(() => server.remove());

  /** Fewer connections than Steelyard opens, so that its transactions share them. */
  async function throughPgBouncer() {
    const [folder, url, port] = [tempFolder(), new URL(server.url), await freePort()];
    chmodSync(folder, 0o755);
    writeFileSync(join(folder, 'users'), `"steelyard" "${POSTGRES_PASSWORD}"`);
    const settings = `[databases]\n* = host=127.0.0.1 port=${url.port}\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =\nauth_file = users\npool_mode = transaction\ndefault_pool_size = 3\n`;
    writeFileSync(join(folder, 'pgbouncer.ini'), settings);
    const env = { PATH: `${process.env.PATH}${delimiter}/usr/sbin` };
    const pooler = spawn('pgbouncer', ['pgbouncer.ini'], { cwd: folder, env, ...user });
    onTestFinished(() => pooler.kill());
    let log = '';
    pooler.stderr.on('data', (text) => {
      log += text;
    });
    await expect.poll(() => log, { timeout: 20_000 }).toContain('process up');
    url.port = String(port);
    return url.href;
  }

  test('writers, readers and an export work through PgBouncer in transaction mode', async () => {
    const url = await throughPgBouncer();
    const db = await testStore(url);
    const samples = scored({ correct: Array.from({ length: 6000 }, (_, at) => at % 2) });
    await Promise.all(
      Array.from({ length: 6 }, async (_, at) => {
        await addTask(db, { id: `imported-${at}`, samples });
        const task = await pushedTask(db, `pushed-${at}`);
        await task.push(samples.slice(0, 20).map((sample, item) => ({ item, ...sample })));
        await task.finish();
        expect((await getReport(db, `pushed-${at}`)).metrics[0]).toMatchObject({ value: 0.5, n: 20 });
      }),
    );
    expect(await runCli(['verify', '--db', url])).toMatchObject({ code: 0 });
    expect((await runCli(['export', '--task', 'pushed-0', '--db', url])).stdout).toContain('"type":"end"');
    await expect(openStore(`${url}?options=-c%20search_path%3Dother`)).rejects.toThrow('ALTER ROLE');
  });

  test('a certificate is checked, and the error says how to name its authority', async () => {
    await expect(openStore(`${server.url}?sslmode=require`)).rejects.toThrow('sslrootcert=/path/ca.pem');
    await expect(openStore(`${server.url}?sslmode=verify-full&sslrootcert=absent.pem`)).rejects.toThrow('full path');
    for (const mode of [`verify-full&sslrootcert=${server.certificate}`, 'no-verify']) {
      const db = await testStore(`${server.url}?sslmode=${mode}`);
      expect(await db.get(sql`select ssl from pg_stat_ssl where pid = pg_backend_pid()`)).toEqual({ ssl: true });
    }
  });

  test("a paused export outlasts the database's own limit on idle transactions", async () => {
    const db = await testStore(`${server.url}?idle_in_transaction_session_timeout=100`);
    const read = await db.snapshot(async (reader) => {
      await new Promise((resolve) => setTimeout(resolve, 400));
      return reader.get(sql`select 1 as one`);
    });
    expect(read).toEqual({ one: 1 });
  });
});
